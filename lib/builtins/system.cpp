#include "builtins/system.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/number_text.h"
#include "builtins/sound.h"
#include "builtins/text.h"
#include "builtins/work.h"

namespace tcart::builtins {
namespace {

constexpr int kFlipCycles = 62;
constexpr int kReturnCycles = 2;
constexpr int kShowCycles = 4;
constexpr int kDeviceCycles = 8;
constexpr int kFirstLocalDate = 90;
constexpr int kFirstUtcDate = 80;
constexpr size_t kDateFields = 6;

void give_text(Call& call, std::string_view text) { call.give(call.heap.new_string(text)); }

// PICO-8 wraps tostr() in Lua, which looks for a __tostring.
void spend_showing(Call& call) {
  constexpr int kTableCycles = 9;
  if (call[0].is(Type::Table)) call.host.spend(kTableCycles);
  call.host.spend("222222221222122222");
  call.machine.clock.charge(kShowCycles);
  call.host.spend(kReturnCycles);
}

// print() and printh() are Lua too, and call tostr().
void spend_printing(Call& call) {
  call.host.spend("212222222222");
  spend_showing(call);
  call.host.spend("21222");
}

// From the year to the second.
std::array<int, kDateFields> date_fields(std::chrono::sys_seconds now) {
  const auto midnight = std::chrono::floor<std::chrono::days>(now);
  const std::chrono::year_month_day day(midnight);
  const auto second = static_cast<int>((now - midnight).count());
  return {int(day.year()), int(unsigned(day.month())), int(unsigned(day.day())),
          second / 3600,   second / 60 % 60,           second % 60};
}

// An address would differ from run to run.
std::string identity(Value value) { return fmt::format("{}: 0x0", type_name(value.type())); }

bool is_object(Value value) { return value.type() >= Type::Table; }

void give_buttons(Call& call, const uint8_t* players) {
  if (call.count == 0) return call.give(Value::whole(players[0] | players[1] << 8));
  call.machine.clock.charge(kDeviceCycles);
  const auto button = static_cast<unsigned>(call.integer(0));
  const auto player = static_cast<unsigned>(call.integer(1));
  call.give(Value::boolean(button < kButtons && player < kPlayers &&
                           (players[player] >> button & 1) != 0));
}

// What a console with no keyboard or files reports.
Value fixed_stat(Call& call, int index) {
  const auto within = [&](int least, int most) { return index >= least && index <= most; };
  if (within(64, 71) || within(100, 101)) return {};
  switch (index) {
    case 0:
    case 99: return 24_fx;
    case 5: return 43_fx;
    case 9: return 1000_fx;  // The rate that the host could reach.
    case 11: return 1_fx;
    case 4:
    case 31:
    case 102:
    case 124: return call.heap.new_string("");
    case 28:
    case 30:
    case 104:
    case 110:
    case 120:
    case 121:
    case 122: return Value::boolean(false);
    default: return 0_fx;
  }
}

}  // namespace

void type(Call& call) {
  if (call.count > 0) give_text(call, type_name(call[0].type()));
}

void tostr(Call& call) {
  constexpr int kHex = 1;
  constexpr int kInteger = 2;
  spend_showing(call);
  const int format = call[1] == Value::boolean(true) ? kHex : call.integer(1) & (kHex | kInteger);
  if (call[0].is(Type::String)) return call.give(call[0]);
  if (is_object(call[0]) && (format & kHex) != 0) return give_text(call, identity(call[0]));
  if (!call[0].is_number() || format == 0) return give_text(call, call.shown(0));
  const Fix number = call[0].number();
  give_text(call, format == kHex       ? to_hex(number)
                  : format == kInteger ? fmt::to_string(number.bits)
                                       : fmt::format("0x{:08x}", number.raw()));
}

void tostring(Call& call) {
  if (call.count == 0) call.fail("tostring() needs a value");
  if (call[0].is(Type::String)) return call.give(call[0]);
  const std::string text = call.shown(0);
  const bool is_placeholder = text == fmt::format("[{}]", type_name(call[0].type()));
  give_text(call, call[0].is_nil()                       ? "nil"
                  : is_object(call[0]) && is_placeholder ? identity(call[0])
                                                         : text);
}

void assert_true(Call& call) {
  if (!call.truth(0)) call.fail(call[1].is_nil() ? "assertion failed" : call.shown(1));
  for (int i = 0; i < call.count; ++i) call.give(call[i]);
}

void printh(Call& call) {
  if (call.count == 0) return call.host.spend(17);
  spend_printing(call);
  const std::string text = call.shown(0);
  add_limited_work(call.machine.clock, Operation::PrintedByte, text.size());
  // A second argument names a file, and carts get none.
  if (call.truth(1)) {
    call.report("printh");
  } else {
    call.host.print_line(text.c_str());
  }
  call.host.spend(kReturnCycles);
}

void wrapped_print(Call& call) {
  if (call.count == 0) return call.host.spend(18);
  spend_printing(call);
  call.machine.clock.charge(-kShowCycles);  // What print() charges includes it.
  print(call);
  call.host.spend(kReturnCycles);
}

void t(Call& call) { call.give(call.machine.clock.time); }

void stat(Call& call) {
  machine::Clock& clock = call.machine.clock;
  const Status& status = call.host.status;
  const int index = call.integer(0);
  for (const int first : {kFirstUtcDate, kFirstLocalDate}) {
    const auto field = static_cast<size_t>(index - first);
    if (field < kDateFields) return call.give(Value::whole(date_fields(status.now)[field]));
  }
  if (const auto value = sound_stat(call.machine, index)) return call.give(*value);
  switch (index) {
    case 1: return call.give(status.share_of_frame(clock.spent() - status.frame_start));
    case 2:
      return call.give(status.share_of_frame(clock.system_cycles - status.frame_system_start));
    case 6: return give_text(call, status.parameter);
    case 7: return call.give(Value::whole(status.fps));
    case 8: return call.give(Value::whole(status.target_fps));
    case 32: return call.give(Value::whole(status.mouse_x));
    case 33: return call.give(Value::whole(status.mouse_y));
    case 34: return call.give(Value::whole(status.mouse_buttons));
    default: return call.give(fixed_stat(call, index));
  }
}

void btn(Call& call) { give_buttons(call, &call.machine.ram[machine::address::kButtons]); }

void btnp(Call& call) { give_buttons(call, call.host.status.presses.data()); }

void flip(Call& call) {
  call.host.spend(kFlipCycles);
  call.host.poll_buttons();
  call.host.flip();
  call.host.spend(kReturnCycles);
}

void yield(Call& call) { call.host.yield(); }

void holdframe(Call& call) { call.host.hold_frame(); }

void set_fps(Call& call) { call.host.set_fps(call.integer(0)); }

void set_mainloop_exists(Call& call) { call.host.set_in_main_loop(call.integer(0) == 2); }

void update_buttons(Call& call) { call.host.advance_time(call.integer(0)); }

void mark_cpu(Call& call) {
  if (call.integer(0) == 0) call.host.mark_update();
}

void update_framerate(Call& call) { call.host.adapt_frame_rate(); }

void run(Call& call) {
  constexpr size_t kLongestParameter = 1024;
  if (call[0].is_number() || call[0].is(Type::String)) {
    std::string text = call.shown(0);
    text.resize(std::min(text.find('\0'), text.size()));
    if (!text.empty() && text.size() <= kLongestParameter) call.host.status.parameter = text;
  }
  call.host.request(Request::Run);
}

// Carts get no files, so the one that is asked for is never there.
void load(Call& call) {
  call.report("load");
  call.give(Value::boolean(false));
  if (!call[0].is(Type::String)) give_text(call, "access denied");
}

// There is one display, and it is the first.
void map_display(Call& call) { call.give(Value::boolean(call.integer(0) == 0)); }

void stop(Call& call) { call.host.request(Request::Stop); }

void extcmd(Call& call) {
  call.host.spend(13);
  const std::string command = call.shown(0);
  call.report("extcmd");
  if (command == "reset") call.host.request(Request::Reset);
  if (command == "pause" || command == "shutdown") call.host.request(Request::Stop);
  call.give({});
}

void menuitem(Call& call) {
  call.host.spend(44);
  call.report("menuitem");
}

void trace(Call& call) {
  give_text(call, (call[0].is(Type::String) ? call.shown(0) + '\n' : "") + "stack traceback:");
}

void do_nothing(Call&) {}

}  // namespace tcart::builtins
