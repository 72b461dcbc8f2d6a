#include "minify/minify.h"

#include <fmt/format.h>

#include <memory>

#include "cart_notes.h"
#include "cart_output.h"
#include "command.h"
#include "console.h"
#include "force_option.h"
#include "json.h"
#include "platforms/hazards.h"
#include "run_options.h"

namespace tcart::cli::minify_command {
namespace {

using minify::Assurance;
using minify::Restraint;

struct Arguments {
  std::string cart;
  std::string target = "x";
  std::optional<int> limit;
  CartOutput output;
  int effort = minify::kDefaultEffort;
  bool proved = false;
  bool explain = false;
  std::optional<std::string> suffix;
  std::optional<double> allow_change;
  bool json = false;
};

// The result as it will be posted.
struct Post {
  const Cart& cart;
  const platforms::PlatformFacts& platform;
  minify::Result result;
  std::string text;  // UTF-8, with the suffix.
  int reserved;      // For the suffix.
  int limit;

  int length() const { return result.length + reserved; }
  bool fits() const { return limit == 0 || length() <= limit; }
  int line_of(uint32_t origin) const { return locate(cart, origin).line; }
  std::string shown(std::string_view code) const {
    return restore_text(cart, code, Capitals::Italic);
  }
};

std::string_view name_of(Assurance assurance) {
  return assurance == Assurance::Proved   ? "proved"
         : assurance == Assurance::Tested ? "tested"
                                          : "visible";
}

std::string_view reason_for(Restraint restraint) {
  switch (restraint) {
    case Restraint::NearBudget:
      return "the cart has few cycles to spare, so no rewrite may slow it";
    case Restraint::CycleBound:
      return "the cart's pictures depend on cycle costs, so only rewrites that keep them were used";
    case Restraint::Fails:
      return "the cart stops with an error, so only the plainest rewrites were used ('tcart run' "
             "shows the error)";
    case Restraint::Costly:
      return "the cart takes too long to run for a full test, so only names and layout changed";
    case Restraint::Opaque:
      return "the cart uses _ENV, metamethods or menu items, which rule out most rewrites";
    default: return {};
  }
}

// A comment on a line of its own, so that the whole post can be pasted into PICO-8.
std::string as_comment(const std::string& suffix) {
  if (suffix.find_first_of("\r\n") != std::string::npos)
    throw InputError("--suffix must be one line");
  if (suffix.starts_with("--") || suffix.starts_with("//")) return "\n" + suffix;
  return (suffix.starts_with('[') ? "\n-- " : "\n--") + suffix;
}

void print_explanation(const Post& post) {
  print_note(fmt::format("{:>5} {:>6}  {:<7} {}", "line", "saves", "class", "rewrite"));
  for (const minify::Rewrite& rewrite : post.result.rewrites) {
    print_note(
        fmt::format("{:>5} {:>6}  {:<7} {}: {}",
                    rewrite.whole_cart ? "all" : std::to_string(post.line_of(rewrite.origin)),
                    rewrite.saving, name_of(rewrite.assurance), rewrite.rule, rewrite.summary));
  }
}

void print_offers(const Post& post, bool applied, std::string_view heading) {
  constexpr size_t kLongestCode = 40;
  const auto clipped = [&](const std::string& code) {
    return post.shown(code.substr(0, kLongestCode)) + (code.size() > kLongestCode ? "..." : "");
  };
  for (const minify::Offer& offer : post.result.offers) {
    if (offer.applied != applied) continue;
    if (!heading.empty()) print_note(std::exchange(heading, {}));
    const std::string change = offer.after.empty()
                                   ? "drop " + clipped(offer.before)
                                   : clipped(offer.before) + " -> " + clipped(offer.after);
    print_note(fmt::format("  saves {:>3}, changes {:>7.3f}% of pixels  line {}: {}", offer.saving,
                           offer.changed_share * 100, post.line_of(offer.origin), change));
  }
}

void print_report(const Post& post, bool explain) {
  if (explain) print_explanation(post);
  print_offers(post, true, "Applied these visible changes (each share includes those above it):");
  const std::string verdict =
      post.limit == 0 ? ""
      : post.fits()
          ? fmt::format(", {} to spare of {}", post.limit - post.length(), post.limit)
          : fmt::format(", {} over the limit of {}", post.length() - post.limit, post.limit);
  print_note(fmt::format(
      "{} -> {} characters on {}{}{}", post.result.original_length, post.length(),
      post.platform.title,
      post.reserved > 0 ? fmt::format(" (with {} of suffix)", post.reserved) : "", verdict));
  if (post.result.restraint != Restraint::None)
    print_note(fmt::format("Note: {}.", reason_for(post.result.restraint)));
  if (post.fits()) return;
  std::string portions;
  for (const minify::Portion& portion : post.result.portions) {
    portions += fmt::format("{}{} {}", portions.empty() ? "" : ", ", portion.name, portion.length);
  }
  if (!portions.empty()) print_note("Where they go: " + portions);
  print_offers(post, false,
               "Visible changes that would help (--allow-change PERCENT applies them):");
}

Json report_of(const Post& post, const std::vector<std::string>& warnings) {
  Json report = {{"cart", post.cart.name},
                 {"target", post.platform.name},
                 {"code", post.text},
                 {"original_length", post.result.original_length},
                 {"length", post.length()},
                 {"limit", post.limit},
                 {"fits", post.fits()},
                 {"warnings", warnings},
                 {"rejected_drafts", post.result.rejected_drafts},
                 {"rewrites", Json::array()},
                 {"portions", Json::object()},
                 {"offers", Json::array()}};
  if (post.result.restraint != Restraint::None) report["note"] = reason_for(post.result.restraint);
  for (const minify::Rewrite& rewrite : post.result.rewrites) {
    report["rewrites"].push_back(
        {{"rule", rewrite.rule},
         {"summary", rewrite.summary},
         {"class", name_of(rewrite.assurance)},
         {"line", rewrite.whole_cart ? Json() : Json(post.line_of(rewrite.origin))},
         {"saving", rewrite.saving}});
  }
  for (const minify::Portion& portion : post.result.portions)
    report["portions"][std::string(portion.name)] = portion.length;
  for (const minify::Offer& offer : post.result.offers) {
    report["offers"].push_back({{"line", post.line_of(offer.origin)},
                                {"before", post.shown(offer.before)},
                                {"after", post.shown(offer.after)},
                                {"saving", offer.saving},
                                {"changed_share", offer.changed_share},
                                {"applied", offer.applied}});
  }
  return report;
}

// A cart file keeps its sprites and map. Anything else gets the text alone.
Exit write_output(const CartOutput& output, const Post& post) {
  Cart cart = post.cart;
  cart.code = post.result.code;
  // In a file that is to be posted, a final line feed would count.
  return output.write(cart, output.path == "-" ? post.text + '\n' : post.text);
}

Exit run_minify(const Arguments& arguments) {
  const Cart cart = load_cart(arguments.cart);
  note_repairs(cart);
  arguments.output.check(cart);
  const platforms::PlatformFacts& platform =
      platforms::facts_of(platforms::platform_named(arguments.target));
  const int limit = arguments.limit.value_or(platform.text_limit);
  const std::string suffix = arguments.suffix ? as_comment(*arguments.suffix) : "";
  const int reserved = platforms::text_length(platform.platform, suffix);
  if (limit > 0 && reserved >= limit)
    throw InputError(fmt::format("--suffix takes {} of the {} characters, which leaves no room",
                                 reserved, limit));

  minify::Result result;
  try {
    Progress progress("Minifying:");
    result =
        minify::minify(cart.code, cart.rom,
                       {.target = arguments.target,
                        .limit = limit == 0 ? 0 : limit - reserved,
                        .effort = arguments.effort,
                        .proved_only = arguments.proved,
                        .jobs = 0,
                        .offer_changes = true,
                        .allowed_change = arguments.allow_change.value_or(0) / 100,
                        .on_progress = [&](std::string_view stage, int length) {
                          progress.update(fmt::format("{}, about {} characters", stage, length));
                        }});
  } catch (const CartError& error) {
    print_diagnostic(describe(cart, error.diagnostic()));
    return Exit::CartFailed;
  }
  const std::string code = restore_text(cart, result.code, Capitals::Italic);
  const Post post{cart, platform, std::move(result), code + suffix, reserved, limit};
  std::vector<std::string> warnings;
  for (const platforms::Hazard& hazard : platforms::find_hazards(platform.platform, code))
    warnings.push_back(platforms::explain(platform.platform, hazard));

  const bool writes = !arguments.json || arguments.output.path != "-";
  const Exit written = writes ? write_output(arguments.output, post) : Exit::Success;
  if (arguments.json) {
    print_json(report_of(post, warnings));
  } else {
    print_report(post, arguments.explain);
    for (const std::string& warning : warnings) print_warning(warning);
  }
  return post.fits() ? written : Exit::CartFailed;
}

}  // namespace

Command define() {
  const auto arguments = std::make_shared<Arguments>();
  return {
      .name = "minify",
      .summary = "Shorten a cart to fit a post, and check that it still draws the same",
      .examples =
          {"tcart minify tunnel.lua  # the code goes to standard output, the counts to standard "
           "error",
           "tcart minify tunnel.p8 --target bluesky --suffix '#pico8' -o post.txt",
           "tcart minify tunnel.lua --explain --effort 6  # search longer, and list each rewrite",
           "tcart minify tunnel.lua --allow-change 2  # to fit, change up to 2% of the pixels"},
      .options = {cart_argument(arguments->cart),
                  {.names = "--target",
                   .target = &arguments->target,
                   .help = "The platform whose count is to be made small",
                   .value_name = "PLATFORM",
                   .choices = platforms::platform_names()},
                  {.names = "--limit",
                   .target = &arguments->limit,
                   .help = "The length to fit, in place of the platform's; 0 for none",
                   .value_name = "N",
                   .range = Range{0, 1'000'000}},
                  {.names = "-o,--output",
                   .target = &arguments->output.path,
                   .help = "Where to write the code; a .p8, .p8.png or .rom keeps the cart's data",
                   .value_name = "FILE"},
                  force_option(arguments->output.force),
                  {.names = "--effort",
                   .target = &arguments->effort,
                   .help = "0 only renames and lays out; each step from 1 doubles the search",
                   .value_name = "N",
                   .range = Range{0, minify::kMostEffort}},
                  {.names = "--proved",
                   .target = &arguments->proved,
                   .help = "Use no rewrite that rests on a test"},
                  {.names = "--explain",
                   .target = &arguments->explain,
                   .help = "List each rewrite with its line, saving and class"},
                  {.names = "--suffix",
                   .target = &arguments->suffix,
                   .help = "Leave room for this text, such as hashtags, and add it as a comment",
                   .value_name = "TEXT"},
                  {.names = "--allow-change",
                   .target = &arguments->allow_change,
                   .help = "If it does not fit, change up to this share of the pixels",
                   .value_name = "PERCENT",
                   .range = Range{0, 100}},
                  {.names = "--json",
                   .target = &arguments->json,
                   .help = "Report as JSON, with the code in it"}},
      .run = [arguments] { return run_minify(*arguments); }};
}

}  // namespace tcart::cli::minify_command
