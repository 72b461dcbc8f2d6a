// Rules that put more into one printed string.

#include <fmt/format.h>

#include <memory>

#include "machine/addresses.h"
#include "machine/text.h"
#include "machine/text_cursor.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/main_loop.h"
#include "minify/rules/offsets.h"
#include "semantics/text_commands.h"

namespace tcart::minify {
namespace {

using namespace trait;
using machine::Point;
namespace address = machine::address;

// The codes that move the cursor by this much.
std::optional<std::string> shift_by(int x, int y) {
  constexpr int kNoShift = 16;
  const auto across = text_parameter(x + kNoShift);
  const auto down = text_parameter(y + kNoShift);
  if (!across || !down) return {};
  if (x == 0) return y == 0 ? "" : fmt::format("\4{}", *down);
  return y == 0 ? fmt::format("\3{}", *across) : fmt::format("\5{}{}", *across, *down);
}

// Where the cursor is after a text that starts at `start`.
Point end_of(const std::string& text, Point start) {
  const auto scratch = std::make_unique<machine::Machine>(Rom{});
  machine::set_cursor(*scratch, start);
  machine::print(*scratch, text + '\0', machine::Scrolling::Off, [] {});
  return machine::cursor(*scratch);
}

// Whether all its codes only move the cursor or change the colour, and all are complete.
bool only_moves(std::string_view text) {
  using enum TextOp;
  TextParser parser(text);
  for (TextCommand command = parser.next(); command.begin < text.size(); command = parser.next()) {
    const TextOp op = command.op;
    const bool moves = op == Shift || op == GoHome || op == Jump || op == Newline;
    const bool draws = op == Character && command.value >= TextParser::kFirstPrintable;
    if (command.end > text.size() || !(moves || draws || op == Foreground)) return false;
  }
  return true;
}

bool has_plain_font(const Facts& facts) {
  const Registers& poked = facts.hardware().poked;
  return !poked.has(address::kTextAttributes, 4) && !poked.has(address::kFeatures) &&
         !poked.has(address::kColourMode);
}

// How far one coordinate is from another, if that is always the same whole number.
std::optional<int> distance(Ref from, Ref to, const Facts& facts) {
  const Fix gap = constant_part(to, facts) - constant_part(from, facts);
  const bool alike = same(offset_by(from, -constant_part(from, facts), facts).root(),
                          offset_by(to, -constant_part(to, facts), facts).root());
  if (!alike || !gap.is_whole() || !facts.is_number(from) ||
      may_overflow(Op::Add, facts.value(from), Value::exactly(gap)))
    return {};
  return gap.floor();
}

// The ways to get from the end of `text` to the start of the second call's.
std::vector<std::string> moves_between(const std::string& text, Ref first, Ref second,
                                       const Facts& facts) {
  const auto x = distance(first[2], second[2], facts);
  const auto y = distance(first[3], second[3], facts);
  if (!x || !y) return {};
  const auto left = facts.value(first[2]).constant();
  const auto top = facts.value(first[3]).constant();
  if ((!left || !top) && text.find("\6j") != std::string::npos) return {};
  const Point start = left && top ? Point{left->floor(), top->floor()} : Point{};
  const Point goal = {start.x + *x, start.y + *y};
  std::vector<std::string> ways = {"", "\n", "\6g", "\n\n"};
  constexpr int kJumpUnit = 4;
  const auto column = text_parameter(goal.x / kJumpUnit);
  const auto row = text_parameter(goal.y / kJumpUnit);
  if (left && top && column && row) ways.push_back(fmt::format("\6j{}{}", *column, *row));
  std::vector<std::string> moves;
  for (const std::string& way : ways) {
    const Point reached = end_of(text + way, start);
    if (const auto rest = shift_by(goal.x - reached.x, goal.y - reached.y))
      moves.push_back(way + *rest);
  }
  return moves;
}

void join_prints(Ref node, const Facts& facts, Proposals& out) {
  const Ref next = facts.next(node);
  const std::string* text = printed_text(node, facts);
  const std::string* more = text != nullptr ? printed_text(next, facts) : nullptr;
  if (more == nullptr || node[0].count() < 4 || next[0].count() < 4 || !has_plain_font(facts) ||
      facts.may_follow(facts.hardware().cursor_readers, node) ||
      facts.hardware().peeked.has(address::kCursorHome, 4))
    return;
  // Lines after the first would go back to the wrong margin.
  const std::string_view shown = std::string_view(*more).substr(0, more->find("\0061\6c"));
  if (!only_moves(*text) || !only_moves(shown) || shown.find_first_of("\n\6") != std::string::npos)
    return;
  const Effects arguments = facts.effects(next[0].children());
  if (!facts.effects(node[0].children()).changes_nothing() || !arguments.changes_nothing() ||
      arguments.senses != State::None)
    return;
  std::string colour;
  if (const Ref given = next[0][4];
      given && (!node[0][4] || !same(node[0][4], given) || text->find('\f') != std::string::npos)) {
    const auto constant = facts.value(given).constant();
    const auto digit =
        constant
            ? text_parameter((constant->raw() & facts.demands().colour_bits()) >> kFractionBits)
            : std::nullopt;
    if (!digit) return;
    colour = {'\f', *digit};
  }
  for (const std::string& move : moves_between(*text, node[0], next[0], facts))
    out.add(Edit(node[0][1], leaf(Kind::String, facts.symbols.intern(fmt::format(
                                                    "{}{}{}{}", *text, move, colour, *more))))
                .remove(next));
}

// Text at the cursor can clear the screen itself, while the margin is still where cls() puts it.
void clear_with_text(Ref node, const Facts& facts, Proposals& out) {
  const auto turn = as_turn(node, facts);
  const Ref next = facts.next(node);
  if (!turn || !turn->clears || turn->flips || !turn->poke.empty() || !has_plain_font(facts))
    return;
  const std::string* text = printed_text(next, facts);
  if (text == nullptr || next[0].count() > 3 || !facts.symbols.text(next[0][1].id()).plain ||
      !facts.effects(next[0].children(2)).depends_on_nothing() ||
      facts.parent(node) != facts.root() || !facts.runs_once(node) ||
      facts.hardware().poked.has(address::kClip, address::kCameraX + 4 - address::kClip))
    return;
  for (const Ref earlier : facts.root().children()) {
    if (earlier < node && overlap(facts.effects(earlier).changes, State::Pen) &&
        !as_turn(earlier, facts))
      return;
  }
  const std::string both = fmt::format("\6c{:x}{}", *turn->clears, *text);
  out.add(Edit().remove(node).replace(next[0][1], leaf(Kind::String, facts.symbols.intern(both))));
}

constexpr Rule kPrintRules[] = {
    {"join-prints",
     "move the cursor with control codes in place of printing again",
     {Kind::Perform},
     join_prints,
     kOneWay | kCostly},
    {"print-clear",
     "clear the screen as part of the first text",
     {Kind::Perform},
     clear_with_text,
     kOneWay},
};

}  // namespace

std::span<const Rule> print_rules() { return kPrintRules; }

}  // namespace tcart::minify
