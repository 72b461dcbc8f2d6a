#include "minify/rules/series.h"

#include <algorithm>
#include <climits>

#include "minify/printer/printer.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/shapes.h"
#include "syntax/literals.h"

namespace tcart::minify {
namespace {

constexpr Node kOneNode = {.kind = Kind::Number, .value = kOne};

// An expression seen as `base+offset`. A null base is 0.
struct Offset {
  Ref base;
  Fix offset;
};

Offset as_offset(Ref value) {
  if (value.is(Kind::Number)) return {{}, value.number()};
  if (is_sum(value) && literal(value[1]))
    return {value[0], value.is(Op::Add) ? value[1].number() : -value[1].number()};
  if (value.is(Op::Add) && literal(value[0])) return {value[1], value[0].number()};
  return {value, {}};
}

// Whole numbers as bytes, each of which is `bias` more than its number.
struct Bytes {
  std::string text;
  int bias = 0;
};

// With the bias that weighs least, counting what it takes to undo it.
std::optional<Bytes> as_bytes(const std::vector<Fix>& numbers, bool may_bias,
                              const Symbols& symbols) {
  if (!std::all_of(numbers.begin(), numbers.end(), [](Fix value) { return value.is_whole(); }))
    return {};
  const auto [least, most] = std::minmax_element(numbers.begin(), numbers.end());
  std::optional<Bytes> best;
  int lightest = INT_MAX;
  // Past the bytes that need an escape, and into those that are light on any platform.
  for (const int lowest : {least->floor(), 0, 1, 14, 35, 40}) {
    const int bias = lowest - least->floor();
    if (lowest < 0 || most->floor() + bias > UINT8_MAX || (bias != 0 && !may_bias)) continue;
    std::string text;
    for (const Fix value : numbers) text += static_cast<char>(value.floor() + bias);
    const int weight = weigh(syntax::shortest_string(text, symbols.weights()), symbols.weights()) +
                       (bias == 0 ? 0 : 1 + number_length(abs(Fix::from_int(bias))));
    if (std::exchange(lightest, std::min(lightest, weight)) > weight)
      best = {std::move(text), bias};
  }
  return best;
}

}  // namespace

std::optional<Fix> Series::Column::step() const {
  if (numbers.empty()) return {};
  const Fix step = numbers[1] - numbers[0];
  const auto differs = [&](Fix a, Fix b) { return b - a != step; };
  return std::adjacent_find(numbers.begin(), numbers.end(), differs) == numbers.end()
             ? std::optional(step)
             : std::nullopt;
}

Tree Series::Column::list() const {
  Tree items;
  for (const Fix value : numbers) items += number(value);
  for (const Ref text : texts) items += text;
  return table(items);
}

bool Series::add(Ref::Siblings turn) {
  differences_.clear();
  temporaries_.clear();
  Ref right = *turn.begin();
  for (const Ref left : first_) {
    if (!match(left, right, turn)) return false;
    right = Ref(right.end());
  }
  const auto append = [](Column& column, Ref place, Ref value) {
    place.is(Kind::String) ? column.texts.push_back(value)
                           : column.numbers.push_back(as_offset(value).offset);
  };
  for (const auto& difference : differences_) {
    const auto [column, is_new] = columns_.try_emplace(difference.first);
    for (int i = 0; is_new && i < turns_; ++i) append(column->second, column->first, column->first);
  }
  for (auto& [place, column] : columns_) {
    Ref value = place;
    for (const auto& [changed, other] : differences_) value = changed == place ? other : value;
    append(column, place, value);
  }
  ++turns_;
  return true;
}

bool Series::match(Ref a, Ref b, Ref::Siblings turn) {
  if (a->kept || b->kept || a.is(Kind::Function) || a->forced != Forced::No ||
      b->forced != Forced::No)
    return false;
  if (a.is(Kind::String) && b.is(Kind::String)) {
    if (a.id() != b.id()) differences_.emplace_back(a, b);
    return true;
  }
  if (a.is_expression() && b.is_expression() && facts_.is_read(a) && facts_.is_read(b)) {
    const Offset from = as_offset(a);
    const Offset to = as_offset(b);
    const bool has_offset = from.base != a || to.base != b;
    const bool adds = facts_.is_number(a) && facts_.is_number(b) && !a.spreads() && !b.spreads() &&
                      (!from.base || facts_.is_number(from.base));
    if (has_offset && adds && !from.base == !to.base) {
      if (from.offset != to.offset) differences_.emplace_back(a, b);
      if (!from.base) return true;
      // One place has one offset.
      if ((from.base == a && as_offset(to.base).base != to.base) ||
          (to.base == b && as_offset(from.base).base != from.base))
        return false;
      return match(from.base, to.base, turn);
    }
  }
  // A factor of 1 has been left out.
  const bool scales = (a.is(Op::Multiply) || a.is(Op::Divide)) && literal(a[1]);
  if (scales && !(b.is(a.op()) && literal(b[1])) && b.is_expression() && facts_.is_number(b) &&
      !b.spreads()) {
    differences_.emplace_back(a[1], Ref(&kOneNode));
    return match(a[0], b, turn);
  }
  if (a.is(Kind::Variable) && b.is(Kind::Variable) && a.id() != b.id()) {
    for (const auto& [left, right] : temporaries_) {
      if (left == a.id() || right == b.id()) return left == a.id() && right == b.id();
    }
    temporaries_.emplace_back(a.id(), b.id());
    return facts_.is_local(a.id()) == facts_.is_local(b.id()) && is_temporary(a, first_) &&
           is_temporary(b, turn);
  }
  if (!same_node(a, b) || a.count() != b.count()) return false;
  Ref right = b[0];
  for (const Ref left : a.children()) {
    if (!match(left, right, turn)) return false;
    right = Ref(right.end());
  }
  return true;
}

bool Series::is_temporary(Ref name, Ref::Siblings turn) const {
  const std::span<const Ref> names = facts_.occurrences(name.id());
  const Ref start = *turn.begin();
  return start.is_statement() && names.front() >= start && names.back().begin() < turn.end().at &&
         !facts_.live_before(start, name.id()) &&
         (facts_.is_local(name.id()) || facts_.allows_temporary(start));
}

Tree Series::turn_with(Ref::Siblings code, const Values& values) const {
  return rewritten(code, [&](Ref part) -> std::optional<Tree> {
    const auto found = values.find(part);
    if (found == values.end()) return std::nullopt;
    const Ref base = part.is(Kind::String) ? Ref() : as_offset(part).base;
    if (!base) return found->second;
    const Tree inner = base == part ? branch(*part.begin(), turn_with(part.children(), values))
                                    : turn_with(only(base), values);
    std::vector<Term> terms = copies_of(terms_of(found->second.root()));
    terms.insert(terms.begin(), {inner});
    return sum_of(std::move(terms));
  });
}

Tree Series::lookup(const Column& column, const Tree& place) const {
  const auto bytes = column.texts.empty() && facts_.can_name(Builtin::Ord)
                         ? as_bytes(column.numbers, true, facts_.symbols)
                         : std::nullopt;
  if (!bytes) return index(column.list(), place);
  const Tree text = leaf(Kind::String, facts_.symbols.intern(bytes->text));
  return plus(call(builtin(Builtin::Ord), text + place, Results::One).root(),
              Fix::from_int(-bytes->bias));
}

// Each column is a multiple of the counter, or else is looked up by it.
std::optional<Tree> Series::counted_loop(Fix first, Fix step, VariableId counter,
                                         const std::function<Tree(Tree)>& finish) const {
  const int64_t last = first.bits + int64_t{step.bits} * (turns_ - 1);
  if (step.bits == 0 || std::abs(last + step.bits) > INT32_MAX) return {};
  const Tree name = variable(counter);
  Values values;
  for (const auto& [place, column] : columns_) {
    const auto own = column.step();
    const Fix ratio = own.value_or(0_fx) / step;
    const bool is_exact = ratio.is_whole() || (first.is_whole() && step.is_whole());
    if (own && is_exact && ratio * step == *own) {
      const bool subtracts = ratio < 0_fx && ratio.is_whole();
      values[place] =
          sum_of({{number(column.numbers[0] - first * ratio)},
                  {combined(Op::Multiply, name, number(subtracts ? -ratio : ratio)), subtracts}});
    } else if (step == 1_fx && first.is_whole()) {
      values[place] = lookup(column, plus(name.root(), 1_fx - first));
    } else {
      return {};
    }
  }
  const Tree bounds = number(first) + number(Fix{static_cast<int32_t>(last)});
  return count_loop(counter, step == 1_fx ? bounds : bounds + number(step),
                    finish(turn_with(first_, values)));
}

// One call of ord() gives all of a turn's numbers.
std::optional<Tree> Series::unpacking_loop(const std::function<Tree(Tree)>& finish,
                                           Proposals& out) const {
  const auto width = static_cast<int>(columns_.size());
  if (width < 2 || width * (turns_ + 1) >= INT16_MAX || !facts_.can_name(Builtin::Ord)) return {};
  // They may be a call's last arguments, just as they come.
  const Ref user = facts_.parent(columns_.begin()->first);
  bool are_last = user.is_call() && user[0] != columns_.begin()->first &&
                  columns_.begin()->first.begin() + width == user.end();
  for (const auto& [place, column] : columns_) {
    if (!column.texts.empty()) return {};
    are_last = are_last && place.is(Kind::Number) && facts_.parent(place) == user &&
               as_bytes(column.numbers, false, facts_.symbols);
  }

  std::string text(static_cast<size_t>(width) * turns_, '\0');
  Tree names;
  Values values;
  for (const auto& [place, column] : columns_) {
    const auto bytes = as_bytes(column.numbers, !are_last, facts_.symbols);
    if (!bytes) return {};
    for (int turn = 0; turn < turns_; ++turn)
      text[turn * width + values.size()] = bytes->text[turn];
    const Tree name = variable(out.fresh_variable());
    names += name;
    values[place] = are_last ? Tree() : plus(name.root(), Fix::from_int(-bytes->bias));
  }
  const VariableId counter = out.fresh_variable();
  const Tree fetch =
      call(builtin(Builtin::Ord),
           leaf(Kind::String, facts_.symbols.intern(text)) + variable(counter) + number(width),
           Results::Spread);
  const Tree bounds = number(1) + number(1 + width * (turns_ - 1)) + number(width);
  if (!are_last) {
    return count_loop(counter, bounds,
                      branch({.kind = Kind::Local, .value = width}, names + fetch) +
                          finish(turn_with(first_, values)));
  }
  const Tree spreading =
      branch(*user.begin(),
             Tree(Ref::Siblings(user.begin() + 1, columns_.begin()->first.begin())) + fetch);
  return count_loop(counter, bounds, finish(rewritten(first_, [&](Ref part) {
                      return part == user ? std::optional(spreading) : std::nullopt;
                    })));
}

std::vector<Tree> Series::loops(const std::function<Tree(Tree)>& finish, Proposals& out) const {
  std::vector<Tree> found;
  const auto keep = [&](std::optional<Tree> loop) {
    if (loop) found.push_back(std::move(*loop));
  };
  const VariableId counter = out.fresh_variable();
  std::vector<std::pair<Fix, Fix>> counts = {{1_fx, 1_fx}};
  for (const auto& [place, column] : columns_) {
    const auto step = column.step();
    if (step && std::count(counts.begin(), counts.end(), std::pair(column.numbers[0], *step)) == 0)
      counts.emplace_back(column.numbers[0], *step);
  }
  for (const auto& [first, step] : counts) keep(counted_loop(first, step, counter, finish));
  keep(unpacking_loop(finish, out));
  if (columns_.size() == 1 && facts_.can_name(Builtin::All)) {
    const auto& [place, column] = *columns_.begin();
    keep(
        each_loop(counter, column.list(), finish(turn_with(first_, {{place, variable(counter)}}))));
  }
  return found;
}

}  // namespace tcart::minify
