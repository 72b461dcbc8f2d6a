#include "lower/emitter.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "lower/costs.h"

namespace tcart::lower {
namespace {

constexpr int kOperandConstants = 256;

bool has_target(Opcode opcode) {
  using enum Opcode;
  return opcode == Jump || opcode == Branch || opcode == ForPrepare || opcode == ForLoop;
}

}  // namespace

bool ends_segment(const Instruction& instruction) {
  using enum Opcode;
  const Opcode opcode = instruction.opcode;
  const bool cost_varies =
      opcode == Concat || opcode == Refund || instruction.op == syntax::Op::Power;
  return has_target(opcode) || (opcode == Call && !instruction.is_quiet) || opcode == TailCall ||
         opcode == Return || cost_varies;
}

void Emitter::charge(int cycles) {
  if (charging_) spend(cycles);
}

void Emitter::charge_nil() {
  if (!after_nil_) charge(kUsualCycles);
  after_nil_ = true;
}

void Emitter::spend(int cycles) {
  steps_.append(static_cast<size_t>(cycles / kUsualCycles), char{kUsualCycles});
  if (cycles % kUsualCycles != 0) steps_ += char{kCheapCycles};
  after_nil_ = false;
  ++charges_;
}

bool Emitter::fits_in_operand(int constant) {
  if (!charging_ || constant == first_constant_) return true;
  if (constants_ == 0) first_constant_ = constant;
  return ++constants_ <= kOperandConstants;
}

bool Emitter::would_fit_in_operand(int constant) const {
  return !charging_ || constant == first_constant_ || constants_ < kOperandConstants;
}

Instruction& Emitter::emit(Instruction instruction) {
  instruction.steps = std::exchange(steps_, {});
  labels_here_.clear();
  return code_.emplace_back(std::move(instruction));
}

void Emitter::move(Operand to, Operand from) {
  if (to != from) emit({.opcode = Opcode::Move, .out = {to}, .in = {from}, .span = from.span});
}

Label Emitter::new_label() {
  labels_.emplace_back();
  return static_cast<Label>(labels_.size() - 1);
}

void Emitter::place(Label label) {
  if (!steps_.empty()) emit({.span = code_.empty() ? Span{} : code_.back().span});
  labels_[static_cast<int>(label)].pc = static_cast<int>(code_.size());
  labels_here_.push_back(static_cast<int>(label));
  after_nil_ = false;
}

void Emitter::pin(Label label) {
  place(label);
  labels_here_.pop_back();
}

Label Emitter::mark() {
  const Label label = new_label();
  pin(label);
  return label;
}

void Emitter::jump(Label label, Span span) {
  // Lua sends a forward jump that lands on this one straight on, so that it pays for only one.
  const int destination = resolve(static_cast<int>(label));
  if (steps_.empty()) {
    for (const int here : labels_here_) {
      if (here != destination) labels_[here].same_as = destination;
    }
  }
  charge(kUsualCycles);
  branch({.opcode = Opcode::Jump, .span = span}, label);
}

void Emitter::branch(Instruction instruction, Label label) {
  instruction.target = static_cast<int>(label);
  emit(std::move(instruction));
}

Operand Emitter::new_register() {
  registers_ = std::max(registers_, ++free_register_);
  return {Operand::Kind::Register, free_register_ - 1};
}

// The way is shortened for next time, as thousands of jumps may lead from one to the next.
int Emitter::resolve(int label) {
  int last = label;
  while (labels_[last].same_as >= 0) last = labels_[last].same_as;
  while (label != last) label = std::exchange(labels_[label].same_as, last);
  return last;
}

void Emitter::finish(Program& program, Function& function) {
  function.begin = static_cast<int>(program.code.size());
  function.end = function.begin + static_cast<int>(code_.size());
  function.registers = registers_;
  int cycles = 0;
  for (auto instruction = code_.rbegin(); instruction != code_.rend(); ++instruction) {
    if (has_target(instruction->opcode)) {
      instruction->target = function.begin + labels_[resolve(instruction->target)].pc;
    }
    cycles = std::accumulate(instruction->steps.begin(), instruction->steps.end(),
                             ends_segment(*instruction) ? 0 : cycles);
    instruction->segment_cycles = cycles;
  }
  program.code.insert(program.code.end(), std::make_move_iterator(code_.begin()),
                      std::make_move_iterator(code_.end()));
}

}  // namespace tcart::lower
