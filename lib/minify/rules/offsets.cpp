#include "minify/rules/offsets.h"

#include <algorithm>

#include "minify/rules/arithmetic.h"
#include "minify/rules/shapes.h"

namespace tcart::minify {
namespace {

std::optional<Fix> constant_term(TermRef term, const Facts& facts) {
  const auto value = facts.can_drop(term.value) ? facts.value(term.value).constant() : std::nullopt;
  return value && term.negative ? -*value : value;
}

// The argument's first term that is an added variable.
Ref carrier_of(Ref argument, const Facts& facts) {
  for (const TermRef term : terms_of(argument)) {
    if (!term.negative && term.value.is(Kind::Variable) && !constant_term(term, facts))
      return term.value;
  }
  return {};
}

// What is assigned to a variable, if all its reads are among `carriers`.
std::optional<std::vector<Ref>> assigned_sums(VariableId id, const std::vector<Ref>& carriers,
                                              const Facts& facts) {
  if (facts.is_unset(id) || facts.is_pinned(id)) return {};
  std::vector<Ref> sums;
  for (const Ref name : facts.occurrences(id)) {
    const Ref statement = facts.parent(name);
    if (facts.is_read(name)) {
      if (std::find(carriers.begin(), carriers.end(), name) == carriers.end()) return {};
    } else if (sets_variable(statement) && facts.is_number(statement[1])) {
      sums.push_back(statement[1]);
    } else if (!is_step(statement)) {
      return {};
    }
  }
  return sums;
}

}  // namespace

Fix constant_part(Ref sum, const Facts& facts) {
  Fix total;
  for (const TermRef term : terms_of(sum))
    total = total + constant_term(term, facts).value_or(0_fx);
  return total;
}

Tree offset_by(Ref sum, Fix offset, const Facts& facts) {
  std::vector<TermRef> terms = terms_of(sum);
  std::erase_if(terms, [&](TermRef term) { return constant_term(term, facts).has_value(); });
  std::vector<Term> copies = copies_of(terms);
  copies.push_back({number(constant_part(sum, facts) + offset)});
  return sum_of(std::move(copies));
}

std::vector<Ref> sums_behind(const std::vector<Ref>& arguments, const Facts& facts) {
  std::vector<Ref> carriers;
  carriers.reserve(arguments.size());
  for (const Ref argument : arguments) carriers.push_back(carrier_of(argument, facts));
  std::vector<Ref> sums;
  for (size_t i = 0; i < arguments.size(); ++i) {
    // Where each argument has a constant of its own, that is the place to change.
    bool is_bare = false;
    for (size_t j = 0; carriers[i] && j < arguments.size(); ++j)
      is_bare |= carriers[j] && same(carriers[i], carriers[j]) &&
                 constant_part(arguments[j], facts) == 0_fx;
    const auto assigned = is_bare ? assigned_sums(carriers[i].id(), carriers, facts) : std::nullopt;
    for (const Ref sum : assigned.value_or(std::vector{arguments[i]})) {
      if (std::find(sums.begin(), sums.end(), sum) == sums.end()) sums.push_back(sum);
    }
  }
  return sums;
}

bool are_apart(std::vector<Ref> nodes) {
  std::sort(nodes.begin(), nodes.end());
  return std::adjacent_find(nodes.begin(), nodes.end(),
                            [](Ref a, Ref b) { return a.contains(b); }) == nodes.end();
}

}  // namespace tcart::minify
