#include "verify/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "archive/parts.h"
#include "io/input.h"
#include "verify/blank.h"
#include "verify/moves.h"

namespace tcart::verify {
namespace {

namespace fs = std::filesystem;

using Keys = std::set<std::string>;

// A link that leads nowhere may be to a drive that is not mounted, so the carts beyond it stay.
bool is_gone(const fs::path& cart) {
  std::error_code ignored;
  if (fs::symlink_status(cart, ignored).type() != fs::file_type::not_found) return false;
  for (fs::path above = cart.parent_path(); !fs::exists(above, ignored);
       above = above.parent_path()) {
    if (fs::is_symlink(above, ignored)) return false;
    if (!above.has_relative_path()) break;
  }
  return true;
}

// The carts and folders that a run is about.
class Extent {
 public:
  Extent(const std::vector<std::string>& paths, const golden::Folder& goldens) : goldens_(goldens) {
    for (const std::string& path : paths) places_.insert(goldens.cart_of(goldens.key_of(path)));
  }

  bool holds(const std::string& key) const {
    for (fs::path above = goldens_.cart_of(key);; above = above.parent_path()) {
      if (places_.contains(above)) return true;
      if (!above.has_relative_path()) return false;
    }
  }

 private:
  const golden::Folder& goldens_;
  std::set<fs::path> places_;
};

// An included file that was once recorded doing something is a cart in its own right too.
bool is_recorded_as_cart(const golden::Folder& goldens, const std::string& key) {
  try {
    const std::optional<golden::Golden> recorded = goldens.read(key);
    return recorded && (!recorded->faults.empty() || !does_nothing(recorded->tracks));
  } catch (const golden::GoldenError&) {
    return true;
  }
}

void sort_by_key(std::vector<Task>& tasks) {
  std::stable_sort(tasks.begin(), tasks.end(),
                   [](const Task& a, const Task& b) { return a.key < b.key; });
  const auto same = [](const Task& a, const Task& b) { return a.key == b.key; };
  tasks.erase(std::unique(tasks.begin(), tasks.end(), same), tasks.end());
}

}  // namespace

Shard Shard::parse(std::string_view text) {
  Shard shard{0, 0};
  const char* const end = text.data() + text.size();
  const char* next = std::from_chars(text.data(), end, shard.index).ptr;
  if (next != end && *next == '/') next = std::from_chars(next + 1, end, shard.count).ptr;
  if (next != end || shard.index < 1 || shard.index > shard.count) {
    throw InputError(fmt::format("--shard takes I/N with I from 1 to N, not '{}'", text));
  }
  return shard;
}

bool Shard::holds(std::string_view key) const {
  return static_cast<int>(golden::hash(key) % static_cast<uint64_t>(count)) == index - 1;
}

void Plan::keep_only(Shard shard) {
  std::erase_if(tasks, [&](const Task& task) { return !shard.holds(task.key); });
  std::erase_if(orphans, [&](const std::string& key) { return !shard.holds(key); });
}

Plan make_plan(archive::Archive& archive, const std::vector<std::string>& paths,
               const golden::Folder& goldens, const archive::RuleChanges& overrides) {
  const std::vector<std::string> listed = goldens.keys();
  Keys unpaired(listed.begin(), listed.end());
  Plan plan;
  for (const archive::Entry& cart : archive.carts()) {
    plan.tasks.push_back({cart, goldens.key_of(cart.path)});
  }
  sort_by_key(plan.tasks);
  const auto is_new = [&](const Task& task) {
    return !std::binary_search(listed.begin(), listed.end(), task.key);
  };

  archive::Parts parts(archive.carts());
  if (std::any_of(plan.tasks.begin(), plan.tasks.end(), is_new)) parts.look_around(archive.carts());
  std::erase_if(plan.tasks, [&](const Task& task) {
    const bool recorded = unpaired.erase(task.key) > 0;
    plan.any_paired |= recorded;
    if (recorded) io::note_input(goldens.file_of(task.key));
    if (!parts.contains(task.cart) || is_recorded_as_cart(goldens, task.key)) return false;
    plan.parts.push_back(task.cart.path);
    if (recorded) plan.orphans.push_back(task.key);
    return true;
  });

  std::vector<Task*> newcomers;
  for (Task& task : plan.tasks) {
    if (is_new(task)) newcomers.push_back(&task);
  }
  const Extent extent(paths, goldens);
  Keys abandoned;
  std::vector<Task> unreached;
  for (const std::string& key : unpaired) {
    if (newcomers.empty() && !extent.holds(key)) continue;
    if (is_gone(goldens.cart_of(key))) {
      if (goldens.is_ours(key) && !goldens.belongs_elsewhere(key)) abandoned.insert(key);
    } else if (extent.holds(key) && goldens.is_ours(key)) {
      unreached.push_back({archive.entry_for(goldens.cart_of(key)), key, false});
    }
  }

  plan.any_paired |= claim_moved(newcomers, abandoned, goldens, overrides) > 0;
  std::copy_if(abandoned.begin(), abandoned.end(), std::back_inserter(plan.orphans),
               [&](const std::string& key) { return extent.holds(key); });
  std::sort(plan.orphans.begin(), plan.orphans.end());
  plan.tasks.insert(plan.tasks.end(), unreached.begin(), unreached.end());
  sort_by_key(plan.tasks);
  return plan;
}

}  // namespace tcart::verify
