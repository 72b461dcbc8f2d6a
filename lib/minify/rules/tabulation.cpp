// Rules for an expression that depends on one thing, which has few values. Whatever gives the same
// for each of them can take its place.

#include "minify/rules/tabulation.h"

#include <algorithm>

#include "minify/printer/printer.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/rule.h"
#include "syntax/literals.h"

namespace tcart::minify {
namespace {

using namespace trait;

constexpr size_t kMostInputs = 260;
constexpr uint32_t kLargestExpression = 48;

// The lightest byte that agrees with a number in the bits that matter.
std::optional<char> byte_for(Fix wanted, DemandedBits demand, const Symbols& symbols) {
  std::optional<char> best;
  int least = 0;
  for (int byte = 0; byte <= UINT8_MAX; ++byte) {
    if (!demand.same_to_it(wanted, Fix::from_int(byte))) continue;
    const std::string text(1, static_cast<char>(byte));
    const bool capital = byte >= 'A' && byte <= 'Z';
    const int weight =
        4 * weigh(syntax::shortest_string(text, symbols.weights()), symbols.weights()) +
        (capital ? 2 : 0) + (byte <= ' ' || byte > '~' ? 1 : 0);
    if (!best || weight < least) {
      best = text[0];
      least = weight;
    }
  }
  return best;
}

struct Table {
  Tree subject;
  std::vector<Sample> samples;  // In order of input.
};

bool varies(Ref part, const Facts& facts) {
  const Value& value = facts.value(part);
  return !facts.can_drop(part) ||
         (value.may_be(type::kNumber | type::kBoolean) && !value.constant());
}

// Every value in a range, if there are few. With `zeros`, the lowest bits are taken to be 0.
std::optional<std::vector<Fix>> values_in(const Value& range, int zeros) {
  if (!range.is_number() || zeros > 31) return {};
  const int64_t first = range.least >> zeros;
  const int64_t last = range.most >> zeros;
  if (last == first || last - first >= static_cast<int64_t>(kMostInputs)) return {};
  std::vector<Fix> values;
  for (int64_t i = first; i <= last; ++i)
    values.push_back({static_cast<int32_t>(i * (int64_t{1} << zeros))});
  return values;
}

std::optional<std::vector<Fix>> values_of(Ref subject, const Facts& facts) {
  if (subject.is(Kind::Variable) && facts.usage(subject.id()).writes == 1) {
    auto counts =
        counter_values(facts.parent(facts.usage(subject.id()).definition), facts, kMostInputs);
    if (counts) std::sort(counts->begin(), counts->end());
    if (counts && counts->size() > 1) return counts;
  }
  return values_in(facts.value(subject), facts.value(subject).zeros);
}

// The only operand that varies.
Ref varying_part(Ref expression, const Facts& facts) {
  Ref found;
  for (const Ref part : expression.children()) {
    if (!part.is_expression() || !varies(part, facts)) continue;
    if (found) return {};
    found = part;
  }
  return found;
}

std::vector<Table> tables_of(Ref node, const Facts& facts, Proposals& out) {
  std::vector<Table> tables;
  if (node->size > kLargestExpression || !facts.is_read(node) || node.spreads() ||
      facts.parent(node).is(Kind::Perform) || !facts.value(node).may_be(type::kNumber))
    return tables;
  const auto add = [&](Ref subject, const Tree& written,
                       const std::optional<std::vector<Fix>>& inputs) {
    if (!inputs) return false;
    out.spend(4 * std::ssize(*inputs) * node->size);
    auto samples = samples_of(node, subject, *inputs, facts);
    if (samples) tables.push_back({written, std::move(*samples)});
    return samples.has_value();
  };
  const Ref name = facts.can_drop(node) ? only_variable(node, facts) : Ref();
  if (name) add(name, name, values_of(name, facts));
  for (Ref user = node, part; (part = varying_part(user, facts)) && part != name; user = part) {
    const bool conditional = (user.is(Op::And) || user.is(Op::Or)) && part == user[1];
    if (conditional || !facts.own_effects(user).changes_nothing()) break;
    if (!add(part, single(part), values_of(part, facts)) && facts.calls(user, Builtin::Ord))
      add(part, binary(Op::FloorDivide, single(part), number(1)),
          values_in(facts.value(part), kFractionBits));
  }
  return tables;
}

bool counts_by_one(const std::vector<Sample>& samples) {
  return samples.front().input.is_whole() &&
         std::adjacent_find(samples.begin(), samples.end(), [](Sample a, Sample b) {
           return b.input - a.input != 1_fx;
         }) == samples.end();
}

void tabulate(Ref node, const Facts& facts, Proposals& out) {
  for (const Table& table : tables_of(node, facts, out)) {
    if (!counts_by_one(table.samples)) continue;
    const Tree place = plus(table.subject.root(), 1_fx - table.samples.front().input);
    for (const Tree& lookup :
         lookups_of(table.samples, place.root(), facts.demand_within_ranges(node), facts)) {
      if (!same(lookup.root(), node)) out.add(node, lookup);
    }
  }
}

// The lightest bytes that agree in the bits that matter.
void respell_bytes(Ref node, const Facts& facts, Proposals& out) {
  if (!facts.calls(node, Builtin::Ord) || node.count() != 3 || !node[1].is(Kind::String) ||
      node.last().spreads() || facts.demand(node).bits == kAllBits)
    return;
  std::vector<Fix> bytes;
  for (const char byte : facts.symbols.text(node[1].id()).bytes)
    bytes.push_back(Fix::from_int(static_cast<uint8_t>(byte)));
  if (bytes.empty()) return;
  out.spend(1000 * std::ssize(bytes));
  const Tree text = strings_for(bytes, facts.demand(node), facts.symbols).front().text;
  if (!same(text.root(), node[1])) out.add(node[1], text);
}

constexpr KindSet kCalculations = {Kind::Binary, Kind::Call, Kind::Index};

constexpr Rule kTabulationRules[] = {
    {"lighter-bytes",
     "use lighter bytes that agree in the bits that matter",
     {Kind::Call},
     respell_bytes,
     kOneWay | kCostly},
    {"tabulate", "look the results of a calculation up in a string", kCalculations, tabulate,
     kOneWay | kCostly},
};

}  // namespace

std::vector<ByteString> strings_for(std::vector<Fix> values, DemandedBits demand,
                                    Symbols& symbols) {
  const auto is_spare = [&](Fix value) {
    return demand.only(DemandedBits::kArgument) && demand.same_to_it(value, {});
  };
  while (values.size() > 1 && is_spare(values.back())) values.pop_back();
  std::string bytes;
  for (const Fix value : values) {
    const auto byte = byte_for(value, demand, symbols);
    if (!byte) return {};
    bytes += *byte;
  }
  std::vector<ByteString> strings = {{leaf(Kind::String, symbols.intern(bytes))}};
  const auto skipped =
      std::find_if_not(values.begin(), values.end() - 1, is_spare) - values.begin();
  if (skipped > 0)
    strings.push_back(
        {leaf(Kind::String, symbols.intern(bytes.substr(skipped))), static_cast<int>(skipped)});
  return strings;
}

Ref only_variable(Ref expression, const Facts& facts) {
  Ref found;
  for (const Ref name : expression.nodes()) {
    if (!name.is(Kind::Variable) || !varies(name, facts)) continue;
    if (found && !same(found, name)) return {};
    if (!found) found = name;
  }
  return found;
}

std::optional<std::vector<Sample>> samples_of(Ref expression, Ref subject,
                                              const std::vector<Fix>& inputs, const Facts& facts) {
  const bool nil_is_zero = facts.demand(expression).only(DemandedBits::kArgument);
  Calculator calculate(facts);
  std::vector<Sample> samples;
  for (const Fix input : inputs) {
    subject.is(Kind::Variable) ? calculate.set(subject.id(), input)
                               : calculate.pretend(subject, input);
    const Value value = calculate.evaluate(expression);
    const auto output = (nil_is_zero ? value.as_argument() : value).constant();
    if (!output) return {};
    samples.push_back({input, *output});
  }
  return samples;
}

std::vector<Tree> lookups_of(const std::vector<Sample>& samples, Ref place, DemandedBits demand,
                             const Facts& facts) {
  constexpr size_t kLongest = 64;
  if (samples.size() > kLongest || !facts.can_name(Builtin::Ord)) return {};
  std::vector<Fix> outputs;
  outputs.reserve(samples.size());
  for (const Sample sample : samples) outputs.push_back(sample.output);
  std::vector<Tree> lookups;
  for (const ByteString& bytes : strings_for(outputs, demand, facts.symbols))
    lookups.push_back(call(builtin(Builtin::Ord),
                           bytes.text + plus(place, Fix::from_int(-bytes.skipped)), Results::One));
  return lookups;
}

std::span<const Rule> tabulation_rules() { return kTabulationRules; }

}  // namespace tcart::minify
