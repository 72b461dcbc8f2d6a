#include "analysis/effects.h"
#include "machine/addresses.h"

namespace tcart::analysis {
namespace {

namespace address = machine::address;

constexpr int kRandomStateBytes = 8;

constexpr State without(State all, State some) {
  return static_cast<State>(static_cast<uint16_t>(all) & ~static_cast<uint16_t>(some));
}

int bytes_per_value(Builtin builtin) {
  if (builtin == Builtin::Peek4 || builtin == Builtin::Poke4) return 4;
  return builtin == Builtin::Peek2 || builtin == Builtin::Poke2 ? 2 : 1;
}

bool is_peek(Builtin builtin) { return builtin >= Builtin::Peek && builtin <= Builtin::Peek4; }
bool is_poke(Builtin builtin) { return builtin >= Builtin::Poke && builtin <= Builtin::Poke4; }

bool moves_memory(Builtin builtin) {
  return is_peek(builtin) || is_poke(builtin) || builtin == Builtin::Memcpy ||
         builtin == Builtin::Memset;
}

}  // namespace

void EffectAnalysis::find_loose_actions() {
  loose_actions_ = {};
  bool joins = false;
  bool makes_codes = false;
  for (const Ref part : outline_.root().nodes()) {
    joins |= part.op() == Op::Concat;
    if (part.is(Kind::Call) && values_.calls(part, Builtin::Chr) &&
        values_.value(part).may_be(type::kControlText)) {
      makes_codes = true;
      joins |= part.count() > 2 || part.last().spreads();
    }
    if (!part.is(Kind::String) || outline_.symbols.text(part.id()).plain) continue;
    const std::string& bytes = outline_.symbols.text(part.id()).bytes;
    // A whole argument of print() goes nowhere else.
    if (values_.calls(outline_.parent(part), Builtin::Print)) continue;
    loose_actions_.add(scan_fragment(bytes));
    makes_codes |= bytes.ends_with('\6') || bytes.ends_with("\6-");
  }
  loose_actions_.sounds |= makes_codes;
  if (loose_actions_.pokes || (makes_codes && joins)) loose_actions_ = TextActions::anything();
}

TextActions EffectAnalysis::print_actions(Ref call) const {
  const Value text = values_.listed(call.children(1), 0);
  if (!text.may_be(type::kControlText)) return {};
  if (text.text != Value::kSomeText)
    return scan_control_codes(outline_.symbols.text(text.text).bytes);
  return loose_actions_;
}

Registers EffectAnalysis::registers_touched(Builtin builtin, Ref call, bool written) const {
  Registers touched;
  if (call.is(Kind::Method)) {
    touched.add_all();
    return touched;
  }
  const Ref::Siblings arguments = call.children(call.is(Kind::Unary) ? 0 : 1);
  const auto argument = [&](int place) { return values_.listed(arguments, place).as_argument(); };
  const bool source = builtin == Builtin::Memcpy && !written;
  if (!source && written == is_peek(builtin)) return touched;
  const Value start = argument(source ? 1 : 0);
  int64_t length = Fix{argument(2).most}.floor();
  if (is_peek(builtin))
    length = bytes_per_value(builtin) * std::max(1, Fix{argument(1).most}.floor());
  if (is_poke(builtin)) {
    const bool endless = call.last().spreads() && call.count() > 2;
    length = endless ? address::kEnd : bytes_per_value(builtin) * std::max(1, call.count() - 2);
  }
  if (start.types != 0) {
    touched.add(Fix{start.least}.floor(), Fix{start.most}.floor() + length - 1);
  }
  return touched;
}

// `call` may also be a peek operator.
Effects EffectAnalysis::builtin_effects(Builtin builtin, Ref call) const {
  const Signature& signature = signature_of(builtin);
  Effects own{.senses = signature.reads, .changes = signature.writes};
  if (signature.is_pure()) return own;
  const Value first = values_.listed(call.children(call.is(Kind::Call) ? 1 : 0), 0);
  if (moves_memory(builtin)) {
    const Registers read = registers_touched(builtin, call, false);
    if (!read.has(address::kRandomState, kRandomStateBytes))
      own.senses = without(own.senses, State::Random);
    if (!read.empty()) own.senses = own.senses | State::Input;
    if (!registers_touched(builtin, call, true).has(address::kRandomState, kRandomStateBytes)) {
      own.changes = without(own.changes, State::Random);
    }
  } else if (builtin == Builtin::Print) {
    const TextActions actions = print_actions(call);
    own.senses = State::Drawing;
    own.changes = State::Drawing;
    if (actions.waits) own.changes = own.changes | signature_of(Builtin::Flip).writes;
    if (actions.sounds) own.changes = own.changes | State::World;
    if (actions.registers.has(address::kRandomState, kRandomStateBytes))
      own.changes = own.changes | State::Random;
  } else if (builtin == Builtin::Flip) {
    own.senses = State::Drawing;
  } else if (builtin == Builtin::Stat) {
    own.senses = State::Ram | State::Clock | State::Input | State::World;
    // Reading a key takes it from the queue.
    const Value which = first.as_argument();
    if (which.least < (32_fx).bits && which.most >= (31_fx).bits) own.changes = State::Input;
  }
  // A register can lay the screen over the sprites.
  constexpr State kImages = State::Screen | State::Memory;
  if (overlap(own.senses, kImages)) own.senses = own.senses | kImages;

  const bool by_item = builtin == Builtin::Add || builtin == Builtin::Del ||
                       builtin == Builtin::Deli || builtin == Builtin::All ||
                       builtin == Builtin::Count || builtin == Builtin::Rnd ||
                       builtin == Builtin::Unpack || builtin == Builtin::Ipairs;
  const Sites sites = first.tables == 0 ? 0 : first.tables | values_.inherited();
  const uint64_t tables = by_item || sites == 0 ? (sites | sites >> 32) << 32 : ~0ULL;
  const bool makes =
      builtin == Builtin::Split || builtin == Builtin::Pack || builtin == Builtin::Cocreate;
  if (overlap(own.senses, State::Tables))
    own.table_reads = builtin == Builtin::Costatus ? ~0ULL : tables;
  if (overlap(own.changes, State::Tables) && !makes) own.table_writes = tables;
  own.creates = makes || builtin == Builtin::All;
  own.senses = without(own.senses, State::Tables);
  own.changes = without(own.changes, State::Tables);
  return own;
}

Registers EffectAnalysis::pokes(Ref call) const {
  Registers all;
  if (hides_builtin(call)) all.add_all();
  values_.for_each_target(call, [&](Ref target) {
    if (!target.is(Kind::Builtin)) return;
    const Builtin builtin = target.builtin();
    if (moves_memory(builtin)) all.add(registers_touched(builtin, call, true));
    if (builtin == Builtin::Print) all.add(print_actions(call).registers);
    if ((builtin == Builtin::Reload && call[1]) || builtin == Builtin::Serial) all.add_all();
  });
  return all;
}

void EffectAnalysis::note_hardware(Builtin builtin, Ref call) {
  const bool result_used = !outline_.parent(call).is(Kind::Perform);
  if (moves_memory(builtin)) {
    hardware_.peeked.add(registers_touched(builtin, call, false));
    if (is_peek(builtin) || builtin == Builtin::Memcpy) hardware_.screen_readers.push_back(call);
  } else if (builtin == Builtin::Print) {
    const Ref text = call[1];
    const bool commands_only =
        text.is(Kind::String) && is_commands_only(outline_.symbols.text(text.id()).bytes);
    if (result_used || (call.count() < 4 && !commands_only))
      hardware_.cursor_readers.push_back(call);
  } else if (builtin == Builtin::Pget) {
    hardware_.screen_readers.push_back(call);
  } else if (builtin == Builtin::Stat) {
    const Value which = values_.listed(call.children(1), 0).as_argument();
    const auto may_be = [&](Fix first, Fix last) {
      return which.least < (last + 1_fx).bits && which.most >= first.bits;
    };
    // Memory, the two CPU meters, and the frame rate that the host really reaches.
    if (may_be(0_fx, 2_fx) || may_be(9_fx, 9_fx) || may_be(99_fx, 99_fx))
      hardware_.cycle_reader = call;
  } else if (builtin == Builtin::Serial || (builtin == Builtin::Cstore && call[1])) {
    hardware_.peeked.add_all();
    hardware_.screen_readers.push_back(call);
  } else if (result_used && signature_of(builtin).writes == State::Pen) {
    hardware_.peeked.add_all();
  }
}

}  // namespace tcart::analysis
