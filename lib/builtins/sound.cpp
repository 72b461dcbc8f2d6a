#include "builtins/sound.h"

#include <algorithm>
#include <vector>

#include "machine/memory.h"

namespace tcart::builtins {
namespace {

constexpr int kSoundCycles = 8;

Value number_or_minus_one(std::optional<int> number) { return Value::whole(number.value_or(-1)); }

}  // namespace

// sfx(index, [channel, offset, length])
void sfx(Call& call) {
  machine::Machine& machine = call.machine;
  machine.clock.charge(kSoundCycles);
  if (call.count == 0) return;
  const auto channel = machine.sequencer.sfx(machine.ram, call.integer(0), call.integer(1),
                                             call.integer(2), call.integer(3));
  if (channel) call.give(Value::whole(*channel));
}

// music([pattern, fade, reserved channels])
void music(Call& call) {
  machine::Machine& machine = call.machine;
  machine.clock.charge(kSoundCycles);
  machine.sequencer.music(machine.ram, call.integer(0), call.integer(1), call.integer(2));
}

// serial(channel, address, length). Of the channels, only sound leads anywhere.
void serial(Call& call) {
  constexpr int kPcmChannel = 0x808;
  machine::Machine& machine = call.machine;
  const Fix length = std::max(call.number(2), Fix{});
  machine.clock.charge(2 * std::max(1, length.floor() / 8));
  if (call.integer(0) == kPcmChannel) {
    std::vector<uint8_t> samples(length.floor());
    int at = call.integer(1);
    for (uint8_t& sample : samples) sample = machine::peek(machine, at++);
    machine.sequencer.queue_pcm(samples);
  }
  call.give(length);
}

std::optional<Value> sound_stat(const machine::Machine& machine, int index) {
  constexpr int kFirst = 46;
  constexpr int kFirstLegacy = 16;  // These lag on PICO-8, by as much as the host's buffer.
  constexpr int kLastLegacy = 26;
  const sound::Sequencer& sequencer = machine.sequencer;
  if (index >= kFirstLegacy && index <= kLastLegacy) index += kFirst - kFirstLegacy;
  const int channel = (index - kFirst) % sound::kChannels;
  switch (index) {
    case 46:
    case 47:
    case 48:
    case 49: return number_or_minus_one(sequencer.sfx_on(channel));
    case 50:
    case 51:
    case 52:
    case 53: return number_or_minus_one(sequencer.note_on(machine.ram, channel));
    case 54: return number_or_minus_one(sequencer.pattern());
    case 55: return number_or_minus_one(sequencer.patterns_played());
    case 56: return number_or_minus_one(sequencer.steps_in_pattern());
    case 57: return Value::boolean(sequencer.pattern().has_value());
    case 108: return Value::whole(sequencer.queued_pcm());
    // How much to keep queued. The web player gives the second a fraction.
    case 109: return Value::whole(256);
    case 111: return Value(Fix::from_bits(0x0100'0100));
    default: return std::nullopt;
  }
}

}  // namespace tcart::builtins
