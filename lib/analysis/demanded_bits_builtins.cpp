#include "analysis/demanded_bits.h"
#include "machine/addresses.h"

namespace tcart::analysis {
namespace {

namespace address = machine::address;

constexpr uint32_t kLowByte = 0x00ff0000;
constexpr uint32_t kLowNibble = 0x000f0000;
constexpr uint32_t kShownColour = 0x008f0000;

}  // namespace

DemandedBits DemandedBitsAnalysis::of_argument(Builtin builtin, Ref call, int place,
                                               DemandedBits result) const {
  const auto number = [](uint32_t bits) { return DemandedBits{bits, DemandedBits::kArgument}; };
  const Hardware& hardware = effects_.hardware();
  const int count = call.count() - 1;
  switch (builtin) {
    case Builtin::Flr: return number(result.bits & kWhole);
    case Builtin::Min:
    case Builtin::Max:
    case Builtin::Mid: return number(result.ignores_fraction() ? kWhole : kAllBits);
    case Builtin::Circ:
    case Builtin::Circfill:
      // One of the features lets the fraction of a radius widen the circle.
      if (place == 2 && !hardware.poked.has(address::kFeatures)) return number(kWhole);
      break;
    case Builtin::Pal: {
      const bool by_table = values_.value(call[1]).may_be(type::kTable);
      if (by_table || count < 2 || place > 1)
        return place == 0 || by_table ? DemandedBits::everything() : number(kWhole);
      return number(place == 0 ? kLowNibble : palette_bits(call[3]));
    }
    default: break;
  }
  const Parameter parameter = signature_of(builtin).parameter(place, count);
  switch (parameter.kind) {
    case Parameter::Kind::Number: return number(parameter.bits);
    case Parameter::Kind::StrictNumber: return {parameter.bits, DemandedBits::kExact};
    case Parameter::Kind::Colour: return number(colour_bits_);
    case Parameter::Kind::Truth: return {0, DemandedBits::kTruth};
    default: return DemandedBits::everything();
  }
}

uint32_t DemandedBitsAnalysis::palette_bits(Ref which) const {
  const auto palette = which ? values_.value(which).constant() : 0_fx;
  if (palette == 0_fx) return kLowNibble;
  const bool seen = effects_.hardware().peeked.has(address::kDisplayPalette, 16);
  return palette == 1_fx && !seen ? kShownColour : kLowByte;
}

void DemandedBitsAnalysis::visit_builtin(Builtin builtin, Ref call, DemandedBits demand) {
  const bool spread = call.last().spreads();
  const bool shifting =
      spread && (builtin == Builtin::Line || builtin == Builtin::Print || builtin == Builtin::Pal);
  int place = 0;
  for (const Ref argument : call.children(1)) {
    const Sites tables = values_.value(argument).tables;
    DemandedBits wanted = argument.spreads() || shifting
                              ? DemandedBits::everything()
                              : of_argument(builtin, call, place, demand);
    if (builtin == Builtin::Add && place == 1 && !argument.spreads()) {
      wanted = of_stored(values_.value(call[1]).tables, {});
      wanted.join({demand.bits, DemandedBits::kExact});
    } else if (tables != 0 && builtin == Builtin::Pal && !spread) {
      want_items(tables, {palette_bits(call[2]), DemandedBits::kArgument});
    } else if (tables != 0 && builtin == Builtin::Rnd) {
      want_items(tables, demand);
    } else if (tables != 0 && (builtin != Builtin::Add || place > 0)) {
      want_items(tables, DemandedBits::everything());
    }
    visit(argument, wanted);
    ++place;
  }
}

}  // namespace tcart::analysis
