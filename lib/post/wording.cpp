#include "post/wording.h"

#include <fmt/core.h>

#include <cmath>

#include "base/p8scii.h"
#include "loop/choice.h"
#include "post/media.h"

namespace tcart::post {

using loop::Method;

double seconds_in(loop::Ticks ticks) {
  return std::round(100.0 * ticks / loop::kTicksPerSecond) / 100;
}

std::string stretch_text(const loop::Loop& chosen) {
  return fmt::format(
      "{}, from {}", length_text(chosen.frames(), chosen.fps),
      chosen.start == 0 ? "the start" : fmt::format("{:g} s", seconds_in(chosen.start)));
}

std::string seam_text(const loop::Loop& chosen) {
  if (chosen.method == Method::Marked) return "not measured";
  if (chosen.seam == 0) return "none";
  if (chosen.seam <= 1) return fmt::format("{:.2f} of an ordinary step", chosen.seam);
  return fmt::format("{:.1f} times an ordinary step", chosen.seam);
}

std::string method_text(const loop::Loop& chosen) {
  const std::string stretch = stretch_text(chosen);
  switch (chosen.method) {
    case Method::Marked: return fmt::format("Took the marked recording of {}.", stretch);
    case Method::Exact:
      if (chosen.frames() > 1) return fmt::format("Found an exact loop of {}.", stretch);
      return fmt::format("The picture is still from {:g} s on.", seconds_in(chosen.start));
    case Method::Near:
      return fmt::format("There is no exact loop, but a near loop of {}.", stretch);
    case Method::Replay:
      return fmt::format("Made a loop of {}, by replaying that stretch over itself.", stretch);
    case Method::Once:
      return fmt::format("The cart ends on a still at {:g} s, so it plays once and holds its end.",
                         seconds_in(chosen.start + chosen.length - loop::kFinalHold));
    case Method::Dissolve:
      return fmt::format("Made a loop of {}, whose end dissolves into its start.", stretch);
    case Method::PingPong: return fmt::format("Made a loop of {}, and back again.", stretch);
    case Method::Cut: break;
  }
  if (chosen.kind != loop::Kind::None)
    return fmt::format("Cut the cart's own {} loop of {}.", name_of(chosen.kind), stretch);
  return fmt::format("This is the best cut of {}. The seam shows: it is {}.", stretch,
                     seam_text(chosen));
}

Quotation quote(std::string_view code, const loop::PaceChange& change) {
  const Span context = change.context;
  const Span span = change.edit.span;
  const std::string_view before = loop::text_at(code, context);
  const loop::Edit within = {{span.begin - context.begin, span.end - context.begin},
                             change.edit.text};
  return {to_utf8(before), to_utf8(loop::edited(before, {within}))};
}

std::string speed_text(double ratio) {
  const double percent = 100 * std::abs(ratio - 1);
  if (percent < 0.1) return "the same speed";
  return fmt::format("{:.{}f}% {}", percent, percent < 1 ? 1 : 0, ratio > 1 ? "faster" : "slower");
}

}  // namespace tcart::post
