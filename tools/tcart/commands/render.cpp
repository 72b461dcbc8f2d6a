#include <memory>

#include "command.h"
#include "console.h"
#include "loop/soundtrack.h"
#include "loop_options.h"
#include "post/animation.h"

namespace tcart::cli::render_command {
namespace {

struct Arguments {
  std::string cart;
  OutputOptions output;
  ClipOptions clip;
  int scale = post::kUsualScale;
  RunOptions run;
};

// A plain stretch of sound keeps its last samples as they are.
loop::Samples sound_alone(const Subject& subject, const loop::Loop& chosen,
                          const loop::Clip& clip) {
  const loop::Seam seam = chosen.method == loop::Method::Cut ? loop::Seam::Raw : loop::Seam::Smooth;
  loop::Samples samples = soundtrack(subject.program, subject.settings, clip, 1, seam);
  if (samples.empty()) {
    print_warning(
        "the cart is silent here; PICO-8 stops all sound when a cart ends, so it needs a loop that "
        "calls flip()");
    samples.resize(sample_count(clip));
  }
  return samples;
}

Exit render(const Arguments& arguments, const Subject& subject) {
  const image::Destination destination = arguments.output.destination(arguments.cart);
  const bool video = destination.format == image::Format::Mp4;
  const bool wav = destination.format == image::Format::Wav;
  const bool mute = arguments.clip.search.mute;
  if (wav && mute)
    throw InputError("a WAV file holds only sound, so it cannot be made with --mute");
  if (video && arguments.scale % 2 != 0) {
    print_warning("video keeps colour for only every second pixel, so an odd --scale blurs edges");
  }
  const TimeOptions& time = arguments.clip.time;
  const loop::Loop chosen = arguments.clip.choose(subject, destination.format);
  const loop::Clip clip = post::clip_for(chosen, time.fps, destination.format);
  arguments.clip.explain(subject, chosen, clip.fps);
  const int repeats =
      video && !time.has_length() ? post::video_repeats(clip, post::kUsefulVideoSeconds) : 1;
  const int pictures = clip.pictures() * repeats;
  loop::Samples sound;
  if (video && !mute) sound = soundtrack(subject.program, subject.settings, clip, repeats);
  if (wav) {
    sound = sound_alone(subject, chosen, clip);
    image::file_writer(destination, {.sound = sound}, 0)->finish();
  } else {
    Progress progress("Rendering");
    post::write_clip(
        subject.program, subject.settings, clip,
        *image::file_writer(destination,
                            {.scale = arguments.scale, .fps = clip.fps, .sound = sound}, pictures),
        repeats, [&](size_t done, size_t total) { progress.update(done, total); });
  }
  report_written(destination, pictures, clip.fps);
  return Exit::Success;
}

}  // namespace

Command define() {
  const auto arguments = std::make_shared<Arguments>();
  std::vector<Option> options = {cart_argument(arguments->cart)};
  arguments->output.add_to(options, false);
  arguments->clip.add_to(options);
  options.push_back(scale_option(arguments->scale));
  arguments->run.add_to(options);
  return {.name = "render",
          .summary = "Write a cart as a GIF, PNG files, APNG, WebP, MP4, raw RGB or WAV",
          .examples = {"tcart render cart.p8  # one seamless loop, as cart.gif",
                       "tcart render cart.p8 -o cart.mp4 --start 2 --seconds 10",
                       "tcart render cart.p8 -o cart.gif --seconds 5 --loop dissolve",
                       "tcart render cart.p8 -o frames/%04d.png --frames 60 --scale 1",
                       "tcart render cart.p8 -o tune.wav --seconds 30",
                       "tcart render cart.p8 -o still.png --start 3 --frames 1"},
          .options = std::move(options),
          .run = [arguments] {
            return with_subject(arguments->cart, arguments->run, [&](const Subject& subject) {
              return render(*arguments, subject);
            });
          }};
}

}  // namespace tcart::cli::render_command
