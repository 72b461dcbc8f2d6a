#pragma once

#include <cstdint>
#include <vector>

#include "fastvm/bytecode.h"

namespace tcart::fastvm {

// Type inference: for each instruction, a bit for each of its first inputs that is sure to be a
// number, and so needs no check.
std::vector<uint8_t> infer_numbers(const lower::Program& program, const Bytecode& bytecode);

}  // namespace tcart::fastvm
