#include <fmt/core.h>

#include <memory>

#include "command.h"
#include "console.h"
#include "fix_report.h"
#include "force_option.h"
#include "io/input.h"
#include "io/output_folder.h"
#include "loop_options.h"
#include "minify_options.h"
#include "minify_report.h"
#include "post/bundle.h"

namespace tcart::cli::post_command {
namespace {

struct Arguments {
  std::string cart;
  std::string folder;
  bool force = false;
  MinifyOptions minify;
  int posts = 1;
  bool fix = false;
  std::optional<std::string> format;
  ClipOptions clip;
  int scale = post::kUsualScale;
  RunOptions run;
};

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

// With the smallest change after which it loops exactly, in a GIF that the platform takes.
std::optional<Cart> cart_that_loops(const Arguments& arguments, const Subject& subject) {
  Progress progress("Looking for a loop");
  loop::Search search =
      within_frames(arguments.clip.request(subject, progress).search, arguments.minify.platform());
  search.exact_only = true;
  const loop::Loop found = find_loop(subject.program, subject.settings, search);
  if (found.kind == loop::Kind::Exact) return subject.cart;
  const std::vector<loop::Retiming> fixes = search_for_fixes(subject, found, search);
  if (fixes.empty()) return std::nullopt;
  print_note(retiming_text(subject.cart, fixes.front()));
  return fixed_cart(subject.cart, fixes.front());
}

void report(const Arguments& arguments, const Cart& cart, const post::Text& text,
            const post::Attachment& made, const std::vector<post::File>& files) {
  const MinifyOptions& options = arguments.minify;
  const auto path_of = [&](const post::File& file) {
    return (std::filesystem::path(arguments.folder) / file.name).generic_string();
  };
  std::optional<MinifiedText> minified;
  if (text.minified) {
    minified.emplace(MinifiedText{cart, options.platform(), *text.minified, text.whole,
                                  text_length(options.platform().platform, options.comment()),
                                  options.text_limit() * arguments.posts});
  }
  if (options.json) {
    Json json = {{"cart", cart.name},
                 {"target", options.platform().name},
                 {"posts", text.posts},
                 {"loop", json_of(made.loop)},
                 {"files", Json::array()},
                 {"faults", text.faults},
                 {"warnings", text.warnings},
                 {"minified", minified ? report_of(*minified, text.warnings) : Json()}};
    for (const post::File& file : files) json["files"].push_back(path_of(file));
    return print_json(json);
  }
  if (minified && (options.explain || options.allow_change || !minified->fits()))
    print_report(*minified, options.explain);
  for (const post::File& file : files) print_line(fmt::format("{}  {}", path_of(file), file.label));
  if (text.needs_tight_joins)
    print_note("A post ends inside a string, so readers must paste the next straight after it.");
  for (const std::string& fault : text.faults) print_error(fault);
  for (const std::string& warning : text.warnings) print_warning(warning);
}

Exit write_post(const Arguments& arguments, const Subject& subject, io::OutputFolder& folder) {
  const std::string suffix = arguments.minify.comment();
  const post::Attachment made = attachment(arguments, subject, arguments.minify.platform());
  Progress progress("Minifying:");
  const post::TextRequest request = {arguments.minify.options(progress), suffix, arguments.posts};
  const post::Text text = make_text(subject.cart, subject.settings, request);
  const std::string name = io::is_standard_stream(arguments.cart)
                               ? "A cart"
                               : std::filesystem::path(arguments.cart).filename().string();
  const std::vector<post::File> files = bundle(subject.cart, name, request, text, made);
  for (const post::File& file : files) folder.add(file.name, file.bytes);
  folder.commit();
  report(arguments, subject.cart, text, made, files);
  return text.faults.empty() ? Exit::Success : Exit::CartFailed;
}

Exit run(const Arguments& arguments, const Subject& subject) {
  if (arguments.folder.empty() || io::is_standard_stream(arguments.folder)) {
    throw InputError("a post is several files, so -o must name a folder");
  }
  io::OutputFolder folder(arguments.folder, "post", arguments.force);
  for (const char* name : {"post.txt", "still.png", "preview.html"}) folder.check(name);
  if (!arguments.fix) return write_post(arguments, subject, folder);
  const std::optional<Cart> fixed = cart_that_loops(arguments, subject);
  if (!fixed) return Exit::CartFailed;
  return write_post(arguments, {*fixed, {fixed->code, fixed->rom}, subject.settings}, folder);
}

}  // namespace

Command define() {
  const auto arguments = std::make_shared<Arguments>();
  std::vector<std::string> targets = platforms::platform_names();
  std::erase_if(targets, [](const std::string& name) {
    return !takes_posts(platforms::platform_named(name));
  });
  std::vector<Option> options = {
      cart_argument(arguments->cart),
      {.names = "-o,--output",
       .target = &arguments->folder,
       .help = "Folder to write to",
       .value_name = "DIR",
       .required = true},
      force_option(arguments->force),
      {"--posts",
       &arguments->posts,
       "If the code cannot fit, split it over a thread of up to this many",
       "N",
       {},
       Range{1, post::kMostPosts}},
      {"--fix", &arguments->fix, "First change the cart's pace, so that it loops exactly"}};
  arguments->minify.add_to(options, targets);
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
                       "tcart post cart.p8 --target bluesky --suffix '#pico8' --fix -o post",
                       "tcart post game.p8 --posts 3 --input played.txt -o post"},
          .options = std::move(options),
          .run = [arguments] {
            return with_subject(arguments->cart, arguments->run,
                                [&](const Subject& subject) { return run(*arguments, subject); });
          }};
}

}  // namespace tcart::cli::post_command
