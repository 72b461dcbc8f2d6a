#include "cart/losses.h"

#include <algorithm>
#include <array>
#include <vector>

namespace tcart {
namespace {

struct Region {
  std::string_view name;
  size_t begin, end;
};

constexpr size_t kMusic = 0x3100;
constexpr size_t kSounds = 0x3200;
constexpr std::array<Region, 4> kRegions = {{{"sprites", 0, 0x2000},
                                             {"map", 0x2000, 0x3000},
                                             {"sprite flags", 0x3000, kMusic},
                                             {"sound", kMusic, std::tuple_size_v<Rom>}}};

// A new cart has muted channels and the speeds of its silent sounds, which are nobody's work.
bool is_blank(size_t address, uint8_t byte) {
  constexpr size_t kSoundBytes = 68;
  constexpr size_t kNoteBytes = 64;
  constexpr uint8_t kMuted = 0x40;
  if (byte == 0 || address < kMusic) return byte == 0;
  return address < kSounds ? (byte & kMuted) != 0 : (address - kSounds) % kSoundBytes >= kNoteBytes;
}

}  // namespace

std::string lost_data(const Rom& old, const Rom& replacement) {
  std::vector<std::string_view> lost;
  for (const Region& region : kRegions) {
    size_t at = region.begin;
    while (at < region.end && (old[at] == replacement[at] || is_blank(at, old[at]))) ++at;
    if (at < region.end) lost.push_back(region.name);
  }
  std::string text;
  for (size_t at = 0; at < lost.size(); ++at) {
    text.append(at == 0 ? "" : at + 1 == lost.size() ? " and " : ", ").append(lost[at]);
  }
  return text;
}

}  // namespace tcart
