#pragma once

#include <string_view>

#include "analysis/facts.h"

namespace tcart::minify {

using namespace analysis;

struct Callback {
  bool named = false;
  // The top-level statement that defines it, if that is the only place that names it.
  Ref definition = {};

  bool is_plain() const { return !named || definition; }
};

// Whether a function may flip or wait.
bool may_pass_time(Ref function, const Facts& facts);

Callback find_callback(std::string_view name, const Facts& facts);

}  // namespace tcart::minify
