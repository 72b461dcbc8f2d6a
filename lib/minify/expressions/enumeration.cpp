#include "minify/expressions/enumeration.h"

#include <algorithm>
#include <array>
#include <bit>
#include <unordered_map>

#include "analysis/tree/build.h"
#include "minify/printer/printer.h"
#include "minify/rules/arithmetic.h"
#include "syntax/operators.h"

namespace tcart::minify {
namespace {

// Formulas that agree in this many samples are taken to behave alike.
constexpr size_t kKeptSamples = 8;
constexpr size_t kMostKept = 3000;
constexpr int kBrackets = 2;
// With no more bits to get right than this, some formula is likely to do so by chance.
constexpr int kLuckyBits = 28;
constexpr int64_t kLuckyTries = 1'200'000;
constexpr int64_t kUsualTries = 40'000;

struct Formula {
  std::array<Fix, kKeptSamples> values{};
  Node head = {};  // A Variable or Number, or else an operator or a Builtin with these operands.
  const Formula* left = nullptr;
  const Formula* right = nullptr;
  int precedence = Puzzle::kAtom;
  bool has_effect = false;

  Tree tree() const {
    if (left == nullptr) return branch(head, {});
    if (head.kind == Kind::Builtin) return call(static_cast<Builtin>(head.value), left->tree());
    return branch(head, right == nullptr ? left->tree() : left->tree() + right->tree());
  }
};

Fix apply_unary(const Node& head, Fix value) {
  if (head.kind == Kind::Unary) return head.op == Op::Negate ? -value : bit_not(value);
  const auto maths = static_cast<Builtin>(head.value);
  return maths == Builtin::Abs   ? abs(value)
         : maths == Builtin::Sgn ? sgn(value)
         : maths == Builtin::Max ? std::max(value, 0_fx)
                                 : std::min(value, 0_fx);
}

class Enumerator {
 public:
  explicit Enumerator(const Puzzle& puzzle)
      : puzzle_(puzzle),
        count_(puzzle.wanted.size()),
        longest_(puzzle.longest),
        run_(puzzle.bits & ~(puzzle.bits + (puzzle.bits & -puzzle.bits))),
        kept_(puzzle.longest + 1),
        numbers_(puzzle.longest + 1) {
    for (const Puzzle::Part& part : puzzle.parts) needs_effect_ |= part.has_effect;
    for (size_t i = 0; i < kKeptSamples; ++i) first_wanted_[i] = puzzle.wanted[i % count_];
    const auto bits = (puzzle.is_test ? 1 : std::popcount(puzzle.bits)) * static_cast<int>(count_);
    lucky_ = bits <= kLuckyBits && !puzzle.is_test;
    most_tries_ = lucky_ ? kLuckyTries : kUsualTries;
  }

  Solution run() {
    add_numbers();
    for (int length = 1; length <= longest_; ++length) {
      add_parts(length);
      add_unary(length);
      using enum Op;
      add_binary<Modulo>(length);
      add_binary<FloorDivide>(length);
      add_binary<Multiply>(length);
      add_binary<Divide>(length);
      add_binary<BitAnd>(length);
      add_binary<BitXor>(length);
      add_binary<BitOr>(length);
      add_binary<Subtract>(length);
      add_binary<Add>(length);
      add_binary<ShiftRight>(length);
      add_binary<ShiftLeft>(length);
      add_binary<Power>(length);
    }
    return std::move(solution_);
  }

 private:
  void add_number(Node head, int length) {
    if (length > longest_) return;
    Formula& formula = numbers_[length].emplace_back(Formula{.head = head});
    formula.values.fill({head.value});
    if (head.form == 0 && head.value < 0) formula.precedence = syntax::precedence(Op::Negate);
  }

