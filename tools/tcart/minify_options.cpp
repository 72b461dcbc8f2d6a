#include "minify_options.h"

#include <fmt/core.h>

#include "base/diagnostic.h"

namespace tcart::cli {
namespace {

// A comment on a line of its own, so that the whole post can be pasted into PICO-8.
std::string as_comment(const std::string& suffix) {
  if (suffix.find_first_of("\r\n") != std::string::npos)
    throw InputError("--suffix must be one line");
  if (suffix.starts_with("--") || suffix.starts_with("//")) return "\n" + suffix;
  return (suffix.starts_with('[') ? "\n-- " : "\n--") + suffix;
}

}  // namespace

Option speed_change_option(double& percent) {
  return {.names = "--speed-change",
          .target = &percent,
          .help = "How much faster or slower a cart that never flips may get",
          .value_name = "PERCENT",
          .range = Range{0, 1000}};
}

Option limit_option(std::optional<int>& limit) {
  return {.names = "--limit",
          .target = &limit,
          .help = "The length to fit, in place of the platform's; 0 for none",
          .value_name = "N",
          .range = Range{0, 1'000'000}};
}

void MinifyOptions::add_to(std::vector<Option>& options, const std::vector<std::string>& targets) {
  options.insert(
      options.end(),
      {{.names = "--target",
        .target = &target,
        .help = "The platform to fit, by its own count",
        .value_name = "PLATFORM",
        .choices = targets},
       limit_option(limit),
       {.names = "--effort",
        .target = &effort,
        .help = "0 only renames and lays out; each step from 1 doubles the search",
        .value_name = "N",
        .range = Range{0, minify::kMostEffort}},
       {.names = "--proved", .target = &proved, .help = "Use no rewrite that rests on a test"},
       {.names = "--explain",
        .target = &explain,
        .help = "List each rewrite with its line, saving and class"},
       {.names = "--suffix",
        .target = &suffix,
        .help = "Leave room for this text, such as hashtags, and add it as a comment",
        .value_name = "TEXT"},
       {.names = "--allow-change",
        .target = &allow_change,
        .help = "If it does not fit, change up to this share of what it draws",
        .value_name = "PERCENT",
        .range = Range{0, 100}},
       speed_change_option(speed_change),
       {.names = "--json", .target = &json, .help = "Report as JSON, with the code in it"}});
}

const platforms::PlatformFacts& MinifyOptions::platform() const {
  return facts_of(platforms::platform_named(target));
}

std::string MinifyOptions::comment() const {
  if (suffix && platform().platform == platforms::Platform::Bytes)
    throw InputError("--suffix is for a post; leave it out with --target bytes");
  std::string text = suffix ? as_comment(*suffix) : "";
  const int reserved = text_length(platform().platform, text);
  if (text_limit() > 0 && reserved >= text_limit()) {
    throw InputError(fmt::format("--suffix takes {} of the {} characters, which leaves no room",
                                 reserved, text_limit()));
  }
  return text;
}

minify::Options MinifyOptions::options(Progress& progress) const {
  return {.target = target,
          .limit = text_limit(),
          .effort = effort,
          .proved_only = proved,
          .most_speed_change = speed_change / 100,
          .jobs = 0,
          .offer_changes = true,
          .allowed_change = allow_change.value_or(0) / 100,
          .on_progress = [&](std::string_view stage, int length) {
            progress.update(fmt::format("{}, about {} characters", stage, length));
          }};
}

}  // namespace tcart::cli
