#include <fmt/core.h>

#include <memory>

#include "cart_output.h"
#include "command.h"
#include "console.h"
#include "fix_report.h"
#include "force_option.h"
#include "loop_options.h"
#include "post/wording.h"

namespace tcart::cli::loop_command {
namespace {

struct Arguments {
  std::string cart;
  double start = 0;
  SearchOptions search;
  bool fix = false;
  std::optional<std::string> output;
  bool force = false;
  std::optional<std::string> target;
  bool json = false;
  RunOptions run;
};

void print_loop(const loop::Loop& found) {
  const bool shows = found.method >= loop::Method::Dissolve && found.seam > 1;
  print_styled(
      fmt::format("kind    {}\nmethod  {}\n", loop::name_of(found.kind),
                  styled(loop::name_of(found.method), shows ? Style::Warning : Style::Good)));
  print_line(fmt::format("start   {} ({:g} s)", found.start * found.fps / loop::kTicksPerSecond,
                         seconds_in(found.start)));
  print_line(fmt::format("frames  {} ({:g} s)", found.frames(), seconds_in(found.length)));
  print_line(fmt::format("fps     {}", found.fps));
  print_line(fmt::format("seam    {}{}", post::seam_text(found), shows ? ", as a plain cut" : ""));
}

// Capitals are written as the author wrote them.
Exit write_cart(const CartOutput& output, const Cart& original, const Cart& fixed) {
  const Capitals capitals =
      code_text(original) == post_text(original) ? Capitals::Italic : Capitals::Ascii;
  return output.write(fixed, restore_text(original, fixed.code, capitals) + '\n');
}

Exit run(const Arguments& arguments, const Subject& subject) {
  const Cart& cart = subject.cart;
  const CartOutput output = {arguments.output.value_or("-"), arguments.force};
  if (arguments.output && !arguments.fix)
    throw InputError("-o writes the fixed cart, so give --fix");
  if (arguments.output == "-" && arguments.json)
    throw InputError("--json and -o - both need standard output");
  if (arguments.output) output.check(cart);
  Progress progress("Looking for a loop");
  loop::Request request = arguments.search.request(ticks_in(arguments.start), progress);
  if (arguments.target)
    request.search =
        within_frames(request.search, facts_of(platforms::platform_named(*arguments.target)));
  const loop::Loop found = choose_loop(subject.program, subject.settings, request);
  warn_of_ending(found);
  const bool reports = !arguments.json && arguments.output != "-";
  if (reports) print_loop(found);
  const bool fixing = arguments.fix && found.kind != loop::Kind::Exact;
  std::vector<loop::Retiming> fixes;
  if (fixing) fixes = search_for_fixes(subject, found, request.search);

  if (arguments.json) {
    Json report = json_of(found);
    if (found.ending == loop::Ending::Costly) report["stopped_after"] = seconds_in(found.watched);
    if (arguments.fix) report["fixes"] = Json::array();
    for (const loop::Retiming& fix : fixes) report["fixes"].push_back(json_of(cart, fix));
    print_json(report);
  } else if (arguments.fix && !fixing) {
    print_note("The cart already loops exactly, so there is nothing to change.");
  } else if (!arguments.fix && found.method == loop::Method::Dissolve &&
             found.ending == loop::Ending::Complete) {
    print_note("--fix looks for a change of pace that makes the cart loop by itself.");
  }
  for (size_t at = 0; !arguments.json && at < fixes.size() && (at == 0 || !arguments.output); ++at)
    (reports ? print_line : print_note)("\n" + retiming_text(cart, fixes[at]));
  if (fixing && fixes.empty()) return Exit::CartFailed;
  if (!arguments.output) return Exit::Success;
  const Exit written = write_cart(output, cart, fixing ? fixed_cart(cart, fixes.front()) : cart);
  if (written == Exit::Success && arguments.output != "-")
    print_note(fmt::format("Wrote {}.", output.path));
  return written;
}

}  // namespace

Command define() {
  const auto arguments = std::make_shared<Arguments>();
  std::vector<Option> options = {
      cart_argument(arguments->cart),
      {"--fix", &arguments->fix, "Propose changes to time constants that make it loop exactly"},
      {"-o,--output", &arguments->output, "With --fix, write the cart with the smallest change",
       "FILE"},
      force_option(arguments->force),
      {"--target", &arguments->target, "Keep within the frames of a GIF on this platform",
       "PLATFORM", platforms::platform_names()}};
  arguments->search.add_to(options);
  options.push_back(start_option(arguments->start));
  options.push_back({"--json", &arguments->json, "Report as JSON"});
  arguments->run.add_to(options);
  return {.name = "loop",
          .summary = "Find where a cart loops, exactly or nearly, and how visible the seam is",
          .examples = {"tcart loop cart.p8",
                       "tcart loop cart.p8 --fix --longest 8  # make it loop within 8 seconds",
                       "tcart loop cart.p8 --fix --target x -o fixed.p8"},
          .options = std::move(options),
          .run = [arguments] {
            return with_subject(arguments->cart, arguments->run,
                                [&](const Subject& subject) { return run(*arguments, subject); });
          }};
}

}  // namespace tcart::cli::loop_command
