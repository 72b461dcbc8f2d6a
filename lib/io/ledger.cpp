#include "io/ledger.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <charconv>
#include <sstream>
#include <utility>

#include "base/diagnostic.h"
#include "io/input.h"
#include "io/output.h"
#include "io/printable.h"

namespace tcart::io {
namespace {

namespace fs = std::filesystem;

constexpr size_t kHashDigits = 16;
constexpr size_t kMaxLedgerBytes = size_t{64} << 20;
// More than any file that goes in a folder of outputs.
constexpr size_t kMaxListedFileBytes = size_t{1} << 30;

uint64_t hash_of(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace

Ledger::Ledger(fs::path folder, std::string job)
    : folder_(std::move(folder)),
      job_(std::move(job)),
      file_(fs::path(".tcart") / fmt::format("{:0{}x}", hash_of(job_), kHashDigits)) {
  std::error_code ignored;
  if (!is_plainly_within(folder_, file_) || !fs::is_regular_file(folder_ / file_, ignored)) return;
  std::istringstream lines(read_start(folder_ / file_, kMaxLedgerBytes));
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    uint64_t hash = 0;
    const char* end = std::from_chars(line.data(), line.data() + line.size(), hash, 16).ptr;
    if (end == line.data() + kHashDigits && *end == ' ') entries_.emplace(end + 1, hash);
  }
}

std::vector<std::string> Ledger::names() const {
  std::vector<std::string> all;
  for (const auto& [name, hash] : entries_) {
    if (all.empty() || all.back() != name) all.push_back(name);
  }
  return all;
}

bool Ledger::is_unchanged(const std::string& name) const {
  const auto first = entries_.lower_bound({name, 0});
  std::error_code ignored;
  return first != entries_.end() && first->first == name && is_plainly_within(folder_, name) &&
         fs::is_regular_file(folder_ / name, ignored) &&
         entries_.contains({name, hash_of(read_start(folder_ / name, kMaxListedFileBytes))});
}

void Ledger::add(const std::string& name, std::string_view bytes) {
  entries_.emplace(name, hash_of(bytes));
}

void Ledger::add_all(const Ledger& other) {
  entries_.insert(other.entries_.begin(), other.entries_.end());
}

void Ledger::save() const {
  const fs::path path = folder_ / file_;
  if (!is_plainly_within(folder_, file_)) {
    throw InputError(fmt::format("refusing to write '{}' through a symbolic link", path.string()));
  }
  if (entries_.empty()) {
    std::error_code ignored;
    if (fs::remove(path, ignored)) fs::remove(path.parent_path(), ignored);
    return;
  }
  std::string text = fmt::format("# tcart may replace or remove these files, which it wrote: {}\n",
                                 printable_line(job_));
  for (const auto& [name, hash] : entries_) {
    text += fmt::format("{:0{}x} {}\n", hash, kHashDigits, name);
  }
  make_folder(path.parent_path());
  write_file({.path = path, .kind = FileKind::Text, .force = true}, text);
}

bool is_plainly_within(const fs::path& folder, const fs::path& name) {
  if (name.empty() || name.has_root_path()) return false;
  fs::path path = folder;
  std::error_code ignored;
  for (const fs::path& part : name) {
    if (part == ".." || fs::is_symlink(path /= part, ignored)) return false;
  }
  return true;
}

}  // namespace tcart::io
