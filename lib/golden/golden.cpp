#include "golden/golden.h"

#include <fmt/core.h>

#include <algorithm>

#include "golden/lzw.h"

namespace tcart::golden {
namespace {

// Scripts that hold the same controls at every tick get the same text.
std::string input_text(const runtime::InputScript& script) {
  std::string changes;
  runtime::Controls held;
  for (size_t i = 0; i < script.size(); ++i) {
    const runtime::ControlChange& change = script[i];
    const bool superseded = i + 1 < script.size() && script[i + 1].tick == change.tick;
    if (superseded || change.controls == held) continue;
    held = change.controls;
    changes += fmt::format("{} {} {} {} {}\n", change.tick, held.buttons, held.mouse_x,
                           held.mouse_y, held.mouse_buttons);
  }
  return changes.empty() ? "none" : fmt::format("{:016x}", hash(changes));
}

}  // namespace

Conditions conditions_of(const runtime::Settings& settings) {
  const runtime::Date& date = settings.date;
  const uint32_t seed = settings.seed.raw();
  return {fmt::format("0x{:04x}.{:04x}", seed >> 16, seed & 0xffff),
          settings.cpu == runtime::Cpu::Pico8 ? "pico8" : "unlimited",
          fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}", date.year, date.month, date.day,
                      date.hour, date.minute, date.second),
          input_text(settings.input)};
}

std::optional<Ticks> first_difference(const Track& first, const Track& second) {
  const auto [left, right] =
      std::mismatch(first.begin(), first.end(), second.begin(), second.end());
  if (left == first.end() || right == second.end()) return std::nullopt;
  return static_cast<Ticks>(left - first.begin());
}

bool Tracks::is_whole() const {
  return std::all_of(kTrackFields.begin(), kTrackFields.end(), [this](const TrackField& field) {
    return (this->*field.track).size() == pictures.size();
  });
}

std::string pack(const Frame& frame) { return lzw_encode(frame.pixels); }

std::string pack(const Rom& rom) {
  if (rom.is_blank()) return {};
  std::vector<uint8_t> nibbles;
  for (const uint8_t byte : rom) {
    nibbles.push_back(byte & 0xf);
    nibbles.push_back(byte >> 4);
  }
  return lzw_encode(nibbles);
}

std::optional<Frame> unpack_frame(std::string_view packed) {
  const auto pixels = lzw_decode(packed, kScreenPixels);
  if (!pixels) return std::nullopt;
  Frame frame;
  std::copy(pixels->begin(), pixels->end(), frame.pixels.begin());
  return frame;
}

std::optional<Rom> unpack_rom(std::string_view packed) {
  Rom rom{};
  if (packed.empty()) return rom;
  const auto nibbles = lzw_decode(packed, 2 * rom.size());
  if (!nibbles) return std::nullopt;
  for (size_t i = 0; i < rom.size(); ++i) {
    rom[i] = static_cast<uint8_t>((*nibbles)[2 * i] | (*nibbles)[2 * i + 1] << 4);
  }
  return rom;
}

}  // namespace tcart::golden
