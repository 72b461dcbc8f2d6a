#pragma once

#include <string>
#include <vector>

#include "lower/program.h"

namespace tcart::lower {

enum class Label : int {};

// Builds the code of one function, and keeps count of what PICO-8's compiler would have emitted.
class Emitter {
 public:
  // Adds one of PICO-8's instructions to the cost of our next one.
  void charge(int cycles);
  // Lua merges the loading of nil into neighbouring registers.
  void charge_nil();
  // While this is off, charge() does nothing, though spend() still counts.
  void set_charging(bool charging) { charging_ = charging; }
  void spend(int cycles);
  // How many times anything has been charged.
  int charges() const { return charges_; }

  // Enters a constant in Lua's table for this function. Only the first 256 can be operands.
  // PICO-8 enters a constant again at each use, unless it is the function's very first.
  bool fits_in_operand(int constant);
  bool would_fit_in_operand(int constant) const;
  void reserve_constants(int count) { constants_ = count; }

  Instruction& emit(Instruction instruction);
  void move(Operand to, Operand from);

  Label new_label();
  void place(Label label);
  // Places a label whose jumps are never sent on past a jump that follows it.
  void pin(Label label);
  // A label here, for later jumps to come back to.
  Label mark();
  void jump(Label label, Span span);
  // `instruction` may go to `label`.
  void branch(Instruction instruction, Label label);

  // Registers are a stack.
  Operand new_register();
  int register_mark() const { return free_register_; }
  void release_registers(int mark) { free_register_ = mark; }

  // Appends the code to the program, and fills in where it is.
  void finish(Program& program, Function& function);

 private:
  struct Destination {
    int pc = -1;
    int same_as = -1;
  };

  int resolve(int label);

  std::vector<Instruction> code_;
  std::string steps_;
  std::vector<Destination> labels_;
  std::vector<int> labels_here_;
  int charges_ = 0;
  int constants_ = 0;
  int first_constant_ = -1;
  int free_register_ = 0;
  int registers_ = 0;
  bool charging_ = true;
  bool after_nil_ = false;
};

}  // namespace tcart::lower
