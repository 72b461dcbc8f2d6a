#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "archive/rules.h"

namespace tcart::archive {

// A table [carts."pattern"].
struct Section {
  std::string pattern;  // A cart, a folder or a glob, relative to the file.
  std::string place;    // "file:line:column: "
  RuleChanges changes;
};

// A tcart.toml file. The paths of carts are absolute and tidy.
class Config {
 public:
  explicit Config(const std::filesystem::path& file);  // Throws InputError, naming the line.
  Config(const Config&) = delete;
  Config& operator=(const Config&) = delete;

  const std::filesystem::path& folder() const { return folder_; }
  void apply_to(Rules& rules, const std::filesystem::path& cart) const;
  // A warning for each table that names nothing which exists, and matches none of these carts.
  std::vector<std::string> idle_sections(const std::vector<std::filesystem::path>& carts) const;

 private:
  std::vector<size_t> sections_for(const std::filesystem::path& cart) const;

  std::filesystem::path folder_;
  RuleChanges for_all_;
  std::vector<Section> sections_;  // In the order written: later ones win.
  // An archive may have a table for each cart, so a cart must not try them all.
  std::unordered_map<std::string_view, std::vector<size_t>> by_prefix_;
};

}  // namespace tcart::archive
