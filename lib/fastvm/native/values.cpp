#include "fastvm/native/native_code.h"
#ifdef __x86_64__

#include <algorithm>

namespace tcart::fastvm {

std::optional<Value> NativeCode::constant(Slot index) const {
  if (index >= bytecode_.statics) return std::nullopt;
  return interpreter_.slots_[index];
}

std::optional<Fix> NativeCode::constant_number(Slot index) const {
  const Value value = constant(index).value_or(Value{});
  return value.is_number() ? std::optional(value.number()) : std::nullopt;
}

// For an input of the instruction being compiled.
bool NativeCode::is_number(Slot index) const {
  const std::span<const Slot> inputs = at_->inputs();
  const auto place = std::find(inputs.begin(), inputs.end(), index) - inputs.begin();
  const int known = known_numbers_[interpreter_.pc_of(at_)];
  return constant_number(index) || (place < 8 && (known >> place & 1) != 0);
}

void NativeCode::load(const Reg& into, Slot from) {
  if (const std::optional<Value> known = constant(from)) {
    known->is_nil() ? mov(into, r14) : mov(into, known->word());
  } else if (from != in_rax_) {
    mov(into, slot(from));
  } else if (into != rax) {
    mov(into, rax);
  }
  if (into == rax) in_rax_ = kNoSlot;
}

void NativeCode::load_number(const Reg& into, Slot from) {
  load(into, from);
  if (!is_number(from)) cmp(into, r15), jae(slow_path(), T_NEAR);
}

void NativeCode::store(Slot to) {
  mov(slot(to), rax);
  in_rax_ = to;
}

// Leaves the object's address.
void NativeCode::untag(const Reg& value, Type type, const Label& otherwise) {
  rol(value, 16);
  cmp(value.cvt16(), int(type)), jne(otherwise, T_NEAR);
  shr(value, 16);
}

// Sets the flags to "above" for a true value. With the type at the bottom, nil is 1 and false 2.
void NativeCode::test_truth(Slot value) {
  static_assert(int(Type::Nil) == 1 && int(Type::Boolean) == 2);
  load(rcx, value);
  rol(rcx, 16), dec(rcx), cmp(rcx, 1);
}

void NativeCode::access_cell(const Instruction& at) {
  const Cell cell;
  load(rcx, at.b), and_(rcx, r15);
  const Xbyak::Address held = qword[rcx + offset_in(cell, cell.value)];
  if (at.op == Op::SetCell) return load(rdx, at.c), mov(held, rdx);
  mov(rax, held), store(at.a);
}

void NativeCode::set_metatable(const Instruction& at) {
  const Table table;
  load(rdx, at.c), load(rax, at.b);
  mov(rcx, rdx), untag(rcx, Type::Table, slow_path());
  mov(rcx, rax), untag(rcx, Type::Table, slow_path());
  const Xbyak::Address metatable = qword[rcx + offset_in(table, table.metatable)];
  cmp(metatable, r14), jne(slow_path(), T_NEAR);
  mov(metatable, rdx), store(at.a);
}

// From the table at rax and the key in rcx, leaves in rdi where the value is: in the array, or in
// the node of a constant name.
void NativeCode::find_key(const Instruction& at, const Label& absent) {
  const Table table;
  const builtins::Node node;
  if (at.op == Op::GetIndex || at.op == Op::SetIndex) {
    mov(rdx, rcx), ror(rdx, 16), dec(rdx);  // As array_position().
    mov(esi, dword[rax + offset_in(table, table.layout.sizes.array)]);
    cmp(rdx, rsi), jae(absent, T_NEAR);
    mov(rdi, qword[rax + offset_in(table, table.items)]);
    lea(rdi, ptr[rdi + rdx * sizeof(Value)]);
    return;
  }
  static_assert(sizeof node == 3 * sizeof(Value));
  const size_t value = offset_in(node, node.value);
  Label look, found;
  mov(edx, dword[rax + offset_in(table, table.layout.sizes.nodes)]);
  mov(rsi, qword[rax + offset_in(table, table.layout.nodes)]);
  sub(edx, 1), jb(absent, T_NEAR);
  and_(edx, as_string(interpreter_.slots_[at.c])->hash);
  L(look);
  lea(rdi, ptr[rdx + rdx * 2]), lea(rdi, ptr[rsi + rdi * sizeof(Value) + value]);
  cmp(rcx, qword[rdi - value]), je(found);
  mov(edx, dword[rdi + (offset_in(node, node.next) - value)]), test(edx, edx), jns(look);
  jmp(absent, T_NEAR);
  L(found);
}

void NativeCode::access_table(const Instruction& at) {
  const Label& slow = slow_path();
  load(rcx, at.c);
  load(rax, at.b);
  untag(rax, Type::Table, slow);
  if (at.op == Op::SetIndex || at.op == Op::SetField) {
    ColdPath& search = cold([this, &slow] {
      mov(rdi, address_of(&interpreter_)), mov(rsi, rax), mov(rdx, rcx);
      call_address(address_of(find_place));
      mov(rdi, rax), test(rax, rax), jz(slow, T_NEAR);
    });
    find_key(at, search.start);
    if (bytecode_.overloads) cmp(qword[rdi], r14), je(search.start, T_NEAR);
    L(search.back);
    return load(rdx, at.d), mov(qword[rdi], rdx);
  }
  const bool inherits = interpreter_.program_.uses_metatables;
  ColdPath& search = cold([this, &slow, is_nil = !inherits && at.op == Op::GetField] {
    if (is_nil) return mov(rax, r14);
    mov(rdi, address_of(&interpreter_)), mov(rsi, rax), mov(rdx, rcx);
    call_address(address_of(look_up));
    mov(rdx, kUndecided.word()), cmp(rax, rdx), je(slow, T_NEAR);
  });
  find_key(at, search.start);
  if (inherits) cmp(qword[rdi], r14), je(search.start, T_NEAR);
  mov(rax, qword[rdi]);
  L(search.back);
  store(at.a);
}

}  // namespace tcart::fastvm

#endif
