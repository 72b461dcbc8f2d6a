#pragma once

#include <cstdint>
#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace tcart::io {

// The files that one job wrote in a folder, each with a hash of its bytes. It is kept in that
// folder, under .tcart, and is how tcart tells its own files from a person's.
class Ledger {
 public:
  // Loads what an earlier run of `job` recorded, if anything.
  Ledger(std::filesystem::path folder, std::string job);

  // Names are relative to the folder, with "/" between their parts.
  std::vector<std::string> names() const;
  // Whether the file is there, just as it was written.
  bool is_unchanged(const std::string& name) const;

  void add(const std::string& name, std::string_view bytes);
  void add_all(const Ledger& other);
  void clear() { entries_.clear(); }
  // An empty ledger leaves no file. Throws InputError.
  void save() const;

 private:
  std::filesystem::path folder_;
  std::string job_;
  std::filesystem::path file_;
  std::set<std::pair<std::string, uint64_t>> entries_;
};

// Whether `name` stays in `folder` and passes through no link. A pull request can plant either.
bool is_plainly_within(const std::filesystem::path& folder, const std::filesystem::path& name);

}  // namespace tcart::io