  void add_numbers() {
    const auto add = [&](Fix value) {
      add_number({.kind = Kind::Number, .value = value.bits}, number_length(value));
    };
    for (int whole = lucky_ ? -99 : -9; whole <= (lucky_ ? 999 : 99); ++whole) {
      if (whole != 0) add(Fix::from_int(whole));
    }
    for (int hundredth = 1; hundredth < 100; ++hundredth) {
      if (lucky_ || hundredth % 10 == 0) add({(hundredth << kFractionBits) / 100});
    }
    for (size_t i = 0; i < kGlyphConstants.size(); ++i) {
      const GlyphConstant constant = kGlyphConstants[i];
      // But for the half, they are of use only as so many random bits.
      if ((puzzle_.glyphs >> i & 1) != 0 && !constant.value.is_whole() && (lucky_ || i == 0))
        add_number({.kind = Kind::Number, .form = constant.glyph, .value = constant.value.bits}, 1);
    }
  }

  void add_parts(int length) {
    for (size_t place = 0; place < puzzle_.parts.size(); ++place) {
      const Puzzle::Part& part = puzzle_.parts[place];
      if (part.length != length) continue;
      Formula formula{.head = {.kind = Kind::Variable, .value = static_cast<int32_t>(place)},
                      .precedence = part.precedence,
                      .has_effect = part.has_effect};
      for (size_t i = 0; i < kKeptSamples; ++i) formula.values[i] = {part.samples[i % count_]};
      judge(formula, length);
      const auto is_first = [&](int32_t value) { return value == part.samples[0]; };
      const bool is_fixed = std::all_of(part.samples.begin(), part.samples.end(), is_first);
      (is_fixed && !part.has_effect ? numbers_ : kept_)[length].push_back(formula);
      is_new(formula);
    }
  }

  void add_unary(int length) {
    const auto add = [&](Node head, int own_length, int precedence, int least_inner) {
      for (const bool bracketed : {false, true}) {
        const int inner = length - own_length - (bracketed ? kBrackets : 0);
        if (inner < 1) continue;
        for (const Formula& operand : kept_[inner]) {
          if ((operand.precedence < least_inner) != bracketed || is_spent()) continue;
          Formula formula{{}, head, &operand, nullptr, precedence, operand.has_effect};
          for (size_t i = 0; i < kKeptSamples; ++i)
            formula.values[i] = apply_unary(head, operand.values[i]);
          ++solution_.tries;
          judge(formula, length);
          keep(formula, length);
        }
      }
    };
    const int unary = syntax::precedence(Op::Negate);
    for (const Op op : {Op::Negate, Op::BitNot})
      add({.kind = Kind::Unary, .op = op}, 1, unary, unary);
    for (const Builtin maths : {Builtin::Abs, Builtin::Sgn, Builtin::Max, Builtin::Min}) {
      add({.kind = Kind::Builtin, .value = static_cast<int32_t>(maths)},
          static_cast<int>(signature_of(maths).name.size()) + kBrackets, Puzzle::kAtom, 0);
    }
  }

  template <Op kOp>
  void add_binary(int length) {
    constexpr bool kCommutes = kOp == Op::Add || kOp == Op::Multiply || kOp == Op::BitAnd ||
                               kOp == Op::BitOr || kOp == Op::BitXor;
    const int operands = length - static_cast<int>(syntax::spelling(kOp).size());
    for (int left = 1; left < operands; ++left) {
      const int right = operands - left;
      add_pairs<kOp>(kept_, left, numbers_, right, length);
      if (!kCommutes) add_pairs<kOp>(numbers_, left, kept_, right, length);
      if (kOp != Op::Power) add_pairs<kOp>(kept_, left, kept_, right, length);
    }
  }

  // Those that take `length` as an operand, which may be with parentheses.
  static void find_operands(const std::vector<std::vector<Formula>>& levels, int length,
                            int least_precedence, std::vector<const Formula*>& found) {
    found.clear();
    for (const Formula& formula : levels[length]) {
      if (formula.precedence >= least_precedence) found.push_back(&formula);
    }
    if (length <= kBrackets) return;
    for (const Formula& formula : levels[length - kBrackets]) {
      if (formula.precedence < least_precedence) found.push_back(&formula);
    }
  }

