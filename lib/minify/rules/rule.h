#pragma once

#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "analysis/facts.h"
#include "analysis/tree/build.h"
#include "analysis/tree/edit.h"
#include "minify/expressions/enumeration.h"
#include "minify/minify.h"

namespace tcart::minify {

using namespace analysis;

// Collects what a rule proposes at one node. The search decides whether any of it is shorter.
class Proposals {
 public:
  void start(const Facts& facts);
  void clear() { edits_.clear(); }

  // Drops an edit that may not be applied, or would not leave a program.
  void add(Edit edit);
  void add(Ref old, Tree replacement) { add(Edit(old, std::move(replacement))); }
  std::vector<Edit>& edits() { return edits_; }

  // For a rule that searches: the steps that it took, which count as the search's work.
  void spend(int64_t steps) { spent_ += steps; }
  int64_t take_spent() { return std::exchange(spent_, 0); }
  Solver& solver() { return solver_; }

  // Neither occurs in the program, nor in any edit since start() that was reserved.
  VariableId fresh_variable();
  LabelId fresh_label() { return next_label_++; }
  // Makes the ids given out so far stay unique, or lets them be given out again.
  void reserve_ids() { reserved_ = next_variable_; }
  void release_ids() { next_variable_ = reserved_; }

 private:
  const Facts* facts_ = nullptr;
  std::vector<Edit> edits_;
  VariableId next_variable_ = 0;
  VariableId reserved_ = 0;
  LabelId next_label_ = 0;
  int64_t spent_ = 0;
  Solver solver_;
};

namespace trait {
using Set = uint32_t;
// It gives an expression the same value and effects, so it can be applied along with any others.
inline constexpr Set kLocal = 1 << 0;
// Its edits can be applied along with one another.
inline constexpr Set kTogether = 1 << 1;
// It is applied at the start whether or not it shortens, because it makes the program plainer.
inline constexpr Set kTidy = 1 << 2;
// It often pays only after other rules have followed it up.
inline constexpr Set kBold = 1 << 3;
// A change anywhere can give it a chance.
inline constexpr Set kFollowsUp = 1 << 4;
// It hides things from other rules, so it waits for the end.
inline constexpr Set kLate = 1 << 5;
// It would only undo the late rules.
inline constexpr Set kEarly = 1 << 6;
inline constexpr Set kSameCycles = 1 << 7;
// It needs no analysis but the Outline, so it suits an opaque cart.
inline constexpr Set kBlind = 1 << 8;
// It only ever shortens, and annealing gains nothing by trying it.
inline constexpr Set kOneWay = 1 << 9;
// It takes long to check, so it is left out of the quick passes that follow a bold rule.
inline constexpr Set kCostly = 1 << 10;
// A guess that tends to change few pixels, and so is worth offering.
inline constexpr Set kGentle = 1 << 11;
// In each function, the statements from the first that it changes or is proposed at to the last do
// just as they did, but for variables that are dead after them. It adds no effects other than on
// new variables, and relies on neither demanded bits nor draw state. So it can be applied along
// with local and contained edits elsewhere.
inline constexpr Set kContained = 1 << 12;
// It takes longer still, or spoils other chances, so it waits until no other rule applies.
inline constexpr Set kSearches = 1 << 13;
// It needs code that is alike, which other rules would shorten in different ways, so it goes first.
inline constexpr Set kFirst = 1 << 14;
// It holds only while every frame ends in time.
inline constexpr Set kNeedsPace = 1 << 15;
// The tests have a solver check what it proposes, so it may change code that no trial runs.
inline constexpr Set kSolved = 1 << 16;
}  // namespace trait

class KindSet {
 public:
  constexpr KindSet(std::initializer_list<Kind> kinds) {
    for (const Kind kind : kinds) bits_ |= uint32_t{1} << static_cast<int>(kind);
  }
  constexpr bool has(Kind kind) const { return (bits_ >> static_cast<int>(kind) & 1) != 0; }

 private:
  uint32_t bits_ = 0;
};

inline constexpr KindSet kAnyStatement = {Kind::Assign, Kind::Compound, Kind::Local,  Kind::Perform,
                                          Kind::Do,     Kind::While,    Kind::Repeat, Kind::If,
                                          Kind::For,    Kind::ForIn,    Kind::Return, Kind::Break,
                                          Kind::Goto,   Kind::Label};

struct Rule {
  std::string_view name;
  std::string_view summary;
  KindSet anchors;
  // Checks the precondition at a node of one of those kinds, and proposes what it allows.
  void (*propose)(Ref node, const Facts& facts, Proposals& out);
  trait::Set traits = 0;
  Assurance assurance = Assurance::Proved;

  bool has(trait::Set some) const { return (traits & some) != 0; }
};

// A file each.
std::span<const Rule> constant_rules();
std::span<const Rule> spelling_rules();
std::span<const Rule> sum_rules();
std::span<const Rule> product_rules();
std::span<const Rule> operator_rules();
std::span<const Rule> builtin_rules();
std::span<const Rule> condition_rules();
std::span<const Rule> branch_rules();
std::span<const Rule> statement_rules();
std::span<const Rule> variable_rules();
std::span<const Rule> first_value_rules();
std::span<const Rule> sharing_rules();
std::span<const Rule> counter_rules();
std::span<const Rule> function_rules();
std::span<const Rule> callback_rules();
std::span<const Rule> object_rules();
std::span<const Rule> list_rules();
std::span<const Rule> tabulation_rules();
std::span<const Rule> loop_rules();
std::span<const Rule> repetition_rules();
std::span<const Rule> drawing_rules();
std::span<const Rule> chain_rules();
std::span<const Rule> camera_rules();
std::span<const Rule> setting_rules();
std::span<const Rule> palette_rules();
std::span<const Rule> poke_rules();
std::span<const Rule> print_rules();
std::span<const Rule> sound_rules();
std::span<const Rule> frame_rules();
std::span<const Rule> searched_rules();
std::span<const Rule> fixed_list_rules();
std::span<const Rule> range_rules();
std::span<const Rule> order_rules();
std::span<const Rule> scope_rules();
std::span<const Rule> nesting_rules();
std::span<const Rule> blind_inlining_rules();
std::span<const Rule> button_rules();

// In the order in which tidying applies them.
std::vector<const Rule*> all_rules();

// A guess has no precondition that could make it right. One is applied if a whole test shows no
// difference, and is otherwise at most offered as a visible change.
std::span<const Rule> omission_guesses();
std::span<const Rule> number_guesses();
std::span<const Rule> algebra_guesses();
std::span<const Rule> method_guesses();
std::vector<const Rule*> all_guesses();

}  // namespace tcart::minify
