#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "cart/compression.h"
#include "cart/save.h"
#include "cart_notes.h"
#include "command.h"
#include "console.h"
#include "json.h"
#include "platforms/hazards.h"
#include "run_options.h"
#include "syntax/limits.h"
#include "syntax/parser.h"

namespace tcart::cli::count_command {
namespace {

using platforms::Platform;

struct Arguments {
  std::string cart;
  std::optional<std::string> target;
  bool json = false;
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
    if (arguments.target ? *arguments.target != facts.name : unlinked > facts.text_limit) continue;
    postable = postable || facts.platform != Platform::Pico8;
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

Exit count(const Arguments& arguments) {
  const Cart cart = load_cart(arguments.cart);
  note_repairs(cart);
  try {
    syntax::parse(cart.code);
  } catch (const CartError& error) {
    print_diagnostic(describe(cart, error.diagnostic()));
    return Exit::CartFailed;
  }

  const std::string text = post_text(cart);
  const std::vector<Count> counts = count_all(cart, text);
  const Json warnings = find_warnings(arguments, counts, text, code_text(cart));
  if (arguments.json) {
    Json report = {{"cart", cart.name}};
    for (const Count& count : counts) {
      report[std::string(count.name)] = {
          {"length", count.length}, {"limit", count.limit}, {"fits", count.fits()}};
    }
    report["warnings"] = warnings;
    print_json(report);
  } else {
    print_counts(counts);
    for (const Json& warning : warnings) print_warning(warning["message"].get<std::string>());
  }
  const bool passes =
      !arguments.target ||
      counts[static_cast<size_t>(platforms::platform_named(*arguments.target))].fits();
  return passes ? Exit::Success : Exit::CartFailed;
}

}  // namespace

Command define() {
  const auto arguments = std::make_shared<Arguments>();
  return {
      .name = "count",
      .summary = "Count a cart's length as each platform and PICO-8 do",
      .examples = {"tcart count tunnel.lua",
                   "tcart count tunnel.p8 --target x  # exits with 1 if it is too long for X"},
      .options = {cart_argument(arguments->cart),
                  {.names = "--target",
                   .target = &arguments->target,
                   .help = "Warn only about this platform, and fail if the cart does not fit it",
                   .value_name = "PLATFORM",
                   .choices = platforms::platform_names()},
                  {.names = "--json", .target = &arguments->json, .help = "Report as JSON"}},
      .run = [arguments] { return count(*arguments); }};
}

}  // namespace tcart::cli::count_command
