#include "minify/rules/arithmetic.h"

#include <algorithm>

#include "minify/printer/printer.h"
#include "syntax/operators.h"

namespace tcart::minify {
namespace {

void add_terms(Ref node, bool negative, std::vector<TermRef>& terms) {
  if (is_sum(node)) {
    add_terms(node[0], negative, terms);
    add_terms(node[1], negative != node.is(Op::Subtract), terms);
  } else if (node.is(Op::Negate)) {
    add_terms(node[0], !negative, terms);
  } else {
    terms.push_back({node, negative});
  }
}

}  // namespace

std::vector<TermRef> terms_of(Ref sum) {
  std::vector<TermRef> terms;
  add_terms(sum, false, terms);
  return terms;
}

std::vector<Term> copies_of(const std::vector<TermRef>& terms) {
  std::vector<Term> copies;
  copies.reserve(terms.size() + 1);
  for (const TermRef term : terms) copies.push_back({term.value, term.negative});
  return copies;
}

Tree sum_of(std::vector<Term> terms) {
  const auto is_literal = [](const Term& term) { return term.value.root().is(Kind::Number); };
  Fix offset;
  for (const Term& term : terms) {
    if (is_literal(term))
      offset = offset + (term.negative ? -term.value.root().number() : term.value.root().number());
  }
  bool placed = offset.bits == 0;
  Tree sum;
  for (Term& term : terms) {
    if (is_literal(term)) {
      if (std::exchange(placed, true)) continue;
      const bool subtract = !sum.empty() && number_length(-offset) < number_length(offset);
      term = {number(subtract ? -offset : offset), subtract};
    }
    if (sum.empty()) {
      sum = term.negative ? unary(Op::Negate, term.value) : std::move(term.value);
    } else {
      sum = binary(term.negative ? Op::Subtract : Op::Add, sum, term.value);
    }
  }
  return sum.empty() ? number(0) : sum;
}

Tree plus(Ref value, Fix offset) {
  std::vector<Term> terms = copies_of(terms_of(value));
  terms.push_back({number(offset)});
  return sum_of(std::move(terms));
}

Tree combined(Op op, const Tree& left, const Tree& right) {
  const auto a = literal(left.root());
  const auto b = literal(right.root());
  if (a && b) return number(syntax::calculate(op, *a, *b));
  if (op == Op::Multiply && a == 1_fx) return right;
  if ((op == Op::Multiply || op == Op::Divide) && b == 1_fx) return left;
  return binary(op, left, right);
}

std::optional<Tree> negated(Ref value, const Facts& facts) {
  if (value.is(Kind::Number)) return number(-value.number());
  if (value.is(Op::Negate))
    return facts.is_plain_operand(value[0]) ? std::optional<Tree>(value[0]) : std::nullopt;
  if (value.is(Op::Subtract) && facts.commute(value[0], value[1]))
    return binary(Op::Subtract, value[1], value[0]);
  if (!value.is(Op::Multiply) && !value.is(Op::Divide)) return {};
  const Value a = facts.operand(value[0]);
  const Value b = facts.operand(value[1]);
  if (value.is(Op::Multiply) ? !product_is_exact(a, b) : b.least <= 0 && b.most >= 0) return {};
  // -32768 is its own negation, which only a whole factor forgives.
  const auto turns = [&](const Value& factor, const Value& other) {
    return factor.least > INT32_MIN || (value.is(Op::Multiply) && other.is_whole());
  };
  if (value[0].is(Op::Negate) && turns(a, b) && facts.is_plain_operand(value[0][0]))
    return binary(value.op(), value[0][0], value[1]);
  if (const auto right = turns(b, a) ? negated(value[1], facts) : std::nullopt)
    return binary(value.op(), value[0], *right);
  if (const auto left = turns(a, b) ? negated(value[0], facts) : std::nullopt)
    return binary(value.op(), *left, value[1]);
  return {};
}

Fix shortest_between(int64_t least, int64_t most) {
  least = std::max<int64_t>(least, INT32_MIN);
  most = std::min<int64_t>(most, INT32_MAX);
  Fix best{static_cast<int32_t>(least)};
  if (least <= 0 && most >= 0) return {};
  const int64_t sign = most < 0 ? -1 : 1;
  const int64_t nearest = std::min(sign * least, sign * most);
  // A decimal literal is cut down to 16 bits, so the first at or above `nearest` is the one to try.
  for (int64_t scale = 1; scale <= 10000; scale *= 10) {
    const int64_t digits = (nearest * scale + kFraction) >> kFractionBits;
    const int64_t bits = sign * ((digits << kFractionBits) / scale);
    const Fix candidate{static_cast<int32_t>(bits)};
    if (bits >= least && bits <= most && number_length(candidate) < number_length(best))
      best = candidate;
  }
  return best;
}

std::optional<std::vector<Fix>> counter_values(Ref loop, const Facts& facts, size_t most) {
  if (!loop.is(Kind::For)) return {};
  const auto first = facts.value(loop[1]).constant();
  const auto last = facts.value(loop[2]).constant();
  const auto step = loop.count() == 5 ? facts.value(loop[3]).constant() : 1_fx;
  if (!first || !last || !step || step->bits == 0) return {};
  if (!facts.effects(loop.children(1, loop.count() - 1)).changes_nothing()) return {};
  const int64_t span = int64_t{last->bits} - first->bits;
  if (span != 0 && (span < 0) != (step->bits < 0)) return std::vector<Fix>{};
  const int64_t count = span / step->bits + 1;
  if (count > static_cast<int64_t>(most)) return {};
  std::vector<Fix> values(count, *first);
  for (size_t i = 1; i < values.size(); ++i) values[i] = values[i - 1] + *step;
  return values;
}

Ref constant_list(Ref list, const Facts& facts) {
  if (list.is(Kind::Table)) return list;
  if (!list.is(Kind::Variable)) return {};
  const VariableId id = list.id();
  if (facts.usage(id).writes != 1 || facts.is_unset(id) || facts.is_pinned(id)) return {};
  const Ref constructor = facts.assigned_value(facts.usage(id).definition);
  if (!constructor.is(Kind::Table)) return {};
  for (const Ref name : facts.occurrences(id)) {
    if (!facts.is_read(name)) continue;
    const Ref user = facts.parent(name);
    const bool indexed = user.is(Kind::Index) && user[0] == name && facts.is_read(user);
    const auto called =
        user.is(Kind::Call) && user[1] == name ? facts.builtin_called(user) : std::nullopt;
    const bool looked_at = called == Builtin::Pal || called == Builtin::Rnd ||
                           called == Builtin::Count || facts.walked_by(facts.parent(user)) == user;
    if (!indexed && !looked_at && !user.is(Op::Length)) return {};
  }
  return constructor;
}

std::optional<std::map<Fix, Fix>> numbers_in(Ref constructor) {
  if (!constructor) return {};
  std::map<Fix, Fix> entries;
  int length = 0;
  for (const Ref item : constructor.children()) {
    const auto key = item.is(Kind::Entry) ? literal(item[0]) : Fix::from_int(++length);
    const auto value = literal(item.is(Kind::Entry) ? item[1] : item);
    if (!key || !value || !entries.emplace(*key, *value).second) return {};
  }
  return entries;
}

}  // namespace tcart::minify
