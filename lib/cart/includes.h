#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "cart/source.h"

namespace tcart {

// `#include name` or `#include name:tab`.
struct Include {
  std::string name;
  std::optional<int> tab;
  std::string_view line = {};  // With its line end.
};

// Those in comments and long strings do not count.
std::vector<Include> find_includes(std::string_view code);

// The file that `name` means from `folder`. Throws InputError unless, with every link followed, it
// is an ordinary file under `root` and not a hidden one.
std::filesystem::path resolve_include(const std::string& name, const std::filesystem::path& folder,
                                      const std::filesystem::path& root);

// One tab of code, counting from 0. A `-->8` line ends each.
std::optional<std::string_view> find_tab(std::string_view code, int tab);

}  // namespace tcart
