#include <fmt/core.h>

#include <cmath>
#include <memory>

#include "base/p8scii.h"
#include "command.h"
#include "console.h"
#include "json.h"
#include "loop/retime.h"
#include "loop_options.h"

namespace tcart::cli::loop_command {
namespace {

struct Arguments {
  std::string cart;
  double start = 0;
  SearchOptions search;
  bool fix = false;
  bool json = false;
  RunOptions run;
};

struct Quotation {
  Location place;
  std::string before, after;
};

Quotation quote(const Cart& cart, const loop::PaceChange& change) {
  const Span context = change.context;
  const Span span = change.edit.span;
  const std::string_view before = loop::text_at(cart.code, context);
  const loop::Edit within = {{span.begin - context.begin, span.end - context.begin},
                             change.edit.text};
  return {locate(cart, context.begin), to_utf8(before), to_utf8(loop::edited(before, {within}))};
}

Json json_of(const loop::Loop& found) {
  return {{"kind", loop::name_of(found.kind)},
          {"method", loop::name_of(found.method)},
          {"start", found.start * found.fps / loop::kTicksPerSecond},
          {"frames", found.frames()},
          {"fps", found.fps},
          {"start_seconds", seconds_in(found.start)},
          {"seconds", seconds_in(found.length)},
          {"seam", std::round(100 * found.seam) / 100}};
}

Json json_of(const Cart& cart, const loop::Retiming& retiming) {
  Json changes = Json::array();
  for (const loop::PaceChange& change : retiming.changes) {
    const Quotation quoted = quote(cart, change);
    changes.push_back({{"file", quoted.place.file},
                       {"line", quoted.place.line},
                       {"column", quoted.place.column},
                       {"from", quoted.before},
                       {"to", quoted.after},
                       {"speed", std::round(1000 * change.ratio) / 1000}});
  }
  return {{"changes", changes},
          {"loop", json_of(retiming.loop)},
          {"code", to_utf8(loop::edited(cart.code, retiming.edits()))}};
}

void print_loop(const loop::Loop& found) {
  const bool shows = found.method >= loop::Method::Dissolve && found.seam > 1;
  print_styled(
      fmt::format("kind    {}\nmethod  {}\n", loop::name_of(found.kind),
                  styled(loop::name_of(found.method), shows ? Style::Warning : Style::Good)));
  print_line(fmt::format("start   {} ({:g} s)", found.start * found.fps / loop::kTicksPerSecond,
                         seconds_in(found.start)));
  print_line(fmt::format("frames  {} ({:g} s)", found.frames(), seconds_in(found.length)));
  print_line(fmt::format("fps     {}", found.fps));
  print_line(fmt::format("seam    {}{}", seam_text(found), shows ? ", as a plain cut" : ""));
}

std::string speed_text(double ratio) {
  const double percent = 100 * std::abs(ratio - 1);
  if (percent < 0.1) return "the same speed";
  return fmt::format("{:.{}f}% {}", percent, percent < 1 ? 1 : 0, ratio > 1 ? "faster" : "slower");
}

void print_retiming(const Cart& cart, const loop::Retiming& retiming) {
  print_line(fmt::format("\nFor an exact loop of {}:", stretch_text(retiming.loop)));
  for (const loop::PaceChange& change : retiming.changes) {
    const Quotation quoted = quote(cart, change);
    print_line(fmt::format("  {}:{}:{}: {} -> {} ({})", quoted.place.file, quoted.place.line,
                           quoted.place.column, quoted.before, quoted.after,
                           speed_text(change.ratio)));
  }
}

loop::Proposals search_for_fixes(const Subject& subject, loop::Search search) {
  Progress progress("Trying changes");
  search.on_progress = [&](double share) { progress.update(fmt::format("{:.0f}%", 100 * share)); };
  return loop::propose_retimings(subject.cart.code, subject.cart.rom, subject.settings, search);
}

Exit run(const Arguments& arguments, const Subject& subject) {
  Progress progress("Looking for a loop");
  const loop::Request request = arguments.search.request(ticks_in(arguments.start), progress);
  const loop::Search& search = request.search;
  const loop::Loop found = choose_loop(subject.program, subject.settings, request);
  warn_of_ending(found);
  if (!arguments.json) print_loop(found);
  const bool fixing = arguments.fix && found.kind != loop::Kind::Exact;
  // A change could not be confirmed either, in a cart that was too costly to search.
  loop::Proposals proposals = {{}, found.ending};
  if (fixing && found.ending != loop::Ending::Costly) proposals = search_for_fixes(subject, search);
  const std::vector<loop::Retiming>& fixes = proposals.retimings;
  const bool gave_up = fixing && fixes.empty() && proposals.ending == loop::Ending::Costly;
  if (gave_up) print_warning("the cart is too costly to try every change; --exhaustive does");

  if (arguments.json) {
    Json report = json_of(found);
    if (found.ending == loop::Ending::Costly) report["stopped_after"] = seconds_in(found.watched);
    if (arguments.fix) report["fixes"] = Json::array();
    for (const loop::Retiming& fix : fixes) report["fixes"].push_back(json_of(subject.cart, fix));
    print_json(report);
  } else if (!fixes.empty()) {
    for (const loop::Retiming& fix : fixes) print_retiming(subject.cart, fix);
  } else if (gave_up) {
    return Exit::CartFailed;
  } else if (fixing) {
    print_note(fmt::format(
        "No change to its time constants made the cart loop within {:g} s. That is usual if it "
        "calls rnd() in every frame; 'tcart render --loop dissolve' hides the seam instead.",
        arguments.search.longest));
  } else if (arguments.fix) {
    print_note("The cart already loops exactly, so there is nothing to change.");
  } else if (found.kind == loop::Kind::None && found.ending == loop::Ending::Complete) {
    print_note("Try --fix, or 'tcart render' with --loop dissolve or --loop pingpong.");
  }
  return fixing && fixes.empty() ? Exit::CartFailed : Exit::Success;
}

}  // namespace

Command define() {
  const auto arguments = std::make_shared<Arguments>();
  std::vector<Option> options = {
      cart_argument(arguments->cart),
      {"--fix", &arguments->fix, "Propose changes to time constants that make it loop exactly"}};
  arguments->search.add_to(options);
  options.push_back(start_option(arguments->start));
  options.push_back({"--json", &arguments->json, "Report as JSON"});
  arguments->run.add_to(options);
  return {.name = "loop",
          .summary = "Find where a cart loops, exactly or nearly, and how visible the seam is",
          .examples = {"tcart loop cart.p8",
                       "tcart loop cart.p8 --fix --longest 8  # make it loop within 8 seconds"},
          .options = std::move(options),
          .run = [arguments] {
            return with_subject(arguments->cart, arguments->run,
                                [&](const Subject& subject) { return run(*arguments, subject); });
          }};
}

}  // namespace tcart::cli::loop_command
