#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "analysis/facts.h"
#include "machine/addresses.h"
#include "machine/palette.h"

// Statements that always write the same bytes, and the text that does that when it is printed:
// `\^!`, four hex digits of address and then the bytes.
namespace tcart::minify {

using namespace analysis;

using machine::kColours;

// Of an entry in the display palette.
inline constexpr int kShownColourBits = 0x8f;

using Writes = std::map<int, uint8_t>;  // By address.

// What a statement writes, if that is all that it does and it is always the same.
std::optional<Writes> writes_of(Ref statement, const Facts& facts);
std::optional<Writes> writes_of(std::string_view text);

bool is_within(const Writes& writes, int first, int count);
inline bool sets_only_registers(const Writes& writes) {
  return is_within(writes, machine::address::kDrawState,
                   machine::address::kDrawStateEnd - machine::address::kDrawState);
}
// Its x and y, if the writes are to the whole of the camera and nothing else.
std::optional<std::array<Fix, 2>> camera_in(const Writes& writes);
bool is_shown_colour(int address);

// Whether nothing but `statement` reads or writes any of these registers as such.
bool has_to_itself(Ref statement, int first, int count, const Facts& facts);

// One string for all the writes, to be printed at `place`. A gap in a palette is filled with what
// is there anyway.
std::optional<std::string> poke_text(const Writes& writes, Ref place, const Facts& facts);

}  // namespace tcart::minify
