#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// How golden files hold pictures and data. A compression library may choose other bytes from one
// version to the next; this has one right answer, which docs/golden-format.md defines.
namespace tcart::golden {

// Symbols are below 32. The text is letters, digits, '+' and '/'.
std::string lzw_encode(std::span<const uint8_t> symbols);

// Nothing, unless `text` stands for exactly `count` symbols.
std::optional<std::vector<uint8_t>> lzw_decode(std::string_view text, size_t count);

}  // namespace tcart::golden
