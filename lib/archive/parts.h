#pragma once

#include <filesystem>
#include <set>
#include <vector>

#include "archive/archive.h"

namespace tcart::archive {

// The files that carts include. They are parts of those carts, and need not run by themselves.
class Parts {
 public:
  // As these carts include them.
  explicit Parts(const std::vector<Entry>& carts);

  // Also reads the rest of their archives, for carts that include one of them from outside.
  void look_around(const std::vector<Entry>& carts);

  bool contains(const Entry& entry) const;

 private:
  void read(const Entry& entry, std::set<std::filesystem::path>& parts);

  // With links followed.
  std::set<std::filesystem::path> included_here_;
  std::set<std::filesystem::path> included_elsewhere_;
  std::set<std::filesystem::path> includers_;
};

// Whether it only holds sprites, a map or sounds, for other carts to read.
bool is_data_only(const Cart& cart);

}  // namespace tcart::archive
