#include "fix_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/p8scii.h"
#include "console.h"
#include "loop_options.h"
#include "post/wording.h"

namespace tcart::cli {
namespace {

// A GIF keeps every second frame of a cart at 60 fps.
constexpr int kUsualGifFps = 30;

void explain_failure(const Cart& cart, const loop::Search& search, Diagnostic obstacle) {
  const std::string failure = fmt::format("no change of pace makes the cart loop within {:g} s",
                                          seconds_in(search.longest));
  const bool has_place = obstacle.span.end > obstacle.span.begin;
  obstacle.message = fmt::format("{}: {}", failure, obstacle.message);
  has_place ? print_diagnostic(describe(cart, obstacle)) : print_error(obstacle.message);
}

}  // namespace

loop::Search within_frames(loop::Search search, const platforms::PlatformFacts& platform) {
  if (const int frames = platform.media.gif_frames; frames > 0)
    search.longest = std::min(search.longest, frames * loop::kTicksPerSecond / kUsualGifFps);
  return search;
}

std::vector<loop::Retiming> search_for_fixes(const Subject& subject, const loop::Loop& found,
                                             loop::Search search) {
  Progress progress("Trying changes");
  search.on_progress = [&](double share) { progress.update(fmt::format("{:.0f}%", 100 * share)); };
  // A change could not be confirmed either, in a cart that was too costly to search.
  const loop::Proposals proposals =
      found.ending == loop::Ending::Costly
          ? loop::Proposals{{}, found.ending}
          : propose_retimings(subject.cart.code, subject.cart.rom, subject.settings, search);
  if (!proposals.retimings.empty()) return proposals.retimings;
  if (!proposals.obstacle.message.empty())
    explain_failure(subject.cart, search, proposals.obstacle);
  if (proposals.ending == loop::Ending::Costly)
    print_warning("the cart is too costly to try every change; --exhaustive does");
  return {};
}

Cart fixed_cart(const Cart& cart, const loop::Retiming& retiming) {
  Cart fixed = cart;
  fixed.code = loop::edited(cart.code, retiming.edits());
  return fixed;
}

std::string retiming_text(const Cart& cart, const loop::Retiming& retiming) {
  std::string text = fmt::format("For an exact loop of {}:", post::stretch_text(retiming.loop));
  for (const loop::PaceChange& change : retiming.changes) {
    const post::Quotation quoted = post::quote(cart.code, change);
    const Location place = locate(cart, change.context.begin);
    text += fmt::format("\n  {}:{}:{}: {} -> {} ({})", place.file, place.line, place.column,
                        quoted.before, quoted.after, post::speed_text(change.ratio));
  }
  return text;
}

Json json_of(const loop::Loop& found) {
  return {
      {"kind", loop::name_of(found.kind)},
      {"method", loop::name_of(found.method)},
      {"start", found.start * found.fps / loop::kTicksPerSecond},
      {"frames", found.frames()},
      {"fps", found.fps},
      {"start_seconds", seconds_in(found.start)},
      {"seconds", seconds_in(found.length)},
      {"seam",
       found.method == loop::Method::Marked ? Json() : Json(std::round(100 * found.seam) / 100)}};
}

Json json_of(const Cart& cart, const loop::Retiming& retiming) {
  Json changes = Json::array();
  for (const loop::PaceChange& change : retiming.changes) {
    const post::Quotation quoted = post::quote(cart.code, change);
    const Location place = locate(cart, change.context.begin);
    changes.push_back({{"file", place.file},
                       {"line", place.line},
                       {"column", place.column},
                       {"from", quoted.before},
                       {"to", quoted.after},
                       {"speed", std::round(1000 * change.ratio) / 1000}});
  }
  return {{"changes", changes},
          {"loop", json_of(retiming.loop)},
          {"code", to_utf8(loop::edited(cart.code, retiming.edits()))}};
}

}  // namespace tcart::cli
