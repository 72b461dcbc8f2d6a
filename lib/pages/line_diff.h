#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tcart::pages {

struct DiffLine {
  enum class Kind : uint8_t { Same, Removed, Added };

  Kind kind = Kind::Same;
  int number = 0;  // From 1. A removed line has its old one.
  std::string_view text;
};

// Every line of both texts. In each run of changes, the removed lines come first.
std::vector<DiffLine> diff_lines(std::string_view before, std::string_view after);

// A table of the changed lines and those near them. Empty if there are none.
std::string diff_table(std::string_view before, std::string_view after);

inline constexpr std::string_view kDiffStyle = R"css(
.diff { width: 100%; border-radius: 6px; overflow: hidden; background: var(--page); tab-size: 2;
        font: 13px/1.5 ui-monospace, monospace; }
.diff td { padding: 0 6px; vertical-align: top; white-space: pre-wrap; overflow-wrap: anywhere; }
.diff td:not(:last-child) { width: 0; color: var(--muted); text-align: right; white-space: pre;
                            user-select: none; }
.diff .removed { background: #4a1630; }
.diff .added { background: #0c3d2c; }
.diff mark { border-radius: 3px; color: inherit; font-weight: bold; }
.removed mark { background: #a5164a; }
.added mark { background: #087a48; }
)css";

}  // namespace tcart::pages
