#include "fastvm/inference.h"

#include <algorithm>
#include <bitset>
#include <optional>

namespace tcart::fastvm {
namespace {

// A function's variables past this many are never known to be numbers.
constexpr size_t kMostVariables = 256;
// Only a tangle of gotos takes more to settle.
constexpr int kMostPasses = 12;

using Variables = std::bitset<kMostVariables>;

// A forward analysis of each function, on what must be a number along every path.
class NumberInference {
 public:
  NumberInference(const lower::Program& program, const Bytecode& bytecode)
      : program_(program),
        bytecode_(bytecode),
        known_(bytecode.code.size()),
        bits_(bytecode.results + 1),
        unstable_(bytecode.results + 1, true) {}

  // The first round finds the statics that calls can only set to numbers, for the second to use.
  std::vector<uint8_t> run() {
    spoilt_.assign(unstable_.size(), false);
    for (size_t index = 1; index < program_.functions.size(); ++index) analyse(index);
    unstable_ = spoilt_;
    for (size_t index = 0; index < program_.functions.size(); ++index) analyse(index);
    return std::move(known_);
  }

 private:
  bool is_static(Slot slot) const { return slot < bytecode_.functions.front().registers; }

  bool is_number(Slot slot, const Variables& numbers) const {
    if (slot >= bytecode_.statics) return numbers[bits_[slot]];
    return slot >= bytecode_.zero || std::holds_alternative<Fix>(program_.constants[slot]);
  }

  // Bit 0 stands for every variable that has none of its own.
  void number_variables(std::span<const Instruction> code) {
    for (const Slot slot : variables_) bits_[slot] = 0;
    variables_.clear();
    survivors_.set();
    for (const Instruction& at : code) {
      for (const Slot slot : at.outputs()) {
        if (bits_[slot] != 0 || variables_.size() + 1 == kMostVariables) continue;
        variables_.push_back(slot);
        bits_[slot] = static_cast<uint8_t>(variables_.size());
        survivors_[bits_[slot]] = !is_static(slot) || !unstable_[slot];
      }
    }
  }

  const Builtin* builtin_called(const Instruction& at) const {
    return program_.constant<Builtin>(at.source->in[0]);
  }

  bool may_run_code(const Instruction& at, bool on_numbers) const {
    using enum lower::Opcode;
    switch (at.source->opcode) {
      case Call:
      case TailCall: {
        const Builtin* builtin = builtin_called(at);
        if (!builtin) return true;
        const Signature& signature = signature_of(*builtin);
        return overlap(signature.writes, State::Variables) ||
               (bytecode_.overloads && at.op == Op::Call);
      }
      case GetIndex: return program_.uses_metatables;
      case Unary:
      case Binary:
      case Concat:
      case Branch:
      case SetIndex: return bytecode_.overloads && !on_numbers;
      default: return false;
    }
  }

  bool gives_number(const Instruction& at, uint8_t known, bool on_numbers) const {
    using enum lower::Opcode;
    switch (at.source->opcode) {
      case Move: return on_numbers;
      case Unary:
      case Binary: return at.op != Op::Not && (on_numbers || !bytecode_.overloads);
      case ForPrepare:
      case ForLoop: return true;
      case Call: {
        const Builtin* builtin = builtin_called(at);
        if (!builtin || at.output_count != 1) return false;
        if (at.op == Op::Rnd) return at.input_count == 1 || (known & 2) != 0;
        if (at.op == Op::PeekFn) return !at.takes_open;
        return signature_of(*builtin).returns == Returns::Number;
      }
      default: return false;
    }
  }

  void step(const Instruction& at, Variables& numbers) {
    uint8_t known = 0;
    bool on_numbers = true;
    for (size_t i = 0; i < at.input_count; ++i) {
      const bool number = is_number(at.list[i], numbers);
      on_numbers &= number;
      if (number && i < 8) known |= 1U << i;
    }
    known_[&at - bytecode_.code.data()] = known;
    if (may_run_code(at, on_numbers)) numbers &= survivors_;
    const bool number = gives_number(at, known, on_numbers);
    for (const Slot slot : at.outputs()) {
      numbers[bits_[slot]] = number && bits_[slot] != 0;
      if (!number) spoilt_[slot] = true;
    }
  }

  // Says whether the states at the jumps' targets have settled.
  bool pass(std::span<const Instruction> code, std::vector<std::optional<Variables>>& at_targets) {
    using enum lower::Opcode;
    bool settled = true;
    std::optional<Variables> numbers = Variables();
    for (const Instruction& at : code) {
      if (const auto& jumped = at_targets[&at - code.data()])
        numbers = numbers ? *numbers & *jumped : *jumped;
      if (!numbers) continue;
      step(at, *numbers);
      const lower::Opcode opcode = at.source->opcode;
      if (opcode == Jump || opcode == Branch || opcode == ForPrepare || opcode == ForLoop) {
        std::optional<Variables>& there = at_targets[at.target - code.data()];
        const Variables met = there ? *there & *numbers : *numbers;
        settled &= there == met || at.target > &at;
        there = met;
      }
      if (opcode == Jump || opcode == Return) numbers.reset();
    }
    return settled;
  }

  void analyse(size_t index) {
    const lower::Function& function = program_.functions[index];
    const auto code =
        std::span(bytecode_.code).subspan(function.begin, function.end - function.begin);
    number_variables(code);
    std::vector<std::optional<Variables>> at_targets(code.size());
    for (int passes = 0; passes < kMostPasses; ++passes) {
      if (pass(code, at_targets)) return;
    }
    std::fill(at_targets.begin(), at_targets.end(), Variables());
    pass(code, at_targets);
  }

  const lower::Program& program_;
  const Bytecode& bytecode_;
  std::vector<uint8_t> known_;
  std::vector<uint8_t> bits_;  // For each slot, its place among the function's Variables.
  std::vector<Slot> variables_;
  Variables survivors_;         // Those that stay numbers while other code runs.
  std::vector<bool> unstable_;  // For each slot, whether a call may put something else there.
  std::vector<bool> spoilt_;    // The same, as found so far.
};

}  // namespace

std::vector<uint8_t> infer_numbers(const lower::Program& program, const Bytecode& bytecode) {
  return NumberInference(program, bytecode).run();
}

}  // namespace tcart::fastvm
