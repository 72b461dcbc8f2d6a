#pragma once

#include <stdexcept>

#include "builtins/host.h"
#include "lower/program.h"
#include "machine/machine.h"

namespace tcart::fastvm {

// The cart needs something that only the Lua engine has. The message says what.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// On x86-64, unless the system forbids it, the bytecode becomes native code: once the cart has run
// for long enough, from the start, or never.
enum class Execution { Fastest, Native, Bytecode };

// Runs the cart to its end, unless the host halts it. Throws Unsupported, or builtins::Fault for
// any error in the cart: wording and placing that is left to the Lua engine.
void run(const lower::Program& program, machine::Machine& machine, builtins::Host& host,
         Execution execution);

}  // namespace tcart::fastvm
