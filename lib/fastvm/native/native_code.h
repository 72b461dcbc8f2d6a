#pragma once
#ifdef __x86_64__

#include <xbyak/xbyak.h>

#include <deque>
#include <exception>
#include <functional>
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
// rbx is the slots, r12 the fuel, r13 the machine, r14 nil and r15 the mask of a payload, which
// is above every number and below all else. ebp is zero while the draw state is the usual one: see
// inspect_draw_state(). On entering an instruction, rax may hold the result of the one before.
class NativeCode : Xbyak::CodeGenerator {
 public:
  // Runs the rest of the cart from a segment that has been paid for. False, with nothing run, if
  // the code is huge or the system will not execute written memory.
  static bool try_to_run(Interpreter& interpreter, const Instruction& start);

 private:
  using Label = Xbyak::Label;
  using Reg = Xbyak::Reg64;
  using Type = builtins::Type;

  // A rare path, which is placed after all the common ones.
  struct ColdPath {
    std::function<void()> emit;
    bool comes_back = true;
    Label start = {};
    Label back = {};
  };

  // Where to go on, or null to leave, and what rax must hold there. It comes back in rax and rdx.
  struct Continuation {
    const void* address = nullptr;
    uint64_t last_result = 0;
  };
  using Helper = Continuation (*)(NativeCode&, const Instruction& at) noexcept;

  explicit NativeCode(Interpreter& interpreter);

  // helpers.cpp: all the passages between C++ and the code. Exceptions cannot cross it.
  void run(const Instruction& start);
  void emit_gateways();
  void emit_gateway(Label& label, Helper helper);
  enum class Returns { Word, Pair };
  void call_address(uintptr_t function, Returns returns = Returns::Word);
  void call_gateway(const Label& gateway, const Instruction& at);
  Continuation continuation(const Instruction* next) const;
  template <class Action>
  Continuation guard(Action action) noexcept;
  static Continuation perform(NativeCode& self, const Instruction& at) noexcept;
  static Continuation transfer(NativeCode& self, const Instruction& at) noexcept;
  static Continuation refuel(NativeCode& self, const Instruction& at) noexcept;
  static Continuation call_builtin(NativeCode& self, const Instruction& at) noexcept;
  static Continuation overflow(NativeCode& self, const Instruction& at) noexcept;
  static Value look_up(const Interpreter&, const Table&, Value key) noexcept;
  static Value* find_place(const Interpreter&, const Table&, Value key) noexcept;
  static Value measure(const Interpreter&, Value container) noexcept;
  static bool start_loop(Value* state, Fix start, Fix limit, Fix step) noexcept;
  static bool take_turn(Interpreter&, const Instruction& at) noexcept;
  void compute(const Instruction& at, bool checked);

  // native_code.cpp: the frame of it, and the flow of control.
  void compile();
  void instruction(const Instruction& at);
  ColdPath& cold(std::function<void()> emit, bool comes_back = true);
  const Label& slow_path();
  const Label& transfer_path();
  void hand_over(const Instruction& at);
  void pay(const Instruction& destination);
  void go_to(const Instruction& destination);
  void branch(const Instruction& at);
  void prepare_loop(const Instruction& at);
  void continue_loop(const Instruction& at);

  // calls.cpp
  void prologue(Function& function);
  void set_aside(Function& function);
  void restore(Function& function);
  void copy_slots(const Function& function, bool to_stack);
  void leave_function(Function& function);
  void pass_arguments(const Instruction& at);
  void call_function(const Instruction& at);
  void iterate(const Instruction& at);
  void call_known(const Instruction& at, Function& callee);
  void call_unknown(const Instruction& at, const Label& otherwise);
  void call_unboxed(const Instruction& at);
  void land(const Instruction& at);
  void return_values(const Instruction& at);

  // values.cpp: operands and tables.
  Xbyak::Address slot(Slot index) const { return qword[rbx + index * sizeof(Value)]; }
  Xbyak::Address number_in(Slot index) const { return dword[rbx + index * sizeof(Value)]; }
  template <class Member>
  Xbyak::Address in_machine(const Xbyak::AddressFrame& size, const Member& member) const {
    return size[r13 + offset_in(machine_, member)];
  }
  std::optional<Value> constant(Slot index) const;
  std::optional<Fix> constant_number(Slot index) const;
  bool is_number(Slot index) const;
  void load(const Reg& into, Slot from);
  void load_number(const Reg& into, Slot from);
  void store(Slot to);
  void untag(const Reg& value, Type type, const Label& otherwise);
  void test_truth(Slot value);
  void access_cell(const Instruction& at);
  void access_table(const Instruction& at);
  void set_metatable(const Instruction& at);
  void find_key(const Instruction& at, const Label& absent);

  // numbers.cpp: the hottest operations on numbers, which are worth doing without a call.
  void numeric(const Instruction& at);
  bool is_overwritten(const Instruction& at) const;
  const Label& general_path();
  bool inline_numeric(const Instruction& at);
  template <class Emit>
  void combine(Slot b, Slot c, bool commutes, Emit emit);
  void load_both(const Instruction& at);
  void multiply(const Instruction& at);
  void divide(const Instruction& at);
  void divide_by(uint32_t divisor);
  void modulo(const Instruction& at);
  bool shift(const Instruction& at);
  void random(const Instruction& at);
  void charge(int cycles);
  void refund(int cycles);

  // memory.cpp: the same for the machine's memory.
  Xbyak::Address ram(const Xbyak::AddressFrame& size, int where) const;
  Xbyak::Address ram(const Xbyak::AddressFrame& size, int where, const Reg& index) const;
  void inspect_draw_state();
  void require_usual_state();
  void locate_pixel(bool with_camera, const Label& outside);
  void plot(const Instruction& at);
  void read_pixel(const Instruction& at);
  void peek(const Instruction& at);
  void poke(const Instruction& at);

  static constexpr Slot kNoSlot = ~Slot{0};

  Interpreter& interpreter_;
  const machine::Machine& machine_;
  Bytecode& bytecode_;
  std::vector<uint8_t> known_numbers_;
  std::vector<Label> labels_;
  std::vector<Label> restorers_;            // For each function.
  std::vector<Function*> likely_function_;  // For each slot.
  std::deque<ColdPath> cold_paths_;
  Label perform_, transfer_, refuel_, call_builtin_, overflow_, exit_;
  std::exception_ptr failure_;

  // The instruction being compiled, and those of its rare paths that it has asked for.
  const Instruction* at_ = nullptr;
  ColdPath *slow_ = nullptr, *transferring_ = nullptr, *general_ = nullptr;
  Slot in_rax_ = kNoSlot;
};

}  // namespace tcart::fastvm

#endif
