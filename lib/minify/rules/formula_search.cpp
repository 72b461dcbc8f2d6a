#include "minify/rules/formula_search.h"

#include <algorithm>
#include <bit>

#include "analysis/tree/build.h"
#include "analysis/value.h"
#include "minify/printer/printer.h"
#include "syntax/operators.h"

namespace tcart::minify {
namespace {

constexpr int kTightest = 100;
constexpr int kParentheses = 2;
// Longer formulas than this are found only by luck.
constexpr int kMostRoom = 11;

struct Move {
  Formula::Step step;
  int length;
  int precedence;

  Fix operator()(Fix value) const {
    return step.number_first ? syntax::calculate(step.op, step.number, value)
                             : syntax::calculate(step.op, value, step.number);
  }
  // What it adds to an operand of that precedence.
  int length_after(int inner) const {
    const bool right_first = syntax::is_right_associative(step.op);
    return length +
           (inner < precedence + (step.number_first != right_first ? 1 : 0) ? kParentheses : 0);
  }
};

Move move_of(Formula::Step step) {
  return {step, static_cast<int>(syntax::spelling(step.op).size()) + number_length(step.number),
          syntax::precedence(step.op)};
}

// The shortest first.
const std::vector<Move>& all_moves() {
  static const std::vector<Move> all = [] {
    std::vector<Fix> numbers;
    for (int whole = -9; whole <= 99; ++whole) numbers.push_back(Fix::from_int(whole));
    for (int tenth = 1; tenth <= 9; ++tenth) numbers.push_back({(tenth << kFractionBits) / 10});
    std::vector<Move> moves;
    for (const Fix number : numbers) {
      if (number == 0_fx) continue;
      for (const Op op : {Op::Add, Op::Multiply, Op::Divide, Op::FloorDivide, Op::Modulo,
                          Op::BitAnd, Op::BitOr, Op::BitXor})
        moves.push_back(move_of({op, number}));
      for (const Op op : {Op::Subtract, Op::Divide, Op::FloorDivide, Op::Modulo, Op::ShiftRight})
        moves.push_back(move_of({op, number, true}));
      if (number.is_whole() && number > 0_fx && number < 10_fx) {
        moves.push_back(move_of({Op::Subtract, number}));
        moves.push_back(move_of({Op::ShiftLeft, number}));
        moves.push_back(move_of({Op::ShiftLeft, number, true}));
        moves.push_back(move_of({Op::ShiftRight, number}));
      }
    }
    moves.push_back(move_of({Op::Power, 2_fx}));
    std::stable_sort(moves.begin(), moves.end(),
                     [](const Move& a, const Move& b) { return a.length < b.length; });
    return moves;
  }();
  return all;
}

class Hunt {
 public:
  Hunt(std::vector<Sample> samples, uint32_t bits, int room)
      : samples_(std::move(samples)), bits_(bits), room_(room) {
    // Neighbours tend to agree, and so tell wrong formulas apart slowly.
    for (size_t i = 1; i < samples_.size(); i += 2)
      std::swap(samples_[i], samples_[(i * 7 + samples_.size() / 2) % samples_.size()]);
    for (const Sample sample : samples_) inputs_.push_back(sample.input);
  }

  std::vector<Formula> found;
  int64_t tries = 0;

  void run() {
    finish({}, 0, kTightest, [&](size_t i) { return inputs_[i]; });
    for (const Move& first : all_moves()) {
      if (first.length > room_) break;
      finish({&first}, first.length, first.precedence, [&](size_t i) { return first(inputs_[i]); });
    }
    for (const Move& first : all_moves()) {
      if (first.length + all_moves().front().length > room_) break;
      follow(first);
    }
  }

 private:
  void follow(const Move& first) {
    // Two numbers of two digits would be too many to try.
    constexpr int kLongestPair = 5;
    std::vector<Fix> middle = inputs_;
    for (Fix& value : middle) value = first(value);
    tries += std::ssize(middle);
    for (const Move& second : all_moves()) {
      if (first.length + second.length > std::min(room_, kLongestPair)) break;
      const int length = first.length + second.length_after(first.precedence);
      if (length <= room_)
        finish({&first, &second}, length, second.precedence,
               [&](size_t i) { return second(middle[i]); });
    }
  }

  // Adds the number, or subtracts from the number, that makes the first sample right.
  template <class Result>
  void finish(std::initializer_list<const Move*> moves, int length, int precedence, Result result) {
    ++tries;
    const Fix first = result(0);
    const Fix second = result(1);
    for (const bool negated : {false, true}) {
      const auto signed_bits = [negated](Fix value) { return (negated ? -value : value).raw(); };
      const uint32_t offset =
          ((samples_[0].output.raw() & bits_) - (signed_bits(first) & bits_)) & bits_;
      const auto fits = [&](Fix value, size_t i) {
        return (((signed_bits(value) + offset) ^ samples_[i].output.raw()) & bits_) == 0;
      };
      bool all_fit = fits(second, 1) && fits(first, 0);
      for (size_t i = 2; all_fit && i < samples_.size(); ++i) all_fit = fits(result(i), i);
      if (all_fit) keep(moves, length, precedence, offset, negated);
    }
  }

  void keep(std::initializer_list<const Move*> moves, int length, int precedence, uint32_t offset,
            bool negated) {
    Formula formula;
    for (const Move* move : moves) formula.steps.push_back(move->step);
    if (offset != 0 || negated) {
      const Fix up = Fix::from_bits(offset);
      const Fix down = -Fix::from_bits(offset | ~(kAllBits >> std::countl_zero(bits_)));
      const Move last =
          move_of(negated                                   ? Formula::Step{Op::Subtract, up, true}
                  : number_length(down) < number_length(up) ? Formula::Step{Op::Subtract, down}
                                                            : Formula::Step{Op::Add, up});
      length += last.length_after(precedence);
      formula.steps.push_back(last.step);
    }
    constexpr size_t kMostKept = 8;
    if (length < room_) found.clear();
    if (length <= room_ && found.size() < kMostKept) found.push_back(std::move(formula));
    room_ = std::min(room_, length);
  }

  std::vector<Sample> samples_;
  std::vector<Fix> inputs_;
  uint32_t bits_;
  int room_;
};

}  // namespace

Tree Formula::applied_to(Tree subject) const {
  for (const Formula::Step step : steps)
    subject = step.number_first ? binary(step.op, number(step.number), subject)
                                : binary(step.op, subject, number(step.number));
  return subject;
}

const std::vector<Formula>& FormulaSearch::find(const std::vector<Sample>& samples, uint32_t bits,
                                                int room) {
  room = std::min(room - 1, kMostRoom);
  const auto [place, is_new] = known_.try_emplace({samples, bits, room});
  if (!is_new || bits == 0 || samples.size() < 2) return place->second;
  Hunt hunt(samples, bits, room);
  hunt.run();
  tries_ += hunt.tries;
  return place->second = std::move(hunt.found);
}

}  // namespace tcart::minify
