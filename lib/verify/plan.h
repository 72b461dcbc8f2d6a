#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "archive/archive.h"
#include "golden/folder.h"

namespace tcart::verify {

// A cart's shard depends on its key alone, so it stays put as others come and go.
struct Shard {
  int index = 1;
  int count = 1;

  static Shard parse(std::string_view text);  // "I/N". Throws InputError.
  bool holds(std::string_view key) const;
};

struct Task {
  archive::Entry cart;
  std::string key;              // As golden::Folder::key_of() gives it.
  bool reached = true;          // If not, only its golden file led to it.
  std::string moved_from = {};  // The key under which its golden file was found.
};

// How the carts and the golden files pair up.
struct Plan {
  std::vector<Task> tasks;           // In order of key.
  std::vector<std::string> orphans;  // The keys of golden files whose carts are gone.
  std::vector<std::string> parts;    // Files that are left out, as carts include them.
  bool any_paired = false;           // Some golden file has a cart.

  void keep_only(Shard shard);
};

// Only the golden files of carts under `paths` can be orphans or unreached, though a cart may have
// moved there from anywhere.
Plan make_plan(archive::Archive& archive, const std::vector<std::string>& paths,
               const golden::Folder& goldens, const archive::RuleChanges& overrides);

}  // namespace tcart::verify
