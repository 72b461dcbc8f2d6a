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

std::string reason_for(const MinifiedText& post) {
  const minify::Result& result = post.result;
  const auto& origin = result.restraint_origin;
  std::string reason =
      explain(result.restraint, origin ? std::optional(post.line_of(*origin)) : std::nullopt);
  if (result.speed_change) reason += ", and it runs " + trace::speed_text(*result.speed_change);
  return reason;
}

// The first and last line of each stretch.
std::vector<std::array<int, 2>> untested_lines(const MinifiedText& post) {
  std::vector<std::array<int, 2>> stretches;
  for (const Span span : post.result.untested) {
    const int first = post.line_of(span.begin);
    if (stretches.empty() || first > stretches.back()[1] + 1) stretches.push_back({first, first});
    stretches.back()[1] = post.line_of(span.end - 1);
  }
  return stretches;
}

void print_explanation(const MinifiedText& post) {
  print_note(fmt::format("{:>5} {:>6}  {:<7} {}", "line", "saves", "class", "rewrite"));
  for (const minify::Rewrite& rewrite : post.result.rewrites) {
    print_note(
        fmt::format("{:>5} {:>6}  {:<7} {}: {}",
                    rewrite.whole_cart ? "all" : std::to_string(post.line_of(rewrite.origin)),
                    rewrite.saving, name_of(rewrite.assurance), rewrite.rule, rewrite.summary));
  }
  std::string lines;
  for (const auto [first, last] : untested_lines(post)) {
    lines += fmt::format("{}{}", lines.empty() ? "" : ", ", first);
    if (last > first) lines += fmt::format("-{}", last);
  }
  if (!lines.empty())
    print_note("No trial ran these lines, so only the surest rewrites changed them: " + lines);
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
    print_note(fmt::format("  saves {:>3}, changes {:>7.3f}% of the drawing  line {}: {}",
                           offer.saving, offer.changed_share * 100, post.line_of(offer.origin),
                           change));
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
      "{} -> {} {} {} {}{}{}", post.result.original_length, post.length(),
      unit_of(post.platform.platform),
      post.platform.platform == platforms::Platform::Bytes ? "as a" : "on", post.platform.title,
      post.reserved > 0 ? fmt::format(" (with {} of suffix)", post.reserved) : "", verdict));
  if (post.result.restraint != Restraint::None)
    print_note(fmt::format("Note: {}.", reason_for(post)));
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
                 {"untested_lines", untested_lines(post)},
                 {"rewrites", Json::array()},
                 {"portions", Json::object()},
                 {"offers", Json::array()}};
  if (post.result.restraint != Restraint::None) report["note"] = reason_for(post);
  if (post.result.speed_change) report["speed_change"] = *post.result.speed_change;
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
