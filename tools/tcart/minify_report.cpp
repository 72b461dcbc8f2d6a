#include "minify_report.h"

#include <fmt/format.h>

#include <utility>

#include "console.h"

namespace tcart::cli {
namespace {

using minify::Assurance;
using minify::Restraint;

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

void print_explanation(const MinifiedText& post) {
  print_note(fmt::format("{:>5} {:>6}  {:<7} {}", "line", "saves", "class", "rewrite"));
  for (const minify::Rewrite& rewrite : post.result.rewrites) {
    print_note(
        fmt::format("{:>5} {:>6}  {:<7} {}: {}",
                    rewrite.whole_cart ? "all" : std::to_string(post.line_of(rewrite.origin)),
                    rewrite.saving, name_of(rewrite.assurance), rewrite.rule, rewrite.summary));
  }
}

void print_offers(const MinifiedText& post, bool applied, std::string_view heading) {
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

}  // namespace

void print_report(const MinifiedText& post, bool explain) {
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

Json report_of(const MinifiedText& post, const std::vector<std::string>& warnings) {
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

}  // namespace tcart::cli
