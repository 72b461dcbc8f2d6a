#include "trace/turns.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "lower/costs.h"
#include "machine/clock.h"
#include "semantics/text_commands.h"
#include "syntax/parser.h"
#include "syntax/printer.h"

namespace tcart::trace {
namespace {

using syntax::Block;
using syntax::Expr;
using syntax::ExprKind;
using syntax::Stmt;
using syntax::StmtKind;

constexpr Ticks kGlanceTicks = 6;
constexpr Ticks kPlainTicks = 60;
constexpr runtime::Work kMostWork = std::chrono::milliseconds(100);
constexpr double kFrameCycles = machine::kCyclesPerSecond / 30.0;

bool may_end_frame(const Expr& e) {
  if (e.kind == ExprKind::String) {
    const std::vector<TextCommand> commands = parse_text(e.text);
    return std::any_of(commands.begin(), commands.end(), [](const TextCommand& command) {
      return command.op == TextOp::Wait || command.op == TextOp::Delay;
    });
  }
  constexpr std::array kNames = {"flip", "holdframe", "_draw", "_update", "_update60", "_mainloop"};
  return e.kind == ExprKind::Name && std::count(kNames.begin(), kNames.end(), e.text) > 0;
}

// Whether it has a callback, or a flip that no `if` holds back.
bool has_sure_flip(const Block& program) {
  std::vector<Span> branches;
  bool found = false;
  const auto note_branch = [&](const Stmt& s) {
    if (s.kind == StmtKind::If) branches.push_back(s.span);
  };
  syntax::walk(program, note_branch, [&](const Expr& e) {
    const auto holds = [&](Span branch) {
      return branch.begin < e.span.begin && e.span.begin < branch.end;
    };
    found |= may_end_frame(e) &&
             (e.text.starts_with('_') || std::none_of(branches.begin(), branches.end(), holds));
  });
  return found;
}

bool is_jumped_back_to(const Block& block, size_t label) {
  bool found = false;
  for (size_t i = label + 1; i < block.size(); ++i) {
    syntax::for_each_stmt(block[i], [&](const Stmt& s) {
      found |= s.kind == StmtKind::Goto && s.label == block[label].label;
    });
  }
  return found;
}

void count_turns(Block& block, const Stmt& count) {
  for (size_t i = block.size(); i-- > 0;) {
    Stmt& s = block[i];
    if (s.kind == StmtKind::While || s.kind == StmtKind::Repeat) {
      s.blocks[0].insert(s.blocks[0].begin(), count);
    } else if (s.kind == StmtKind::Label && is_jumped_back_to(block, i)) {
      block.insert(block.begin() + static_cast<ptrdiff_t>(i) + 1, count);
    }
  }
}

// At the start, or later if its turns are heavier then, as they are after a title.
Trace glance_at(const runtime::Program& driven) {
  const auto from = [&](Ticks time) {
    return record(driven, TurnClock::suited({{}, {.clock_offset = time}, kGlanceTicks, kMostWork}));
  };
  Trace early = from(0);
  Trace late = from(60 * runtime::kTicksPerSecond);
  const bool heavier = !early.samples.empty() && !late.samples.empty() && !late.overruns &&
                       late.samples.back().load > 2 * early.samples.back().load;
  return std::move(heavier ? late : early);
}

}  // namespace

std::string speed_text(double change) {
  const auto percent = std::lround(std::abs(change) * 100);
  return percent == 0 ? "as fast"
                      : fmt::format("{}% {}", percent, change > 0 ? "faster" : "slower");
}

std::optional<TurnClock> TurnClock::of(std::string_view code, const Rom& rom, int most_turns) {
  if (has_sure_flip(syntax::parse(code))) return {};
  // A flip that only a button or a rare event brings about makes no difference.
  const Trace plain = record(runtime::Program(code, rom), {{}, {}, kPlainTicks, kMostWork});
  const auto flipped = [](const Sample& sample) { return sample.load > 0; };
  if (!plain.overruns || std::any_of(plain.samples.begin(), plain.samples.end(), flipped))
    return {};

  // A few turns show what one costs, and a frame's worth of them shows it better.
  TurnClock clock(1);
  for (int round = 0; round < 3; ++round) {
    const double idle = glance_at(clock.drive("::_::goto _", rom)).samples.back().load;
    clock.own_load_ = idle - clock.turns_ * lower::kUsualCycles / kFrameCycles;
    const Trace run = glance_at(clock.drive(code, rom));
    if (run.overruns || run.samples.empty()) return {};
    const double load = run.samples.back().load - clock.own_load_;
    if (round == 2 || run.finished || load <= 0) break;
    clock.turns_ = static_cast<int>(
        std::clamp<double>(clock.turns_ / load, 1, std::min(64 * clock.turns_, most_turns)));
  }
  return clock;
}

runtime::Program TurnClock::drive(std::string_view code, const Rom& rom) const {
  const Stmt count = syntax::parse("__turn()").front();
  Block program = syntax::parse(code);
  count_turns(program, count);
  syntax::walk(
      program,
      [&](Stmt& s) {
        for (Block& inner : s.blocks) count_turns(inner, count);
      },
      [&](Expr& e) { count_turns(e.body, count); });
  return {fmt::format("local __turn do local left,show={0},flip function __turn() left-=1 "
                      "if left<1 then left={0} show() end end end\n{1}",
                      turns_, syntax::print_readable(program)),
          rom};
}

Trial TurnClock::suited(Trial trial) {
  trial.settings.cpu = runtime::Cpu::Unlimited;
  return trial;
}

double TurnClock::speed_change(const Trace& first, const Trace& second) const {
  const auto change = [](double before, double after) {
    return after > 0 ? before / after - 1 : 0;
  };
  if (first.finished)
    return change(static_cast<double>(first.cycles), static_cast<double>(second.cycles));
  // A few frames more or less of set-up go unnoticed.
  constexpr double kLeadIn = 30;
  double before = 0;
  double after = 0;
  double largest = 0;
  const auto note = [&](double found) {
    if (std::abs(found) > std::abs(largest)) largest = found;
  };
  for (Ticks tick = 0; tick < std::min(first.length(), second.length()); ++tick) {
    before += first.samples[tick].load - own_load_;
    after += second.samples[tick].load - own_load_;
    note(change(before + kLeadIn, after + kLeadIn));
  }
  if (before > kLeadIn) note(change(before, after));
  return largest;
}

}  // namespace tcart::trace
