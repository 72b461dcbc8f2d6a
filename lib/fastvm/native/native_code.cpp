#include "fastvm/native/native_code.h"
#ifdef __x86_64__

#include <utility>

#include "fastvm/inference.h"

namespace tcart::fastvm {
namespace {

// Several times what PICO-8 has room for. More would take longer to compile than to interpret.
constexpr size_t kMostInstructions = 40'000;

// Only the pages that are written take any memory.
size_t room_for(const Bytecode& bytecode) {
  constexpr size_t kFixed = 4096, kPerInstruction = 768, kPerOperand = 64, kPerFunction = 2048;
  const size_t bytes = kFixed + kPerInstruction * bytecode.code.size() +
                       kPerOperand * (bytecode.lists.size() + bytecode.results) +
                       kPerFunction * bytecode.functions.size();
  // On Windows the room is on the heap, where its neighbours must not turn read-only with it.
  constexpr size_t kPage = 4096;
  return (bytes + kPage - 1) / kPage * kPage;
}

}  // namespace

bool NativeCode::try_to_run(Interpreter& interpreter, const Instruction& start) {
  if (interpreter.bytecode_.code.size() > kMostInstructions) return false;
  NativeCode code(interpreter);
  code.compile();
  if (!code.setProtectModeRE(false)) return false;
  interpreter.run_natively_ = [&code](const Instruction& entry) { code.run(entry); };
  code.run(start);
  return true;
}

NativeCode::NativeCode(Interpreter& interpreter)
    : CodeGenerator(room_for(interpreter.bytecode_), Xbyak::DontSetProtectRWE),
      interpreter_(interpreter),
      machine_(interpreter.machine_),
      bytecode_(interpreter.bytecode_),
      known_numbers_(infer_numbers(interpreter.program_, bytecode_)),
      labels_(bytecode_.code.size()),
      restorers_(bytecode_.functions.size()),
      likely_function_(bytecode_.results + 1) {
  for (const Instruction& at : bytecode_.code) {
    if (at.source->opcode == lower::Opcode::Closure)
      likely_function_[at.a] = &bytecode_.functions[at.source->number];
    if (at.source->opcode == lower::Opcode::Move && !likely_function_[at.a])
      likely_function_[at.a] = likely_function_[at.b];
  }
}

void NativeCode::compile() {
  emit_gateways();
  for (size_t pc = 0; pc < bytecode_.code.size(); ++pc) {
    at_ = &bytecode_.code[pc];
    if (at_ == at_->function->entry && !at_->function->vararg) prologue(*at_->function);
    if (at_->is_target) {
      in_rax_ = kNoSlot;
      L(labels_[pc]);
    }
    bytecode_.code[pc].address = getCurr();
    slow_ = transferring_ = general_ = nullptr;
    instruction(*at_);
  }
  at_ = nullptr;
  // One may add others.
  for (size_t i = 0; i < cold_paths_.size(); ++i) {
    ColdPath& path = cold_paths_[i];
    in_rax_ = kNoSlot;
    L(path.start);
    path.emit();
    if (path.comes_back) jmp(path.back, T_NEAR);
  }
}

NativeCode::ColdPath& NativeCode::cold(std::function<void()> emit, bool comes_back) {
  ColdPath& path = cold_paths_.emplace_back();
  path.emit = std::move(emit);
  path.comes_back = comes_back;
  return path;
}

// Leaves the instruction to the interpreter. That must come before any effect.
const Xbyak::Label& NativeCode::slow_path() {
  const lower::Opcode opcode = at_->source->opcode;
  if (opcode == lower::Opcode::Branch || opcode == lower::Opcode::ForPrepare)
    return transfer_path();
  if (!slow_) slow_ = &cold([this, at = at_] { call_gateway(perform_, *at); });
  return slow_->start;
}

// The same, where the interpreter also chooses the next instruction and pays for it.
const Xbyak::Label& NativeCode::transfer_path() {
  if (!transferring_) transferring_ = &cold([this, at = at_] { hand_over(*at); }, false);
  return transferring_->start;
}

void NativeCode::hand_over(const Instruction& at) {
  call_gateway(transfer_, at);
  jmp(rsi);
}

void NativeCode::pay(const Instruction& destination) {
  ColdPath& empty = cold([this, &destination] { call_gateway(refuel_, destination); });
  sub(r12, destination.source->segment_cycles);
  js(empty.start, T_NEAR);
  L(empty.back);
}

void NativeCode::go_to(const Instruction& destination) {
  const Label& label = labels_[interpreter_.pc_of(&destination)];
  sub(r12, destination.source->segment_cycles);
  jns(label, T_NEAR);
  call_gateway(refuel_, destination);
  jmp(rsi);
}

void NativeCode::branch(const Instruction& at) {
  Label stay;
  switch (at.op) {
    case Op::IfTrue: test_truth(at.b), jbe(stay); break;
    case Op::IfFalse: test_truth(at.b), ja(stay); break;
    case Op::IfAlike:
    case Op::IfUnalike:
    case Op::IfEqual:
    case Op::IfUnequal:
      load(rcx, at.b);
      load(rdx, at.c);
      if (at.op == Op::IfAlike || at.op == Op::IfUnalike) {
        Label plain;
        cmp(rcx, rdx), je(plain);
        mov(rsi, rcx), rol(rsi, 16), cmp(si, int(Type::Table)), je(slow_path(), T_NEAR);
        L(plain);
      }
      cmp(rcx, rdx);
      at.source->sense ? jne(stay) : je(stay);
      break;
    default:
      load_number(rcx, at.b);
      if (const std::optional<Fix> limit = constant_number(at.c)) {
        cmp(ecx, limit->raw());
      } else {
        load_number(rdx, at.c), cmp(ecx, edx);
      }
      if (at.source->op == syntax::Op::Less) {
        at.source->sense ? jge(stay) : jl(stay);
      } else {
        at.source->sense ? jg(stay) : jle(stay);
      }
  }
  go_to(*at.target);
  L(stay);
}

void NativeCode::prepare_loop(const Instruction& at) {
  Label enter;
  load_number(rsi, at.b);
  load_number(rdx, at.c);
  load_number(rcx, at.d);
  if (constant_number(at.d) == 1_fx) {
    mov(slot(at.a), rsi), mov(slot(at.a + 1), rcx);
    movsxd(rsi, esi), movsxd(rdx, edx), sub(rdx, rsi), sar(rdx, 16);
    mov(eax, edx), mov(slot(at.a + 2), rax);
    jns(enter);
  } else {
    lea(rdi, slot(at.a));
    call_address(address_of(start_loop));
    test(al, al), jnz(enter);
  }
  go_to(*at.target);
  L(enter);
}

void NativeCode::continue_loop(const Instruction& at) {
  Label done;
  sub(number_in(at.a + 2), 1), jb(done);
  mov(eax, number_in(at.a)), add(eax, number_in(at.a + 1)), mov(slot(at.a), rax);
  go_to(*at.target);
  L(done);
}

void NativeCode::instruction(const Instruction& at) {
  if (at.takes_open && at.op != Op::Perform) {
    mov(rdx, address_of(&interpreter_.call_.result_count));
    cmp(dword[rdx], 1), jne(transfer_path(), T_NEAR);
  }
  switch (at.op) {
    case Op::Move:
      if (at.source->opcode != lower::Opcode::Pass) load(rax, at.b), store(at.a);
      break;
    case Op::Not:
      test_truth(at.b);
      mov(rax, Value::boolean(false).word()), setbe(al);
      store(at.a);
      break;
    case Op::Length:
      load(rsi, at.b), mov(rdi, address_of(&interpreter_));
      call_address(address_of(measure));
      cmp(rax, r15), jae(slow_path(), T_NEAR);
      store(at.a);
      break;
    case Op::GetIndex:
    case Op::SetIndex:
    case Op::GetField:
    case Op::SetField: access_table(at); break;
    case Op::GetCell:
    case Op::SetCell: access_cell(at); break;
    case Op::Jump: return go_to(*at.target);
    case Op::IfTrue:
    case Op::IfFalse:
    case Op::IfEqual:
    case Op::IfUnequal:
    case Op::IfAlike:
    case Op::IfUnalike:
    case Op::IfLess:
    case Op::IfNotLess:
    case Op::IfAtMost:
    case Op::IfNotAtMost: branch(at); break;
    case Op::ForPrepare: prepare_loop(at); break;
    case Op::ForLoop: continue_loop(at); break;
    case Op::Refund:
      if (const std::optional<Fix> cycles = constant_number(at.b)) {
        refund(cycles->floor());
      } else {
        call_gateway(perform_, at);
      }
      break;
    case Op::Return: return return_values(at);
    case Op::SetMetatable: set_metatable(at); break;
    case Op::CallUnboxed: call_unboxed(at); break;
    case Op::Iterate: iterate(at); break;
    case Op::Call:
    case Op::TailCall: call_function(at); break;
    case Op::Transfer:
    case Op::Perform:
      call_gateway(perform_, at);
      in_rax_ = at.a;
      break;
    default: numeric(at);
  }
  if (slow_) L(slow_->back);
  if (in_rax_ != at.a || at.output_count != 1) in_rax_ = kNoSlot;
  if (at.ends_segment) pay((&at)[1]);
}

}  // namespace tcart::fastvm

#endif
