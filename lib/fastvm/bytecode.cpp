#include "fastvm/bytecode.h"

#include <array>

namespace tcart::fastvm {
namespace {

using lower::Opcode;

Op operator_op(syntax::Op op) {
  switch (op) {
#define TCART_CASE(name) \
  case syntax::Op::name: return Op::name;
    TCART_ARITHMETIC_OPS(TCART_CASE)
    TCART_UNARY_OPS(TCART_CASE)
    TCART_CASE(Not)
    TCART_CASE(Power)
#undef TCART_CASE
    default: return Op::Length;
  }
}

Op branch_op(const lower::Instruction& branch) {
  switch (branch.op) {
    case syntax::Op::Equal: return branch.sense ? Op::IfEqual : Op::IfUnequal;
    case syntax::Op::Less: return branch.sense ? Op::IfLess : Op::IfNotLess;
    case syntax::Op::LessEqual: return branch.sense ? Op::IfAtMost : Op::IfNotAtMost;
    default: return branch.sense ? Op::IfTrue : Op::IfFalse;
  }
}

std::optional<Op> builtin_op(const lower::Program& program, const lower::Instruction& call) {
  const auto* builtin = program.constant<Builtin>(call.in[0]);
  if (!builtin || call.takes_open || call.gives_open || call.out.size() > 1) return std::nullopt;
#define TCART_CASE(name, called, arguments, result) \
  if (*builtin == Builtin::called && call.in.size() == (arguments) + 1) return Op::name;
  TCART_BUILTIN_OPS(TCART_CASE)
#undef TCART_CASE
  return std::nullopt;
}

Op choose_op(const lower::Program& program, const lower::Instruction& source) {
  const bool has_name = source.in.size() > 1 && program.constant<std::string>(source.in[1]);
  switch (source.opcode) {
    case Opcode::Pass:
    case Opcode::Move: return Op::Move;
    case Opcode::Unary:
    case Opcode::Binary: return operator_op(source.op);
    case Opcode::GetIndex: return has_name ? Op::GetField : Op::GetIndex;
    case Opcode::SetIndex: return has_name ? Op::SetField : Op::SetIndex;
    case Opcode::GetCell: return Op::GetCell;
    case Opcode::SetCell: return Op::SetCell;
    case Opcode::Jump: return Op::Jump;
    case Opcode::Branch: return branch_op(source);
    case Opcode::ForPrepare: return Op::ForPrepare;
    case Opcode::ForLoop: return Op::ForLoop;
    case Opcode::Refund: return Op::Refund;
    case Opcode::Call: return source.takes_open ? Op::Transfer : Op::Call;
    case Opcode::Return:
      return source.takes_open || source.in.size() > 1 ? Op::Transfer : Op::Return;
    default: return lower::ends_segment(source) ? Op::Transfer : Op::Perform;
  }
}

}  // namespace

Bytecode::Bytecode(const lower::Program& program) : code(program.code.size()) {
  const auto statics = static_cast<Slot>(program.constants.size());
  results = statics + static_cast<Slot>(program.statics);
  for (const lower::Function& source : program.functions) {
    const Slot upvalues = results + static_cast<Slot>(source.registers);
    functions.push_back({.entry = &code[source.begin],
                         .entry_cycles = program.code[source.begin].segment_cycles,
                         .registers = results,
                         .upvalues = upvalues,
                         .end = upvalues + static_cast<Slot>(source.upvalues),
                         .parameters = static_cast<uint32_t>(source.parameters),
                         .vararg = source.vararg});
    results = functions.back().end;
  }

  for (size_t index = 0; index < functions.size(); ++index) {
    Function& function = functions[index];
    const auto slot = [&](lower::Operand operand) {
      const std::array<Slot, 4> bases = {function.registers, function.upvalues, statics, 0};
      return bases[static_cast<size_t>(operand.kind)] + static_cast<Slot>(operand.index);
    };
    for (int pc = program.functions[index].begin; pc < program.functions[index].end; ++pc) {
      const lower::Instruction& source = program.code[pc];
      Instruction& made = code[pc];
      made.op = choose_op(program, source);
      made.list = static_cast<uint32_t>(lists.size());
      made.inputs = static_cast<uint16_t>(source.in.size());
      made.outputs = static_cast<uint8_t>(source.out.size());
      for (const lower::Operand operand : source.in) lists.push_back(slot(operand));
      for (const lower::Operand operand : source.out) lists.push_back(slot(operand));
      made.function = &function;
      made.target = &code[source.target];
      made.jump_cycles = program.code[source.target].segment_cycles;
      made.ends_segment = lower::ends_segment(source);
      if (made.ends_segment && pc + 1 < program.functions[index].end) {
        made.next_cycles = program.code[pc + 1].segment_cycles;
      }

      std::span<const lower::Operand> operands = source.in;
      if (const auto op =
              source.opcode == Opcode::Call ? builtin_op(program, source) : std::nullopt) {
        made.op = *op;
        operands = operands.subspan(1);
      }
      made.a = source.out.empty() ? results : slot(source.out[0]);
      const auto input = [&](size_t n) {
        return n < operands.size() ? slot(operands[n]) : results;
      };
      made.b = input(0);
      made.c = input(1);
      made.d = input(2);
    }
  }
  lists.push_back(0);
}

}  // namespace tcart::fastvm
