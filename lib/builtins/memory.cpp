#include "builtins/memory.h"

#include <algorithm>

#include "builtins/unboxed.h"
#include "builtins/work.h"
#include "machine/memory.h"

namespace tcart::builtins {
namespace {

namespace address = machine::address;
using machine::Machine;

constexpr machine::Cycles kCartDataCycles = 64;
constexpr int kCartDataSlots = 64;

// The second value comes free.
void charge_accesses(Machine& machine, int count) {
  machine.clock.charge(machine::kAccessCycles * std::max(1, count - 1));
}

// `Word` is the unit of memory. Bytes and 16-bit words hold a number's whole part.
template <class Word>
void read_values(Call& call) {
  constexpr int kShift = sizeof(Word) == sizeof(Fix) ? 0 : 16;
  const int start = call.integer(0);
  const int count = call.integer(1);
  if (count <= 0) return;
  charge_accesses(call.machine, count);
  for (int i = 0; i < count; ++i) {
    const uint32_t word = machine::peek_word<Word>(call.machine, start + i * int{sizeof(Word)});
    call.give(Fix::from_bits(word << kShift));
  }
}

template <class Word>
void write_values(Call& call) {
  constexpr int kShift = sizeof(Word) == sizeof(Fix) ? 0 : 16;
  const int start = call.integer(0);
  const int count = std::max(1, call.count - 1);
  charge_accesses(call.machine, count);
  for (int i = 0; i < count; ++i) {
    machine::poke_word(call.machine, start + i * int{sizeof(Word)},
                       Word(call.number(i + 1).raw() >> kShift));
  }
  call.give(0_fx);
}

// reload() and cstore() move the whole ROM unless given a range. A fourth argument names another
// cart, and there is none.
template <class Copy>
void transfer_rom(Call& call, Copy copy, bool other_cart_counts) {
  const bool ranged = call.count >= 3;
  const int length = ranged ? call.integer(2) : int{std::tuple_size_v<Rom>};
  if (call[3].is(Type::String)) return call.give(Value::whole(other_cart_counts ? length : 0));
  copy(call.machine, ranged ? call.integer(0) : 0, ranged ? call.integer(1) : 0, length);
  call.give(Value::whole(length));
}

bool is_cart_data_id(std::string_view id) {
  return !id.empty() && std::all_of(id.begin(), id.end(), [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_' || c == '-';
  });
}

// The address of the slot that the first argument names, if there is such a slot.
std::optional<int> cart_data_slot(const Call& call, const std::string& name) {
  if (!call.machine.cart_data_open) call.fail(name + " called before cartdata()");
  const int slot = call.integer(0);
  if (slot < 0 || slot >= kCartDataSlots) return std::nullopt;
  return address::kCartData + slot * int{sizeof(Fix)};
}

}  // namespace

void peek(Call& call) { read_values<uint8_t>(call); }
void peek2(Call& call) { read_values<uint16_t>(call); }
void peek4(Call& call) { read_values<uint32_t>(call); }
void poke(Call& call) { write_values<uint8_t>(call); }
void poke2(Call& call) { write_values<uint16_t>(call); }
void poke4(Call& call) { write_values<uint32_t>(call); }

void memcpy(Call& call) {
  machine::copy_memory(call.machine, call.integer(0), call.integer(1), call.integer(2));
}

void memset(Call& call) {
  machine::fill_memory(call.machine, call.integer(0), call.integer(1), call.integer(2));
}

void reload(Call& call) { transfer_rom(call, machine::copy_from_rom, false); }

void cstore(Call& call) {
  call.report("cstore");
  transfer_rom(call, machine::copy_to_rom, true);
}

// Nothing was ever saved, so the data starts blank.
void cartdata(Call& call) {
  if (!call[0].is(Type::String) && !call[0].is_number()) return;
  const std::string id = call.shown(0);
  add_limited_work(call.machine.clock, Operation::NumeralByte, id.size());
  if (!is_cart_data_id(id)) {
    call.fail("a cartdata id is made of a-z, 0-9, _ and -");
  }
  call.machine.clock.charge(kCartDataCycles);
  call.report("cartdata");
  call.machine.cart_data_open = true;
  std::fill_n(&call.machine.ram[address::kCartData], kCartDataSlots * sizeof(Fix), 0);
  call.give(Value::boolean(false));
}

void dget(Call& call) {
  const std::optional<int> slot = cart_data_slot(call, "dget");
  call.give(slot ? machine::peek4(call.machine, *slot) : 0_fx);
}

void dset(Call& call) {
  const std::optional<int> slot = cart_data_slot(call, "dset");
  if (slot) machine::poke4(call.machine, *slot, call.number(1));
}

std::span<const UnboxedForm> unboxed_memory() {
  using enum Builtin;
  static constexpr UnboxedForm kForms[] = {
      kUnboxed<Peek2, peek2, 1>, kUnboxed<Peek4, peek4, 1>,   kUnboxed<Poke2, poke2, 2>,
      kUnboxed<Poke4, poke4, 2>, kUnboxed<Memcpy, memcpy, 3>, kUnboxed<Memset, memset, 3>};
  return kForms;
}

}  // namespace tcart::builtins
