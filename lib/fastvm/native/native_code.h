#pragma once
#ifdef __x86_64__

#include <xbyak/xbyak.h>

#include <deque>
#include <exception>
#include <optional>
#include <vector>

#include "fastvm/interpreter.h"

namespace tcart::fastvm {

// How far `member` lies into `object`.
template <class Object, class Member>
size_t offset_in(const Object& object, const Member& member) {
  return reinterpret_cast<const char*>(&member) - reinterpret_cast<const char*>(&object);
}

template <class Target>
uintptr_t address_of(Target* target) {
  return reinterpret_cast<uintptr_t>(target);
}

// The bytecode's quick cases as x86-64 code. All state stays in the interpreter's slots, so any
// instruction can be handed to the interpreter instead.
//
// rbx is the slots, r12 the fuel, r13 the machine, r14 the bytecode and r15 the least value that is
// not a number. rax and rcx take an instruction's operands, and rax its result.
class NativeCode : Xbyak::CodeGenerator {
 public:
  // False, with nothing run, if the code is huge or the system will not execute written memory.
  static bool try_to_run(Interpreter& interpreter);

 private:
  using Helper = const void* (*)(NativeCode&, const Instruction&);
  using Label = Xbyak::Label;
  using Type = builtins::Type;
  using Reg = Xbyak::Reg64;

  // A rare path, which is placed after all the common ones.
  struct Detour {
    enum class Kind { Perform, Transfer, Refuel, Search };

    Kind kind = Kind::Perform;
    const Instruction* at = nullptr;
    const Label* missing = nullptr;  // Where a Search goes if the table lacks the key.
    Label start = {};
    Label back = {};
  };

  explicit NativeCode(Interpreter& interpreter);

  // helpers.cpp: what the code calls. Exceptions cannot pass through it, so null means "leave".
  template <class Action>
  const void* guard(Action action) noexcept;
  static const void* perform(NativeCode& self, const Instruction& at);
  static const void* transfer(NativeCode& self, const Instruction& at);
  static const void* refuel(NativeCode& self, const Instruction& at);
  static const void* call_builtin(NativeCode& self, const builtins::Implementation& builtin,
                                  int count, const Instruction& at);
  void call_numeric(Op op);
  void numeric(const Instruction& at);

  // native_code.cpp: the frame of it, and the flow of control.
  void compile();
  void instruction(const Instruction& at);
  void call_address(uintptr_t function);
  void call_helper(Helper helper, const Instruction& at);
  Detour& detour(Detour::Kind kind, const Instruction& at);
  void place(Detour& rare);
  void pay(const Instruction& destination);
  void go_to(const Instruction& destination);
  void branch(const Instruction& at);
  void loop(const Instruction& at);
  void hand_over(const Instruction& at);

  // calls.cpp
  void call_function(const Instruction& at);
  void call_closure(const Instruction& at, Function& callee);
  void call_builtin_directly(const Instruction& at, const builtins::Implementation& builtin);
  void return_value(const Instruction& at);

  // values.cpp: operands and tables.
  Xbyak::Address slot(Slot index) const { return qword[rbx + index * sizeof(Value)]; }
  template <class Member>
  Xbyak::Address in_machine(const Xbyak::AddressFrame& size, const Member& member) const {
    return size[r13 + offset_in(interpreter_.machine_, member)];
  }
  std::optional<Value> constant(Slot index) const;
  bool is_number(Slot index) const;
  void load(const Reg& into, Slot from);
  void load_number(const Reg& into, Slot from, const Label& otherwise);
  void store(Slot to, bool number);
  void forget();
  void untag(const Reg& value, Type type, const Label& otherwise);
  void test_truth(Slot value);
  void access(const Instruction& at);

  // numbers.cpp: the hottest operations on numbers, which are worth doing without a call.
  bool inline_numeric(const Instruction& at, const Label& otherwise);
  void by_constant(Op op, Fix c);
  void divide_by(uint32_t divisor);
  void divide(const Label& otherwise);
  void random(const Label& otherwise);
  void plot(const Instruction& at, const Label& otherwise);
  void charge(int cycles);
  void refund(int cycles);

  static constexpr Slot kNoSlot = ~Slot{0};

  Interpreter& interpreter_;
  Bytecode& bytecode_;
  std::vector<Label> labels_;
  std::vector<const void*> addresses_;
  std::vector<bool> is_entry_;              // The instruction can be reached by a jump.
  std::vector<Function*> likely_function_;  // For each slot.
  std::deque<Detour> detours_;
  Label trampoline_;
  Label exit_;
  std::exception_ptr failure_;

  // What is known since the last entry: the slot that rax holds, and those that are numbers.
  Slot in_rax_ = kNoSlot;
  std::vector<int> number_since_;
  int stretch_ = 1;
};

}  // namespace tcart::fastvm

#endif
