#include <fmt/core.h>

#include <memory>

#include "base/p8scii.h"
#include "cart/save.h"
#include "command.h"
#include "console.h"
#include "image/png.h"
#include "io/input.h"
#include "io/output.h"
#include "loop_options.h"
#include "minify/minify.h"
#include "platforms/hazards.h"
#include "post/attachment.h"
#include "post/page.h"
#include "trace/compare.h"

namespace tcart::cli::post_command {
namespace {

using platforms::Platform;

constexpr loop::Ticks kDataTrialTicks = 10 * loop::kTicksPerSecond;
constexpr runtime::Work kDataTrialWork = std::chrono::milliseconds(200);

struct Arguments {
  std::string cart;
  std::string target = "x";
  std::string folder;
  std::optional<std::string> format;
  ClipOptions clip;
  int scale = post::kUsualScale;
  RunOptions run;
};

struct File {
  std::string name;
  std::string label;
  std::string bytes;
};

// Code that can be posted as it is stays as its author wrote it.
std::string code_to_post(const Cart& cart, const platforms::PlatformFacts& facts) {
  const std::string text = restore_text(cart, cart.code, Capitals::Italic);
  if (text_length(facts.platform, text) <= facts.text_limit &&
      !has_link(facts.platform, cart.code)) {
    return cart.code;
  }
  Progress progress("Minifying");
  minify::Options options = {
      .target = std::string(facts.name), .limit = facts.text_limit, .stop_when_hopeless = true};
  options.on_progress = [&](std::string_view, int length) {
    progress.update(std::to_string(length));
  };
  return minify::minify(cart.code, cart.rom, options).code;
}

// A post carries code alone.
bool needs_its_data(const Subject& subject) {
  if (subject.cart.rom == Rom{}) return false;
  const runtime::Ticks length =
      affordable_ticks(subject.program, subject.settings, kDataTrialTicks, kDataTrialWork);
  const trace::Trial trial = {"", subject.settings, length};
  return compare(record(subject.program, trial), {subject.cart.code, Rom{}}, trial)
      .difference.has_value();
}

// What stops the post from working for its readers.
std::vector<std::string> faults_of(const Subject& subject, const platforms::PlatformFacts& facts,
                                   const std::string& text) {
  std::vector<std::string> faults;
  if (const int length = text_length(facts.platform, text); length > facts.text_limit) {
    faults.push_back(fmt::format("even minified, the code is {} over the limit of {} on {}",
                                 length - facts.text_limit, facts.text_limit, facts.title));
  }
  if (needs_its_data(subject)) {
    faults.emplace_back(
        "the cart draws from its sprites, map or other data, which a post leaves out");
  }
  return faults;
}

// The readable source goes in the cartridge, if it fits there.
std::optional<File> cartridge(Cart cart, const Frame& still) {
  cart.label = still;
  try {
    return File{"post.p8.png", "the whole cart, which PICO-8 loads", encode_p8_png(cart)};
  } catch (const DoesNotFit&) {
    return std::nullopt;
  }
}

std::string play_address(const Cart& cart, const std::string& code) {
  try {
    return education_link({cart.name, code});
  } catch (const DoesNotFit&) {
    return {};
  }
}

void write_all(const std::filesystem::path& folder, const std::vector<File>& files,
               const Subject& subject) {
  for (const File& file : files) {
    for (const auto& input : subject.inputs) io::refuse_overwriting(input, folder / file.name);
  }
  io::make_folder(folder);
  for (const File& file : files) {
    io::write_file(folder / file.name, file.bytes);
    print_line(fmt::format("{}  {}", (folder / file.name).string(), file.label));
  }
}

post::Attachment attachment(const Arguments& arguments, const Subject& subject,
                            const platforms::PlatformFacts& facts) {
  Progress searching("Looking for a loop"), rendering("Rendering");
  post::Attachment made = post::make_attachment(
      subject.program, subject.settings, facts,
      {.loop = arguments.clip.request(subject, searching),
       .fps = arguments.clip.time.fps,
       .format = image::format_named(arguments.format.value_or("")),
       .scale = arguments.scale,
       .on_picture = [&](size_t done, size_t total) { rendering.update(done, total); }});
  const bool slowed = made.compromise == post::Compromise::LowerRate;
  arguments.clip.explain(subject, made.loop, slowed ? loop::kTicksPerSecond : made.animation.fps);
  if (made.compromise == post::Compromise::Video) {
    print_note(fmt::format("It is too long for a GIF on {}.", facts.title));
  } else if (made.compromise == post::Compromise::Sound) {
    print_note("The cart makes sound, which a GIF cannot hold. An MP4 could, but needs ffmpeg.");
  } else if (made.compromise != post::Compromise::None) {
    print_note(fmt::format(
        "The best loop is too long for a GIF on {}, so this one {}. An MP4, which needs ffmpeg, "
        "could hold it.",
        facts.title, slowed ? "has a lower rate" : "is shorter"));
  }
  return made;
}

Exit run(const Arguments& arguments, const Subject& subject) {
  if (arguments.folder.empty() || io::is_standard_stream(arguments.folder)) {
    throw InputError("a post is several files, so -o must name a folder");
  }
  const platforms::PlatformFacts& facts = facts_of(platforms::platform_named(arguments.target));
  const Cart& cart = subject.cart;
  const post::Attachment made = attachment(arguments, subject, facts);
  const post::Media& media = made.animation;
  const std::string code = code_to_post(cart, facts);

  post::Preview preview;
  preview.title = io::is_standard_stream(arguments.cart)
                      ? "A cart"
                      : std::filesystem::path(arguments.cart).filename().string();
  preview.platform = facts.platform;
  preview.text = restore_text(cart, code, Capitals::Italic);
  preview.media_file = fmt::format("post.{}", name_of(media.format));
  preview.media_is_video = media.format == image::Format::Mp4;
  preview.media_summary = fmt::format("{}, {}x{}, {}", length_text(media.frames, media.fps),
                                      media.side, media.side, size_text(media.bytes.size()));
  preview.still_file = "still.png";
  preview.play_address = play_address(cart, code);
  const std::vector<std::string> faults = faults_of(subject, facts, preview.text);
  preview.warnings = faults;
  for (const platforms::Hazard& hazard : find_hazards(facts.platform, preview.text)) {
    preview.warnings.push_back(explain(facts.platform, hazard));
  }

  std::vector<File> files = {
      {"post.txt",
       fmt::format("the text, {}: {} / {}", code == cart.code ? "as written" : "minified",
                   text_length(facts.platform, preview.text), facts.text_limit),
       preview.text},
      {preview.media_file, preview.media_summary, media.bytes},
      {preview.still_file, "a still", image::encode_png(made.still, media.side / kScreenSize)}};
  if (const std::optional<File> file = cartridge(cart, made.still)) files.push_back(*file);
  for (const File& file : files) preview.files.push_back({file.label, file.name});
  files.push_back({"preview.html", "open this to see the post and copy it", preview_page(preview)});
  write_all(arguments.folder, files, subject);

  for (size_t at = 0; at < preview.warnings.size(); ++at) {
    (at < faults.size() ? print_error : print_warning)(preview.warnings[at]);
  }
  return faults.empty() ? Exit::Success : Exit::CartFailed;
}

}  // namespace

Command define() {
  const auto arguments = std::make_shared<Arguments>();
  std::vector<std::string> targets = platforms::platform_names();
  std::erase(targets, facts_of(Platform::Pico8).name);
  std::vector<Option> options = {cart_argument(arguments->cart),
                                 {"--target", &arguments->target, "Platform", "NAME", targets},
                                 {.names = "-o,--output",
                                  .target = &arguments->folder,
                                  .help = "Folder to write to",
                                  .value_name = "DIR",
                                  .required = true}};
  options.push_back({"--format",
                     &arguments->format,
                     "Format of the loop (default: mp4 for sound or a long loop, else gif)",
                     "FORMAT",
                     {"gif", "mp4"}});
  arguments->clip.add_to(options);
  options.push_back(scale_option(arguments->scale));
  arguments->run.add_to(options);
  return {.name = "post",
          .summary = "Write the text, loop, still and preview page for a post, without sending it",
          .examples = {"tcart post cart.p8 -o post  # then open post/preview.html",
                       "tcart post cart.p8 --target bluesky -o post --seconds 8 --loop dissolve"},
          .options = std::move(options),
          .run = [arguments] {
            return with_subject(arguments->cart, arguments->run,
                                [&](const Subject& subject) { return run(*arguments, subject); });
          }};
}

}  // namespace tcart::cli::post_command
