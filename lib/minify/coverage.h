#pragma once

#include <functional>
#include <map>
#include <set>
#include <vector>

#include "minify/rules/rule.h"
#include "runtime/profile.h"

namespace tcart::minify {

// Which statements of a cart have run. Statements go by their origins.
class Coverage {
 public:
  using Hits = std::map<uint32_t, int64_t>;

  // `source` must outlive it.
  explicit Coverage(const Facts& source);

  // How often each statement ran. `source_offset` maps the profiled code back to the cart's.
  Hits hits_in(const runtime::Profile& profile,
               const std::function<uint32_t(uint32_t)>& source_offset = {}) const;
  // Gives whether any of them had not run before.
  bool add(const Hits& hits);

  // Whether it might run, and has not.
  bool is_untested(Ref statement) const { return untested_.contains(statement->origin); }
  bool is_complete() const { return untested_.empty(); }
  // Those that are not inside others.
  std::vector<Ref> untested() const;

  // Marks the untested nodes in a copy of the source.
  void mark(Tree& program) const;

 private:
  void add_reachable(Ref part, Sites callable);

  const Facts* source_;
  std::set<uint32_t> statements_, untested_;
};

// Untested code may be moved as it stands. Only a rule that a solver has checked, or one that needs
// no analysis, may change it.
bool spares_untested_code(const Rule& rule, const Edit& edit);

}  // namespace tcart::minify
