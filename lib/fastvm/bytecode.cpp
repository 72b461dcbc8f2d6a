#include "fastvm/bytecode.h"

#include <algorithm>
#include <array>
#include <utility>

#include "fastvm/events.h"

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

Op branch_op(const lower::Instruction& branch, bool overloads) {
  const auto is_constant = [](lower::Operand in) {
    return in.kind == lower::Operand::Kind::Literal;
  };
  switch (branch.op) {
    case syntax::Op::Equal:
      if (overloads && std::none_of(branch.in.begin(), branch.in.end(), is_constant))
        return branch.sense ? Op::IfAlike : Op::IfUnalike;
      return branch.sense ? Op::IfEqual : Op::IfUnequal;
    case syntax::Op::Less: return branch.sense ? Op::IfLess : Op::IfNotLess;
    case syntax::Op::LessEqual: return branch.sense ? Op::IfAtMost : Op::IfNotAtMost;
    default: return branch.sense ? Op::IfTrue : Op::IfFalse;
  }
}

// Defaults that cost nothing can be filled in.
std::optional<Op> builtin_op(Builtin builtin, size_t count) {
  if (builtin == Builtin::Setmetatable && count == 2) return Op::SetMetatable;
  const Signature& signature = signature_of(builtin);
  const bool pads =
      signature.cost.refund == Refund::None && signature.parameter(count, count + 1).optional;
  if (pads) count = signature.parameters.size();
#define TCART_CASE(name, called, arguments, result) \
  if (builtin == Builtin::called && count == (arguments)) return Op::name;
  TCART_BUILTIN_OPS(TCART_CASE)
#undef TCART_CASE
  return std::nullopt;
}

Op choose_op(const lower::Program& program, const lower::Instruction& source, bool overloads) {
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
    case Opcode::Branch: return branch_op(source, overloads);
    case Opcode::ForPrepare: return Op::ForPrepare;
    case Opcode::ForLoop: return Op::ForLoop;
    case Opcode::Refund: return Op::Refund;
    case Opcode::Call: return source.iterates ? Op::Iterate : Op::Call;
    case Opcode::TailCall: return Op::TailCall;
    case Opcode::Return: return Op::Return;
    default: return lower::ends_segment(source) ? Op::Transfer : Op::Perform;
  }
}

}  // namespace

Bytecode::Bytecode(const lower::Program& program)
    : code(program.code.size()),
      zero(static_cast<Slot>(program.constants.size())),
      one(zero + 1),
      statics(one + 1),
      results(statics + static_cast<Slot>(program.statics)),
      overloads(may_overload(program)) {
  functions.reserve(program.functions.size());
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

  size_t listed = 0;
  for (const lower::Instruction& source : program.code)
    listed += source.in.size() + source.out.size() + 1;
  lists.resize(listed);
  Slot* list = lists.data();

  for (size_t index = 0; index < functions.size(); ++index) {
    Function& function = functions[index];
    code[program.functions[index].begin].is_target = true;
    const auto slot = [&](lower::Operand operand) {
      const std::array<Slot, 4> bases = {function.registers, function.upvalues, statics, 0};
      return bases[static_cast<size_t>(operand.kind)] + static_cast<Slot>(operand.index);
    };
    for (int pc = program.functions[index].begin; pc < program.functions[index].end; ++pc) {
      const lower::Instruction& source = program.code[pc];
      Instruction& made = code[pc];
      made.op = choose_op(program, source, overloads);
      made.source = &source;
      made.list = list;
      made.takes_open = source.takes_open;
      made.input_count = static_cast<uint16_t>(source.in.size() + (source.takes_open ? 1 : 0));
      made.output_count = static_cast<uint8_t>(source.out.size());
      list = std::transform(source.in.begin(), source.in.end(), list, slot);
      if (source.takes_open) *list++ = results;
      list = std::transform(source.out.begin(), source.out.end(), list, slot);
      made.function = &function;
      made.target = &code[source.target];
      code[source.target].is_target = true;
      made.jump_cycles = program.code[source.target].segment_cycles;
      made.ends_segment = lower::ends_segment(source);
      if (made.ends_segment && pc + 1 < program.functions[index].end) {
        made.next_cycles = program.code[pc + 1].segment_cycles;
      }

      std::span<const Slot> operands = made.inputs();
      const auto* builtin = made.op == Op::Call ? program.constant<Builtin>(source.in[0]) : nullptr;
      if (builtin && !source.gives_open && source.out.size() <= 1) {
        const size_t count = operands.size() - 1;
        made.unboxed = builtins::find_unboxed(*builtin, count);
        made.op = builtin_op(*builtin, count).value_or(made.unboxed ? Op::CallUnboxed : Op::Call);
        if (made.op != Op::Call) operands = operands.subspan(1);
      }
      const auto input = [&](size_t n) {
        return n < operands.size() ? operands[n] : made.op == Op::Rnd ? one : zero;
      };
      made.a = source.out.empty() ? results : slot(source.out[0]);
      made.b = source.opcode == Opcode::Pass ? made.a : input(0);
      made.c = input(1);
      made.d = input(2);
    }
  }
  price_all(program);
}

// On that path the first comparison holds, and the second does not.
void Bytecode::price_all(const lower::Program& program) {
  if (!program.all_iterator) return;
  all.iterator = &functions[*program.all_iterator];
  all.cycles = all.iterator->entry_cycles;
  bool holds = true;
  for (const Instruction* at = all.iterator->entry; at->op != Op::Return;) {
    const lower::Instruction& source = *at->source;
    const bool jumps =
        source.opcode == Opcode::Branch && std::exchange(holds, false) == source.sense;
    if (at->op == Op::Refund) all.refund = program.constant<Fix>(source.in[0])->floor();
    all.cycles += jumps ? at->jump_cycles : at->next_cycles;
    at = jumps ? at->target : at + 1;
  }
}

}  // namespace tcart::fastvm
