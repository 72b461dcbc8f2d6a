#include "loop/loop.h"

#include <algorithm>

#include "loop/survey.h"

namespace tcart::loop {

std::string_view name_of(Kind kind) {
  return kind == Kind::Exact ? "exact" : kind == Kind::Near ? "near" : "none";
}

std::optional<Method> method_named(std::string_view name) {
  const auto found = std::find(kMethodNames.begin(), kMethodNames.end(), name);
  if (found == kMethodNames.end()) return std::nullopt;
  return static_cast<Method>(found - kMethodNames.begin());
}

Ticks Search::window() const { return std::clamp(longest, 2, kLongestSearch) + kWarmUp; }

// A short search still has to see its loop hold, so it gets no less than the usual one.
runtime::Work Search::most_work() const {
  if (exhaustive) return runtime::Work::max() / 4;
  return kWorkPerSecond * (earliest + std::max(window(), Search().window())) / kTicksPerSecond;
}

Loop find_loop(const runtime::Program& program, const runtime::Settings& settings,
               const Search& search) {
  const Survey seen = survey(program, settings, search);
  if (seen.error) throw CartError(*seen.error);
  return seen.loop;
}

}  // namespace tcart::loop
