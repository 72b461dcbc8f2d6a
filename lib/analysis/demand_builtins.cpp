#include "analysis/demand.h"
#include "machine/addresses.h"

namespace tcart::analysis {
namespace {

namespace address = machine::address;

constexpr uint32_t kLowByte = 0x00ff0000;
constexpr uint32_t kLowNibble = 0x000f0000;
constexpr uint32_t kShownColour = 0x008f0000;
constexpr uint32_t kPatternAndFlags = 0xffffe000;

// The parameter's letter, for the builtins where that depends on how many arguments there are.
char letter_of(Builtin builtin, int place, int count) {
  if (builtin == Builtin::Line && count < 4 && count % 2 == 1 && place == count - 1) return 'c';
  if (builtin == Builtin::Print && count == 2 && place == 1) return 'c';
  return signature_of(builtin).parameter(place);
}

}  // namespace

Demand Demands::of_argument(Builtin builtin, Ref call, int place, Demand result) const {
  const auto number = [](uint32_t bits) { return Demand{bits, Demand::kArgument}; };
  const Hardware& hardware = program_.hardware();
  const int count = call.count() - 1;
  switch (builtin) {
    case Builtin::Flr: return number(result.bits & kWhole);
    case Builtin::Sin:
    case Builtin::Cos: return number(kFraction);
    case Builtin::Min:
    case Builtin::Max:
    case Builtin::Mid: return number(result.ignores_fraction() ? kWhole : kAllBits);
    case Builtin::Cls: return number(kLowNibble);
    case Builtin::Fillp: return number(kPatternAndFlags);
    case Builtin::Chr: return number(kLowByte);
    case Builtin::Poke: return number(place == 0 ? kWhole : kLowByte);
    case Builtin::Memset: return number(place == 1 ? kLowByte : kWhole);
    case Builtin::Circ:
    case Builtin::Circfill:
      // One of the features lets the fraction of a radius widen the circle.
      if (place == 2 && !hardware.poked.has(address::kFeatures)) return number(kWhole);
      break;
    case Builtin::Pal: {
      const bool by_table = program_.value(call[1]).may_be(type::kTable);
      if (by_table || count < 2 || place > 1)
        return place == 0 || by_table ? Demand::everything() : number(kWhole);
      return number(place == 0 ? kLowNibble : palette_bits(call[3]));
    }
    case Builtin::Btn:
    case Builtin::Btnp:
    case Builtin::Stat:
    case Builtin::Sfx:
    case Builtin::Music: return Demand::everything();
    default: break;
  }
  switch (letter_of(builtin, place, count)) {
    case 'i': {
      // For some, a nil is a missing argument rather than 0.
      const Signature& signature = signature_of(builtin);
      const bool draws = overlap(signature.writes, State::Screen) &&
                         signature.parameters.find('c') != std::string_view::npos;
      const bool zero_by_default =
          place < std::ssize(signature.defaults) && signature.defaults[place] == '0';
      return {kWhole, draws || zero_by_default || builtin == Builtin::Ord ? Demand::kArgument
                                                                          : Demand::kExact};
    }
    case 'c': return number(colour_bits_);
    case 'n': return signature_of(builtin).is_pure() ? number(kAllBits) : Demand::everything();
    case 'b': return {kAllBits, Demand::kExact};
    default: return Demand::everything();
  }
}

uint32_t Demands::palette_bits(Ref which) const {
  const auto palette = which ? program_.value(which).constant() : 0_fx;
  if (palette == 0_fx) return kLowNibble;
  const bool seen = program_.hardware().peeked.has(address::kDisplayPalette, 16);
  return palette == 1_fx && !seen ? kShownColour : kLowByte;
}

void Demands::visit_builtin(Builtin builtin, Ref call, Demand demand) {
  const bool spread = call.last().spreads();
  const bool shifting =
      spread && (builtin == Builtin::Line || builtin == Builtin::Print || builtin == Builtin::Pal);
  int place = 0;
  for (const Ref argument : call.children(1)) {
    const Sites tables = program_.value(argument).tables;
    Demand wanted = argument.spreads() || shifting ? Demand::everything()
                                                   : of_argument(builtin, call, place, demand);
    if (builtin == Builtin::Add && place == 1 && !argument.spreads()) {
      wanted = of_stored(program_.value(call[1]).tables, {});
      wanted.join({demand.bits, Demand::kExact});
    } else if (tables != 0 && builtin == Builtin::Pal && !spread) {
      want_items(tables, {palette_bits(call[2]), Demand::kArgument});
    } else if (tables != 0 && builtin == Builtin::Rnd) {
      want_items(tables, demand);
    } else if (tables != 0 && (builtin != Builtin::Add || place > 0)) {
      want_items(tables, Demand::everything());
    }
    visit(argument, wanted);
    ++place;
  }
}

}  // namespace tcart::analysis
