#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <vector>

#include "analysis/tree/node.h"

namespace tcart::minify {

using namespace analysis;

// Asks for the shortest formula that gives the wanted value in each of some samples.
struct Puzzle {
  static constexpr int kAtom = 100;  // Binds more tightly than any operator.

  // Something that a formula can be made of. It appears in the answer as a Variable, by its place.
  struct Part {
    int length = 1;
    int precedence = kAtom;
    bool has_effect = false;  // If any part has, a formula must use just one such part, once.
    std::vector<int32_t> samples = {};

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 trips on the compiler's own `<=> 0`.
    friend auto operator<=>(const Part&, const Part&) = default;
  };

  std::vector<Part> parts;
  std::vector<int32_t> wanted;
  uint32_t bits = 0;     // Those that matter.
  bool is_test = false;  // Then `wanted` has 1 for true and 0 for false.
  uint32_t glyphs = 0;   // A bit for each of kGlyphConstants that may be used, at a length of 1.
  int precedence = 0;    // An answer that binds more loosely than this takes parentheses.
  int longest = 0;       // With those.

  // NOLINTNEXTLINE(modernize-use-nullptr)
  friend auto operator<=>(const Puzzle&, const Puzzle&) = default;
};

struct Solution {
  Tree formula;  // Empty if none was found.
  int64_t tries = 0;
};

// Enumerates formulas from the shortest up, keeping one of those that behave alike.
Solution solve(const Puzzle& puzzle);

// Remembers solutions. Copies share them, also between threads.
class Solver {
 public:
  // `tries` grows only the first time that this solver, or the one that it was copied from, is
  // asked. So it does not depend on which copy gets there first.
  const Tree& formula_for(const Puzzle& puzzle, int64_t& tries);

 private:
  struct Entry {
    std::once_flag solved;
    Solution solution;
  };
  struct Shared {
    std::mutex mutex;
    std::map<Puzzle, Entry> entries;
  };

  std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
  std::set<const Entry*> asked_;
};

}  // namespace tcart::minify