  template <Op kOp>
  void add_pairs(const std::vector<std::vector<Formula>>& left_levels, int left_length,
                 const std::vector<std::vector<Formula>>& right_levels, int right_length,
                 int length) {
    if (is_spent() || length > longest_) return;
    const int precedence = syntax::precedence(kOp);
    find_operands(left_levels, left_length, precedence + (kOp == Op::Power ? 1 : 0), lefts_);
    if (lefts_.empty()) return;
    find_operands(right_levels, right_length,
                  std::min(precedence + 1, syntax::precedence(Op::Negate)), rights_);
    // Other powers take long to work out.
    if (kOp == Op::Power) {
      std::erase_if(rights_, [](const Formula* exponent) {
        return std::any_of(exponent->values.begin(), exponent->values.end(),
                           [](Fix value) { return !value.is_whole() || abs(value) > 9_fx; });
      });
    }
    const bool keeps = length < longest_;
    for (const Formula* left : lefts_) {
      if (is_spent()) return;
      solution_.tries += std::ssize(rights_);
      for (const Formula* right : rights_) {
        if (left->has_effect && right->has_effect) continue;
        const auto at = [&](size_t i) {
          return syntax::calculate(kOp, left->values[i], right->values[i]);
        };
        const bool promising = may_fit(at);
        if (!promising && (!keeps || kept_count_ >= kMostKept)) continue;
        Formula formula{{},         {.kind = Kind::Binary, .op = kOp},    left, right,
                        precedence, left->has_effect || right->has_effect};
        for (size_t i = 0; i < kKeptSamples; ++i) formula.values[i] = at(i);
        if (promising) judge(formula, length);
        keep(formula, length);
      }
    }
  }

  bool is_spent() const { return solution_.tries > most_tries_; }

  // Whether nothing as short has behaved like it, and bound as tightly.
  bool is_new(const Formula& formula) {
    uint64_t hash = formula.has_effect ? 1 : 0;
    for (const Fix value : formula.values)
      hash = (hash ^ hash >> 29 ^ value.raw()) * 0x9e3779b97f4a7c15;
    int& tightest = behaviours_[hash];
    return std::exchange(tightest, std::max(tightest, formula.precedence)) < formula.precedence;
  }

  void keep(const Formula& formula, int length) {
    const auto is_first = [&](Fix value) { return value == formula.values[0]; };
    if (kept_count_ >= kMostKept ||
        std::all_of(formula.values.begin(), formula.values.end(), is_first) || !is_new(formula))
      return;
    ++kept_count_;
    kept_[length].push_back(formula);
  }

  uint32_t wanted(size_t sample) const {
    return sample < kKeptSamples ? first_wanted_[sample] : puzzle_.wanted[sample];
  }

  // A quick look at whether adding a number, or comparing with one, could make it right.
  template <class At>
  bool may_fit(At at) const {
    if (puzzle_.is_test) {
      // The samples are true and false in turn, as far as there are both.
      const bool rises = at(0) < at(1);
      for (size_t i = 0; i + 1 < kKeptSamples; ++i) {
        if (wanted(i) != wanted(i + 1) &&
            (at(i) == at(i + 1) || (at(i) < at(i + 1)) != (rises == (wanted(i) == wanted(0)))))
          return false;
      }
      return true;
    }
    const uint32_t first = at(0).raw() & run_;
    const auto moves_alike = [&](size_t i) {
      const uint32_t moved = (at(i).raw() & run_) - first;
      return (((wanted(0) + moved) ^ wanted(i)) & run_) == 0;
    };
    return moves_alike(1) && moves_alike(2);
  }

