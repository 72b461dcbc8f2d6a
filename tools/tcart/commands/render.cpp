#include <memory>

#include "command.h"
#include "console.h"
#include "loop_options.h"

namespace tcart::cli::render_command {
namespace {

struct Arguments {
  std::string cart;
  OutputOptions output;
  ClipOptions clip;
  int scale = kUsualScale;
  RunOptions run;
};

Exit render(const Arguments& arguments, const Subject& subject) {
  const image::Destination destination = arguments.output.destination();
  const bool video = destination.format == image::Format::Mp4;
  if (video && arguments.scale % 2 != 0) {
    print_warning("video keeps colour for only every second pixel, so an odd --scale blurs edges");
  }
  const std::optional<loop::Loop> found = arguments.clip.find(subject);
  const loop::Clip clip = arguments.clip.clip(subject, found, destination.format);
  arguments.clip.explain(subject, found, clip);
  const int repeats = video && found ? video_repeats(clip, kUsefulVideoSeconds) : 1;
  const int pictures = clip.pictures() * repeats;
  record(subject, clip,
         *image::file_writer(destination, {.scale = arguments.scale, .fps = clip.fps}, pictures),
         repeats);
  report_written(destination, pictures, clip.fps);
  return Exit::Success;
}

}  // namespace

Command define() {
  const auto arguments = std::make_shared<Arguments>();
  std::vector<Option> options = {cart_argument(arguments->cart)};
  arguments->output.add_to(options);
  arguments->clip.add_to(options);
  options.push_back(scale_option(arguments->scale));
  arguments->run.add_to(options);
  return {.name = "render",
          .summary = "Write a cart's pictures as a GIF, PNG files, APNG, WebP, MP4 or raw RGB",
          .examples = {"tcart render cart.p8 -o cart.gif  # one loop, found by itself",
                       "tcart render cart.p8 -o cart.mp4 --start 2 --seconds 10",
                       "tcart render cart.p8 -o cart.gif --seconds 5 --loop dissolve",
                       "tcart render cart.p8 -o frames/%04d.png --frames 60 --scale 1",
                       "tcart render cart.p8 -o still.png --start 3 --frames 1"},
          .options = std::move(options),
          .run = [arguments] {
            return with_subject(arguments->cart, arguments->run, [&](const Subject& subject) {
              return render(*arguments, subject);
            });
          }};
}

}  // namespace tcart::cli::render_command
