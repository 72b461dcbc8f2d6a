#include "fastvm/native/native_code.h"
#ifdef __x86_64__

#include <bit>

namespace tcart::fastvm {
namespace {

constexpr size_t kFixedBytes = 4096;
constexpr size_t kBytesPerInstruction = 512;
constexpr size_t kBytesPerOperand = 48;
// Several times what PICO-8 has room for. More would take longer to compile than to interpret.
constexpr size_t kMostInstructions = 40'000;

Value* search(const Table* table, uint64_t key) {
  return find_item(Value::object(Type::Table, table), std::bit_cast<Value>(key));
}

machine::Cycles take_back(machine::Machine& machine, Fix cycles) {
  return machine.clock.ration(cycles.floor());
}

}  // namespace

bool NativeCode::try_to_run(Interpreter& interpreter) {
  if (interpreter.bytecode_.code.size() > kMostInstructions) return false;
  NativeCode code(interpreter);
  code.compile();
  if (!code.setProtectModeRE(false)) return false;
  code.getCode<void (*)()>()();
  if (code.failure_) std::rethrow_exception(code.failure_);
  return true;
}

NativeCode::NativeCode(Interpreter& interpreter)
    : CodeGenerator(kFixedBytes + kBytesPerInstruction * interpreter.bytecode_.code.size() +
                        kBytesPerOperand * interpreter.bytecode_.lists.size(),
                    Xbyak::DontSetProtectRWE),
      interpreter_(interpreter),
      bytecode_(interpreter.bytecode_),
      labels_(bytecode_.code.size()),
      addresses_(bytecode_.code.size()),
      is_entry_(bytecode_.code.size()),
      likely_function_(bytecode_.results + 1),
      number_since_(bytecode_.results + 1) {
  for (const Function& function : bytecode_.functions)
    is_entry_[interpreter.pc_of(function.entry)] = true;
  for (const Instruction& at : bytecode_.code) {
    is_entry_[interpreter.pc_of(at.target)] = true;
    const lower::Instruction& source = interpreter.program_.code[interpreter.pc_of(&at)];
    if (source.opcode == lower::Opcode::Closure)
      likely_function_[at.a] = &bytecode_.functions[source.number];
    if (source.opcode == lower::Opcode::Move && !likely_function_[at.a]) {
      likely_function_[at.a] = likely_function_[at.b];
    }
  }
}

void NativeCode::compile() {
  const machine::Machine& machine = interpreter_.machine_;
  const Xbyak::Address fuel = in_machine(qword, machine.clock.fuel);
  for (const Reg& saved : {rbx, r12, r13, r14, r15}) push(saved);
  mov(rbx, address_of(interpreter_.slots_.get()));
  mov(r13, address_of(&machine));
  mov(r14, address_of(bytecode_.code.data()));
  mov(r15, uint64_t{1} << 32);
  mov(r12, fuel);
  go_to(*bytecode_.functions.front().entry);

  // Calls the helper in rax for the instruction in rsi, and keeps rcx.
  Label leave;
  L(trampoline_);
  push(rcx);
  mov(fuel, r12);
  mov(rdi, address_of(this));
  call(rax);
  mov(r12, fuel);
  pop(rcx);
  test(rax, rax);
  jz(leave);
  ret();
  L(leave);
  pop(rax);
  L(exit_);
  for (const Reg& saved : {r15, r14, r13, r12, rbx}) pop(saved);
  ret();

  for (size_t pc = 0; pc < bytecode_.code.size(); ++pc) {
    if (is_entry_[pc]) {
      forget();
      L(labels_[pc]);
    }
    addresses_[pc] = getCurr();
    instruction(bytecode_.code[pc]);
  }
  for (Detour& rare : detours_) place(rare);
}

void NativeCode::call_address(uintptr_t function) {
  mov(rax, function);
  call(rax);
  in_rax_ = kNoSlot;
}

void NativeCode::call_helper(Helper helper, const Instruction& at) {
  lea(rsi, ptr[r14 + interpreter_.pc_of(&at) * sizeof at]);
  mov(rax, address_of(helper));
  call(trampoline_);
  in_rax_ = kNoSlot;
}

NativeCode::Detour& NativeCode::detour(Detour::Kind kind, const Instruction& at) {
  Detour& rare = detours_.emplace_back();
  rare.kind = kind;
  rare.at = &at;
  return rare;
}

void NativeCode::place(Detour& rare) {
  L(rare.start);
  switch (rare.kind) {
    case Detour::Kind::Perform:
      call_helper(perform, *rare.at);
      mov(rax, slot(rare.at->a));
      break;
    case Detour::Kind::Refuel:
      mov(rcx, rax);
      call_helper(refuel, *rare.at);
      mov(rax, rcx);
      break;
    case Detour::Kind::Transfer: return hand_over(*rare.at);
    case Detour::Kind::Search:
      mov(rdi, rax);
      mov(rsi, rcx);
      push(r8), push(r8);
      call_address(address_of(search));
      pop(r8), pop(r8);
      test(rax, rax);
      jz(*rare.missing, T_NEAR);
      break;
  }
  jmp(rare.back, T_NEAR);
}

void NativeCode::hand_over(const Instruction& at) {
  call_helper(transfer, at);
  jmp(rax);
}

void NativeCode::pay(const Instruction& destination) {
  Detour& empty = detour(Detour::Kind::Refuel, destination);
  sub(r12, interpreter_.program_.code[interpreter_.pc_of(&destination)].segment_cycles);
  js(empty.start, T_NEAR);
  L(empty.back);
}

void NativeCode::go_to(const Instruction& destination) {
  const int pc = interpreter_.pc_of(&destination);
  sub(r12, interpreter_.program_.code[pc].segment_cycles);
  jns(labels_[pc], T_NEAR);
  call_helper(refuel, destination);
  jmp(labels_[pc], T_NEAR);
}

void NativeCode::branch(const Instruction& at) {
  Label stay;
  if (at.op == Op::IfTrue || at.op == Op::IfFalse) {
    test_truth(at.b);
    at.op == Op::IfTrue ? jz(stay, T_NEAR) : jnz(stay, T_NEAR);
  } else if (at.op == Op::IfEqual || at.op == Op::IfUnequal) {
    load(rcx, at.b);
    load(rdx, at.c);
    cmp(rcx, rdx);
    at.op == Op::IfEqual ? jne(stay, T_NEAR) : je(stay, T_NEAR);
  } else {
    const Label& slow = detour(Detour::Kind::Transfer, at).start;
    load_number(rcx, at.b, slow);
    load_number(rdx, at.c, slow);
    cmp(ecx, edx);
    switch (at.op) {
      case Op::IfLess: jge(stay, T_NEAR); break;
      case Op::IfNotLess: jl(stay, T_NEAR); break;
      case Op::IfAtMost: jg(stay, T_NEAR); break;
      default: jle(stay, T_NEAR); break;
    }
  }
  go_to(*at.target);
  L(stay);
}

void NativeCode::loop(const Instruction& at) {
  Label done;
  if (at.op == Op::ForPrepare) {
    const Label& slow = detour(Detour::Kind::Transfer, at).start;
    load_number(rsi, at.b, slow);
    load_number(rdx, at.c, slow);
    load_number(rcx, at.d, slow);
    lea(rdi, slot(at.a));
    call_address(address_of(prepare_loop));
    test(al, al);
    jnz(done, T_NEAR);
  } else {
    mov(rax, slot(at.a + 2));
    sub(eax, 1);
    jb(done, T_NEAR);
    mov(slot(at.a + 2), rax);
    mov(rax, slot(at.a));
    mov(rcx, slot(at.a + 1));
    add(eax, ecx);
    mov(slot(at.a), rax);
  }
  go_to(*at.target);
  L(done);
  forget();
}

void NativeCode::instruction(const Instruction& at) {
  const Cell cell;
  const lower::Instruction& source = interpreter_.program_.code[interpreter_.pc_of(&at)];
  switch (at.op) {
    case Op::Move:
      if (at.a == at.b) break;
      load(rax, at.b);
      store(at.a, is_number(at.b));
      break;
    case Op::Not:
      test_truth(at.b);
      mov(rax, Value::boolean(false).word());
      sete(al);
      store(at.a, false);
      break;
    case Op::GetIndex:
    case Op::SetIndex:
    case Op::GetField:
    case Op::SetField: access(at); break;
    case Op::GetCell:
    case Op::SetCell:
      load(rcx, at.b);
      mov(rdx, Value(Type::Cell, 0).word() - offset_in(cell, cell.value));
      sub(rcx, rdx);
      if (at.op == Op::SetCell) {
        load(rdx, at.c);
        mov(qword[rcx], rdx);
      } else {
        mov(rax, qword[rcx]);
        store(at.a, false);
      }
      break;
    case Op::Jump: return go_to(*at.target);
    case Op::IfTrue:
    case Op::IfFalse:
    case Op::IfEqual:
    case Op::IfUnequal:
    case Op::IfLess:
    case Op::IfNotLess:
    case Op::IfAtMost:
    case Op::IfNotAtMost: branch(at); break;
    case Op::ForPrepare:
    case Op::ForLoop: loop(at); break;
    case Op::Refund:
      load(rsi, at.b);
      mov(rdi, r13);
      call_address(address_of(take_back));
      add(r12, rax);
      break;
    case Op::Return: return return_value(at);
    case Op::Call:
    case Op::Transfer:
      if (source.opcode == lower::Opcode::Return) return hand_over(at);
      if (source.opcode != lower::Opcode::Concat) {
        call_function(at);
        break;
      }
      [[fallthrough]];
    case Op::Length:
    case Op::Perform:
      call_helper(perform, at);
      forget();
      break;
    default: numeric(at);
  }
  if (lower::ends_segment(source)) pay((&at)[1]);
}

}  // namespace tcart::fastvm

#endif