  Fix value_at(const Formula& formula, size_t sample) const {
    if (sample < kKeptSamples || formula.head.kind == Kind::Number)
      return formula.values[sample % kKeptSamples];
    if (formula.left == nullptr) return {puzzle_.parts[formula.head.value].samples[sample]};
    const Fix left = value_at(*formula.left, sample);
    return formula.right == nullptr
               ? apply_unary(formula.head, left)
               : syntax::calculate(formula.head.op, left, value_at(*formula.right, sample));
  }

  // The last step is solved for, and not searched.
  void judge(const Formula& formula, int length) {
    if (formula.has_effect != needs_effect_) return;
    puzzle_.is_test ? judge_test(formula, length) : judge_sum(formula, length);
  }

  void judge_sum(const Formula& formula, int length) {
    const uint32_t bits = puzzle_.bits;
    const uint32_t low = ~0U << std::countr_zero(bits);
    const uint32_t high = ~(~0U >> std::countl_zero(bits));
    const uint32_t offset = (wanted(0) - (formula.values[0].raw() & low)) & ~high;
    const bool exact = ((wanted(0) ^ formula.values[0].raw()) & bits) == 0;
    for (size_t i = 1; i < count_; ++i) {
      if ((((value_at(formula, i).raw() + (exact ? 0 : offset)) ^ wanted(i)) & bits) != 0) return;
    }
    if (exact) return offer(formula, length, Op::None, {});
    offer(formula, length, Op::Add, Fix::from_bits(offset));
    offer(formula, length, Op::Subtract, -Fix::from_bits(offset | high));
  }

  void judge_test(const Formula& formula, int length) {
    std::array<int64_t, 2> least = {INT64_MAX, INT64_MAX};
    std::array<int64_t, 2> most = {INT64_MIN, INT64_MIN};
    for (size_t i = 0; i < count_; ++i) {
      const int64_t value = value_at(formula, i).bits;
      least[wanted(i)] = std::min(least[wanted(i)], value);
      most[wanted(i)] = std::max(most[wanted(i)], value);
      if (most[1] >= least[0] && most[0] >= least[1]) return;
    }
    if (most[1] < least[0])
      return offer(formula, length, Op::Less, shortest_between(most[1] + 1, least[0]));
    offer(formula, length, Op::Greater, shortest_between(most[0], least[1] - 1));
  }

  void offer(const Formula& formula, int length, Op op, Fix operand) {
    const int precedence = op == Op::None ? formula.precedence : syntax::precedence(op);
    if (op != Op::None) length += 1 + number_length(operand);
    if (formula.precedence < precedence) length += kBrackets;
    if (precedence < puzzle_.precedence) length += kBrackets;
    if (length > longest_) return;
    longest_ = length - 1;
    solution_.formula =
        op == Op::None ? formula.tree() : binary(op, formula.tree(), number(operand));
  }

  const Puzzle& puzzle_;
  size_t count_;  // Of samples.
  int longest_;   // That would be better than what has been found.
  uint32_t run_;  // The lowest run of bits that matter, within which a sum can be foreseen.
  std::array<uint32_t, kKeptSamples> first_wanted_{};
  bool needs_effect_ = false;
  bool lucky_ = false;
  int64_t most_tries_ = 0;
  // By length. A level is complete before anything points into it.
  std::vector<std::vector<Formula>> kept_, numbers_;
  size_t kept_count_ = 0;
  std::unordered_map<uint64_t, int> behaviours_;
  std::vector<const Formula*> lefts_, rights_;
  Solution solution_;
};

}  // namespace

Solution solve(const Puzzle& puzzle) { return Enumerator(puzzle).run(); }

const Tree& Solver::formula_for(const Puzzle& puzzle, int64_t& tries) {
  std::unique_lock lock(shared_->mutex);
  Entry& entry = shared_->entries[puzzle];
  lock.unlock();
  std::call_once(entry.solved, [&] { entry.solution = solve(puzzle); });
  if (asked_.insert(&entry).second) tries += entry.solution.tries;
  return entry.solution.formula;
}

}  // namespace tcart::minify
