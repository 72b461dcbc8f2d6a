#include "archive/gallery.h"

#include <fmt/core.h>

#include <algorithm>

#include "archive/paths.h"
#include "archive/site.h"
#include "base/spelling.h"
#include "image/animation.h"
#include "io/parallel.h"
#include "loop/clip.h"
#include "pages/page.h"
#include "syntax/parser.h"

namespace tcart::archive {
namespace {

constexpr int kGifFps = 30;

constexpr std::string_view kStyle = R"css(
header { justify-content: space-between; margin-bottom: 20px; }
article { display: flex; flex-direction: column; }
article h2 { margin-top: 10px; }
article p { margin: 2px 0; font-size: .875rem; }
article pre { flex: 1 1 13em; max-height: 18em; overflow: auto; }
article .pixels { border-radius: 6px; }
)css";

constexpr std::string_view kScript = R"js(
document.querySelector("input").oninput = ({target}) => {
  const wanted = target.value.toLowerCase();
  for (const card of document.querySelectorAll("article")) {
    const parts = [...card.querySelectorAll("h2, pre")];
    card.hidden = !parts.some(part => part.textContent.toLowerCase().includes(wanted));
  }
};
)js";

struct Animation {
  std::string gif;
  std::string caption;
};

// The search runs for minutes of cart time. A cart that fails that late still has a start to show.
loop::Loop loop_if_any(const runtime::Program& program, const runtime::Settings& settings) {
  try {
    return loop::find_loop(program, settings);
  } catch (const CartError&) {
    return {};
  }
}

Animation animate(const runtime::Program& program, const Rules& rules) {
  const loop::Loop found = loop_if_any(program, rules.settings);
  const bool loops = found.kind != loop::Kind::None;
  const runtime::Ticks length =
      found.ending == loop::Ending::Costly ? std::min(rules.length, found.watched) : rules.length;
  const int frames = std::max(1, length * kGifFps / runtime::kTicksPerSecond);
  const loop::Clip clip =
      loops ? loop::clip_of(found, kGifFps) : loop::Clip{.frames = frames, .fps = kGifFps};

  Animation animation;
  const double seconds = double(clip.frames) / clip.fps;
  animation.caption = loops ? fmt::format("{:.3g} s {} loop", seconds, loop::name_of(found.kind))
                            : fmt::format("first {:.3g} s, no loop", seconds);
  if (found.kind == loop::Kind::Exact && clip.frames == 1) animation.caption = "still picture";
  const auto writer = image::gif_writer([&](std::string_view bytes) { animation.gif += bytes; },
                                        {.fps = clip.fps, .threads = 1});
  loop::play(program, rules.settings, clip, [&](const Frame& frame) { writer->add(frame); });
  writer->finish();
  return animation;
}

std::string source_and_counts(const Cart& cart, const Fit& fit) {
  std::string html = fmt::format("<p class=\"muted\">{} · {}</p>\n<p class=\"{}\">{}</p>\n",
                                 counted(cart.code.size(), "character"),
                                 counted(syntax::count_tokens(cart.code), "token"),
                                 fit.fits() ? "muted" : "bad", pages::escape(fit.text()));
  html += fmt::format("<pre tabindex=\"0\">\n{}</pre>\n<div class=\"row\">{}",
                      pages::escape(code_text(cart)), pages::copy_button(fit.written.text));
  if (fit.minified) html += pages::copy_button(fit.minified->text, "Copy minified");
  return html + "</div>";
}

struct Card {
  Result result;
  std::string html = {};
};

Card make_card(const Gallery& gallery, Site& site, const Entry& entry) {
  const Rules rules = entry.rules(gallery.overrides);
  if (rules.skip.set) return {{entry.path, Status::Skipped, rules.skip.reason}};
  const std::filesystem::path relative =
      absolute_path(entry.path).lexically_relative(absolute_path(gallery.archive));
  const std::string name =
      relative == "." ? std::filesystem::path(entry.path).filename() : relative;

  Card card{{entry.path}};
  Cart cart;
  Animation animation;
  std::string source;
  Fault fault = Fault::Syntax;
  try {
    cart = entry.load();
    const runtime::Program program(cart.code, cart.rom);
    fault = Fault::Crash;
    animation = animate(program, rules);
    source = source_and_counts(cart, measure_fit(cart, rules));
  } catch (const CartError& error) {
    card.result.problems.push_back(code_problem(fault, cart, error.diagnostic()));
  } catch (const std::exception& error) {
    card.result.problems.push_back({Fault::Unreadable, error.what()});
  }

  if (card.result.problems.empty()) {
    card.html = fmt::format(
        R"(<img class="pixels" src="{0}" width="128" height="128" loading="lazy" alt="{1}">
<h2>{1}</h2>
<p class="muted">{2}</p>
{3})",
        site.add_picture(name, animation.gif), pages::escape(name), animation.caption, source);
  } else {
    card.result.status = rules.expect_failure.set ? Status::ExpectedFailure : Status::Failed;
    // The details hold paths on this machine, which have no place on a public page.
    card.html = fmt::format("<h2>{}</h2>\n<p class=\"bad\">This cart does not run.</p>",
                            pages::escape(name));
  }
  return card;
}

}  // namespace

std::filesystem::path Gallery::build(const std::vector<Entry>& carts,
                                     const std::function<void(const Result&)>& on_cart) const {
  Site pages(site, "loops", ".gif");
  std::string cards;
  size_t shown = 0;
  io::parallel_ordered(
      carts.size(), jobs, [&](size_t i) { return make_card(*this, pages, carts[i]); },
      [&](size_t, const Card& card) {
        on_cart(card.result);
        if (card.html.empty()) return;
        cards += fmt::format("<article class=\"card\">\n{}\n</article>\n", card.html);
        ++shown;
      });
  pages.finish(fmt::format(R"({}<header class="row">
<div><h1>{}</h1><span class="muted">{}</span></div>
<input type="search" placeholder="Filter by name or code" aria-label="Filter by name or code">
</header>
<div class="grid">
{}</div>
{})",
                           pages::page_start(title, kStyle), pages::escape(title),
                           counted(shown, "cart"), cards, pages::page_end(kScript)));
  return pages.index();
}

}  // namespace tcart::archive
