#include "runtime/buttons.h"

namespace tcart::runtime {
namespace {

constexpr int kDevkit = 0x5f2d;
constexpr int kRepeatDelay = 0x5f5c;
constexpr int kRepeatInterval = 0x5f5d;
constexpr int kMouseOn = 1;
constexpr int kMouseAsButtons = 2;
constexpr int kNeverRepeat = 255;

// The registers count frames at 30 fps, and 0 stands for the default.
Ticks ticks_at(const machine::Machine& machine, int address, int usual) {
  return 2 * (machine.ram[address] == 0 ? usual : machine.ram[address]);
}

}  // namespace

uint16_t Buttons::poll(const Controls& controls, machine::Machine& machine,
                       builtins::Status& status) {
  const bool mouse = (machine.ram[kDevkit] & kMouseOn) != 0;
  status.mouse_x = mouse ? controls.mouse_x : 0;
  status.mouse_y = mouse ? controls.mouse_y : 0;
  status.mouse_buttons = mouse ? controls.mouse_buttons : 0;
  uint16_t down = controls.buttons;
  if ((machine.ram[kDevkit] & kMouseAsButtons) != 0) {
    down |= (status.mouse_buttons & 1) << 5 | (status.mouse_buttons & 2) << 3;
  }
  machine.store(machine::address::kButtons, down);
  return down;
}

void Buttons::update(const Controls& controls, Ticks elapsed, machine::Machine& machine,
                     builtins::Status& status) {
  const uint16_t down = poll(controls, machine, status);
  const Ticks delay = ticks_at(machine, kRepeatDelay, 15);
  const Ticks interval = ticks_at(machine, kRepeatInterval, 4);
  int presses = down & ~down_;
  for (int button = 0; down >> button != 0; ++button) {
    Ticks& wait = until_repeat_[button];
    if (((down & down_) >> button & 1) == 0) {
      wait = delay;
    } else if (machine.ram[kRepeatDelay] != kNeverRepeat && (wait -= elapsed) <= 0) {
      wait = interval;
      presses |= 1 << button;
    }
  }
  down_ = down;
  status.presses = {static_cast<uint8_t>(presses), static_cast<uint8_t>(presses >> 8)};
}

}  // namespace tcart::runtime
