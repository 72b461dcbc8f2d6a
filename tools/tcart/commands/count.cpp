#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "cart/compression.h"
#include "cart/save.h"
#include "cart_notes.h"
#include "command.h"
#include "console.h"
#include "json.h"
#include "minify_options.h"
#include "platforms/hazards.h"
#include "syntax/limits.h"
#include "syntax/parser.h"

namespace tcart::cli::count_command {
namespace {

using platforms::Platform;

struct Arguments {
  std::vector<std::string> carts;
  std::optional<std::string> target;
  std::optional<int> limit;
  bool json = false;

  // The one that decides the exit code.
  std::optional<Platform> platform() const {
    if (!target && !limit) return std::nullopt;
    return platforms::platform_named(target.value_or("x"));
  }
};

struct Count {
  std::string_view name;
  std::string_view title;
  int length;
  int limit;

  bool fits() const { return length <= limit; }
};

// The platforms come first, in the order of their table.
std::vector<Count> count_all(const Cart& cart, const std::string& text) {
  std::vector<Count> counts;
  counts.reserve(platforms::kPlatforms.size() + 2);
  for (const platforms::PlatformFacts& facts : platforms::kPlatforms) {
    counts.push_back(
        {facts.name, facts.title, platforms::text_length(facts.platform, text), facts.text_limit});
  }
  counts.push_back({"tokens", "Tokens", syntax::count_tokens(cart.code), syntax::kMaxTokens});
  if (cart.code.size() <= syntax::kMaxCharacters) {
    counts.push_back({"compressed", "Compressed", static_cast<int>(compress_code(cart.code).size()),
                      kMaxStoredCodeBytes});
  }
  return counts;
}

void print_counts(const std::vector<Count>& counts) {
  for (const Count& count : counts) {
    const std::string verdict =
        count.fits() ? styled(fmt::format("{} to spare", count.limit - count.length), Style::Good)
                     : styled(fmt::format("{} over", count.length - count.limit), Style::Bad);
    print_styled(
        fmt::format("{:<10} {:>6} / {:<5}  {}\n", count.title, count.length, count.limit, verdict));
  }
}

// Only for the target, or else for the platforms that the cart could be posted on as it is.
Json find_warnings(const Arguments& arguments, const std::vector<Count>& counts,
                   const std::string& text, const std::string& written) {
  Json warnings = Json::array();
  bool postable = false;
  for (const platforms::PlatformFacts& facts : platforms::kPlatforms) {
    const int unlinked = counts[static_cast<size_t>(Platform::Bluesky)].length;
    if (arguments.platform() ? arguments.platform() != facts.platform : unlinked > facts.text_limit)
      continue;
    postable = postable || takes_posts(facts.platform);
    for (const platforms::Hazard& hazard : platforms::find_hazards(facts.platform, text)) {
      warnings.push_back({{"platform", facts.name},
                          {"kind", platforms::name_of(hazard.kind)},
                          {"text", hazard.text},
                          {"message", platforms::explain(facts.platform, hazard)}});
    }
  }
  if (postable &&
      std::any_of(written.begin(), written.end(), [](char c) { return c >= 'A' && c <= 'Z'; })) {
    warnings.push_back(
        {{"kind", "capitals"},
         {"message",
          "capitals are counted as the italics that 'tcart post' and 'tcart minify' write; "
          "plain ones may turn into ordinary letters when pasted into PICO-8"}});
  }
  return warnings;
}

Exit count_one(const Arguments& arguments, const std::string& path, Json& reports) {
  const Cart cart = load_cart(path);
  note_repairs(cart);
  try {
    syntax::parse(cart.code);
  } catch (const CartError& error) {
    print_diagnostic(describe(cart, error.diagnostic()));
    return Exit::CartFailed;
  }

  const std::string text = post_text(cart);
  std::vector<Count> counts = count_all(cart, text);
  Count* const target =
      arguments.platform() ? &counts[static_cast<size_t>(*arguments.platform())] : nullptr;
  if (target != nullptr && arguments.limit > 0) target->limit = *arguments.limit;
  const Json warnings = find_warnings(arguments, counts, text, code_text(cart));
  if (arguments.json) {
    Json report = {{"cart", cart.name}};
    for (const Count& count : counts) {
      report[std::string(count.name)] = {
          {"length", count.length}, {"limit", count.limit}, {"fits", count.fits()}};
    }
    report["warnings"] = warnings;
    reports.push_back(report);
  } else {
    if (arguments.carts.size() > 1) print_styled(styled(cart.name, Style::Bold) + '\n');
    print_counts(counts);
    for (const Json& warning : warnings) print_warning(warning["message"].get<std::string>());
  }
  return target == nullptr || arguments.limit == 0 || target->fits() ? Exit::Success
                                                                     : Exit::CartFailed;
}

// One cart that cannot be read does not keep the others from being counted.
Exit count(const Arguments& arguments) {
  const bool several = arguments.carts.size() > 1;
  Json reports = Json::array();
  Exit worst = Exit::Success;
  for (const std::string& path : arguments.carts) {
    if (!arguments.json && &path != &arguments.carts.front()) print_line("");
    try {
      worst = std::max(worst, count_one(arguments, path, reports));
    } catch (const InputError& error) {
      print_error(error.what());
      worst = Exit::Usage;
    }
  }
  if (arguments.json && (several || !reports.empty()))
    print_json(several ? reports : reports.front());
  return worst;
}

}  // namespace

Command define() {
  const auto arguments = std::make_shared<Arguments>();
  return {
      .name = "count",
      .summary = "Count a cart's length as each platform and PICO-8 do",
      .examples = {"tcart count tunnel.lua", "tcart count *.lua --target pico8 --limit 500",
                   "tcart count tunnel.p8 --target x  # exits with 1 if it is too long for X"},
      .options = {{.names = "cart",
                   .target = &arguments->carts,
                   .help = ".lua, .p8 or .p8.png files, or - for standard input",
                   .value_name = "CART",
                   .required = true},
                  {.names = "--target",
                   .target = &arguments->target,
                   .help = "Warn only about this platform, and fail if the cart does not fit it",
                   .value_name = "PLATFORM",
                   .choices = platforms::platform_names()},
                  limit_option(arguments->limit),
                  {.names = "--json", .target = &arguments->json, .help = "Report as JSON"}},
      .run = [arguments] { return count(*arguments); }};
}

}  // namespace tcart::cli::count_command
