#include "post/label.h"

#include "image/picture.h"

namespace tcart::post {

Frame label_of(const runtime::Program& program, const runtime::Settings& settings,
               std::optional<runtime::Ticks> time) {
  constexpr runtime::Ticks kUsualTime = 2 * runtime::kTicksPerSecond;
  Frame label;
  const runtime::Observer observer{.on_tick = [&](const runtime::Tick& tick) {
    if (time || image::colours_of(tick.frame).count() > 1) label = tick.frame;
    return runtime::Flow::Continue;
  }};
  const runtime::Outcome outcome = run(program, settings, time.value_or(kUsualTime) + 1, observer);
  if (outcome.error) throw CartError(*outcome.error);
  return label;
}

}  // namespace tcart::post
