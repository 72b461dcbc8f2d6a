#include "runtime/profile.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <numeric>

#include "cart_notes.h"
#include "command.h"
#include "console.h"
#include "json.h"
#include "run_options.h"

namespace tcart::cli::profile_command {
namespace {

constexpr double kUsualSeconds = 4;
constexpr runtime::Work kUsualWork = std::chrono::seconds(2);
constexpr double kMostSeconds = 3600;
constexpr size_t kChartWidth = 60;

struct Arguments {
  std::string cart;
  std::optional<double> seconds;
  int lines = 10;
  bool json = false;
  RunOptions run;
};

struct Line {
  Location place;
  int64_t runs = 0;
  int64_t cycles = 0;
};

struct Findings {
  runtime::Profile profile;
  std::vector<Line> lines;  // The costliest first.
  int64_t cycles = 0;
  int fps = 0;
  int overruns = 0;
};

std::vector<Line> costliest_lines(const Cart& cart, const runtime::Profile& profile, size_t count) {
  std::vector<size_t> starts = {0};
  for (size_t i = 0; i < cart.code.size(); ++i) {
    if (cart.code[i] == '\n') starts.push_back(i + 1);
  }
  std::map<size_t, Line> by_start;
  for (const runtime::Profile::Operation& operation : profile.operations) {
    Line& line = by_start[*--std::upper_bound(starts.begin(), starts.end(), operation.span.begin)];
    line.runs = std::max(line.runs, operation.hits);
    line.cycles += operation.cycles;
  }
  std::vector<std::pair<size_t, Line>> ranked(by_start.begin(), by_start.end());
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.second.cycles > b.second.cycles; });
  std::vector<Line> lines;
  for (auto& [start, line] : ranked) {
    if (lines.size() == count || line.cycles <= 0) break;
    line.place = locate(cart, static_cast<uint32_t>(start));
    line.place.line_text.erase(0, line.place.line_text.find_first_not_of(" \t"));
    lines.push_back(line);
  }
  return lines;
}

// Each bar is the costliest of the frames that it stands for.
std::string chart(const std::vector<double>& frames, double top) {
  constexpr std::array<std::string_view, 8> kBars = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
  const size_t width = std::min(frames.size(), kChartWidth);
  std::string bars;
  for (size_t i = 0; i < width; ++i) {
    const double share = *std::max_element(&frames[i * frames.size() / width],
                                           frames.data() + (i + 1) * frames.size() / width);
    const auto height = static_cast<size_t>(std::clamp(share / top, 0.0, 1.0) * (kBars.size() - 1));
    bars += styled(kBars[height], share > 1 ? Style::Bad : Style::Plain);
  }
  return bars;
}

void print_frames(const Findings& findings, double seconds) {
  const std::vector<double>& frames = findings.profile.frames;
  if (frames.empty()) {
    print_line(findings.overruns > 0
                   ? "The cart never flips: PICO-8 shows its screen whenever the cycles run out."
                   : "The cart ends within its first frame.");
    return;
  }
  const auto [least, most] = std::minmax_element(frames.begin(), frames.end());
  const double mean = std::accumulate(frames.begin(), frames.end(), 0.0) / std::ssize(frames);
  const auto over =
      std::count_if(frames.begin(), frames.end(), [](double share) { return share > 1; });
  print_line(
      fmt::format("CPU per frame at {} fps: mean {:.0f}%, least {:.0f}%, most {:.0f}% (frame {})",
                  findings.fps, 100 * mean, 100 * *least, 100 * *most, most - frames.begin()));
  const double top = std::max(1.0, *most);
  print_styled(fmt::format("{}  0-{:.0f}%\n", chart(frames, top), 100 * top));
  print_line(over == 0 ? fmt::format("All {} frames are within the budget.", frames.size())
                       : fmt::format("{} of {} frames are over the budget: it runs at {:.1f} fps.",
                                     over, frames.size(), std::ssize(frames) / seconds));
}

void print_lines(const Findings& findings) {
  const auto frames = static_cast<double>(std::max<size_t>(1, findings.profile.frames.size()));
  const bool flips = !findings.profile.frames.empty();
  print_line("");
  print_styled(styled(fmt::format("share  {:>12}  {:>10}  line", flips ? "cycles/frame" : "cycles",
                                  flips ? "runs/frame" : "runs"),
                      Style::Bold) +
               '\n');
  for (const Line& line : findings.lines) {
    print_line(fmt::format("{:4.0f}%  {:12.0f}  {:10.0f}  {}:{}  {:.60}",
                           100.0 * line.cycles / findings.cycles, line.cycles / frames,
                           line.runs / frames,
                           std::filesystem::path(line.place.file).filename().string(),
                           line.place.line, line.place.line_text));
  }
}

Json to_json(const Findings& findings) {
  Json lines = Json::array();
  for (const Line& line : findings.lines) {
    lines.push_back({{"file", line.place.file},
                     {"line", line.place.line},
                     {"text", line.place.line_text},
                     {"cycles", line.cycles},
                     {"runs", line.runs}});
  }
  return {{"fps", findings.fps},
          {"cycles", findings.cycles},
          {"overruns", findings.overruns},
          {"frames", findings.profile.frames},
          {"lines", lines}};
}

Exit profile(const Arguments& arguments) {
  const runtime::Settings settings = arguments.run.settings();
  const Cart cart = load_cart(arguments.cart);
  note_repairs(cart);
  const std::optional<runtime::Program> program = compile_or_report(cart);
  if (!program) return Exit::CartFailed;

  Findings findings;
  runtime::Observer observer{.on_tick = [&](const runtime::Tick& tick) {
    findings.cycles = tick.cycles;
    findings.fps = tick.fps;
    findings.overruns = tick.overruns;
    return tick.finished ? runtime::Flow::Stop : runtime::Flow::Continue;
  }};
  if (!arguments.seconds) observer.most_work = kUsualWork;
  findings.profile = runtime::profile(
      *program, settings, ticks_in(arguments.seconds.value_or(kUsualSeconds)), observer);
  if (findings.profile.outcome.error) return report(cart, findings.profile.outcome);
  if (findings.profile.outcome.work > observer.most_work) {
    print_warning("the cart is costly to run, so the profile is short; --seconds lengthens it");
  }
  findings.lines = costliest_lines(cart, findings.profile, static_cast<size_t>(arguments.lines));
  if (arguments.json) {
    print_json(to_json(findings));
  } else {
    print_frames(findings, double(findings.profile.outcome.ticks) / runtime::kTicksPerSecond);
    print_lines(findings);
  }
  return Exit::Success;
}

}  // namespace

Command define() {
  const auto arguments = std::make_shared<Arguments>();
  std::vector<Option> options = {
      cart_argument(arguments->cart),
      {"--seconds",
       &arguments->seconds,
       "Cart time to run for (default 4, or less if it is costly)",
       "S",
       {},
       Range{0.01, kMostSeconds}},
      {"--lines", &arguments->lines, "How many source lines to list", "N", {}, Range{1, 100000}},
      {"--json", &arguments->json, "Report as JSON, with every frame's share"}};
  arguments->run.add_to(options);
  return {.name = "profile",
          .summary = "Show a cart's CPU share per frame on PICO-8, and its costliest lines",
          .examples = {"tcart profile cart.p8", "tcart profile cart.p8 --seconds 30 --lines 5"},
          .options = std::move(options),
          .run = [arguments] { return profile(*arguments); }};
}

}  // namespace tcart::cli::profile_command
