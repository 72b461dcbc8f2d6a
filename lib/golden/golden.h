#pragma once

#include <array>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "base/rom.h"
#include "golden/hash.h"
#include "runtime/runtime.h"

// What a cart is expected to do. docs/golden-format.md defines the file.
namespace tcart::golden {

using runtime::Ticks;

inline constexpr int kGoldenVersion = 2;
inline constexpr Ticks kMaxGoldenTicks = 36000;
inline constexpr size_t kMaxGoldenBytes = size_t{16} << 20;

// The settings that decide the pictures, as the file spells them.
inline constexpr std::array<std::string_view, 4> kConditionNames = {"seed", "cpu", "date", "input"};
using Conditions = std::array<std::string, kConditionNames.size()>;

Conditions conditions_of(const runtime::Settings& settings);

enum class Digest : uint32_t {};
using Track = std::vector<Digest>;  // One for each tick.

// Among the ticks that both have.
std::optional<Ticks> first_difference(const Track& first, const Track& second);

// The parts of a trace::Sample. Version 1 has only the pictures, and leaves the rest empty.
struct Tracks {
  Track pictures = {};
  Track sound = {};
  Track output = {};
  Track saved = {};

  Ticks length() const { return static_cast<Ticks>(pictures.size()); }
  bool is_whole() const;
  friend bool operator==(const Tracks&, const Tracks&) = default;
};

struct TrackField {
  std::string_view name;
  Track Tracks::*track;
};

inline constexpr std::array<TrackField, 4> kTrackFields = {{{"digests", &Tracks::pictures},
                                                            {"sound", &Tracks::sound},
                                                            {"output", &Tracks::output},
                                                            {"saved", &Tracks::saved}}};

// A check that passes needs no pictures, so they stay packed until they are asked for.
struct KeptPicture {
  Ticks tick = 0;
  std::string packed;

  friend bool operator==(const KeptPicture&, const KeptPicture&) = default;
};

struct Golden {
  Conditions conditions;
  bool default_length = false;           // tcart chose it, to cover the cart's loop.
  std::vector<std::string> faults = {};  // The kinds that the cart is expected to have.
  Tracks tracks = {};                    // Empty if the cart does not run.
  // The cart that was recorded. Running it again gives any expected picture, for a few hundred
  // bytes; the kept pictures are for when tcart itself has come to draw differently.
  std::string code = {};
  std::string packed_rom = {};
  std::vector<KeptPicture> pictures = {};  // In order of time.

  Ticks length() const { return tracks.length(); }
  friend bool operator==(const Golden&, const Golden&) = default;
};

class GoldenError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The file is sound but not for this tcart to read, so it must not be replaced.
class ForeignGoldenError : public GoldenError {
 public:
  using GoldenError::GoldenError;
};

std::string pack(const Frame& frame);
std::string pack(const Rom& rom);  // Empty if every byte is zero.
std::optional<Frame> unpack_frame(std::string_view packed);
std::optional<Rom> unpack_rom(std::string_view packed);

// Whether the text begins as a golden file of any version does.
bool looks_golden(std::string_view text);

std::string format_golden(const Golden& golden);

// Throws GoldenError, whose message completes "the golden file ...".
Golden parse_golden(std::string_view text);

}  // namespace tcart::golden
