#include "archive/rules.h"

namespace tcart::archive {

void RuleChanges::apply_to(Rules& rules) const {
  const auto apply = [](const auto& change, auto& rule) {
    if (change) rule = *change;
  };
  if (target) rules.limit.reset();  // A target brings its own limit.
  apply(target, rules.target);
  apply(limit, rules.limit);
  apply(length, rules.length);
  apply(engine, rules.settings.engine);
  apply(cpu, rules.settings.cpu);
  apply(seed, rules.settings.seed);
  apply(input, rules.settings.input);
  apply(date, rules.settings.date);
  apply(must_loop, rules.must_loop);
  apply(skip, rules.skip);
  apply(expect_failure, rules.expect_failure);
}

}  // namespace tcart::archive
