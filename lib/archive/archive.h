#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "archive/config.h"
#include "cart/cart.h"

namespace tcart::archive {

// What the carts of one folder share.
struct Scope {
  std::filesystem::path root;  // Absolute. Links and #include may not lead out of it.
  std::vector<std::shared_ptr<const Config>> configs;  // Outermost first.
};

// A cart that has been found. There may be very many, so it is kept small.
struct Entry {
  std::string path;  // As the user would name it.
  std::shared_ptr<const Scope> scope;
  bool link = false;   // It was found as a symbolic link.
  bool named = false;  // The user gave this very file.

  Rules rules(const RuleChanges& overrides) const;
  Cart load() const;  // Throws InputError.
};

// Whether the name ends in .lua, .p8 or .p8.png, in any case.
bool is_cart_name(std::string_view name);

// The files under a folder that have such names. Hidden files and folders are passed over, as are
// folders that cannot be read, and links to folders are not followed.
std::vector<std::filesystem::path> list_carts(const std::filesystem::path& folder);

// Some carts, with the settings that each tcart.toml above them gives.
class Archive {
 public:
  // Each path is a cart, or a folder to search. Throws InputError for a path that cannot be read or
  // a faulty tcart.toml.
  explicit Archive(const std::vector<std::string>& paths);

  const std::vector<Entry>& carts() const { return carts_; }  // In order of path, each once.

  // For a cart that the search did not reach.
  Entry entry_for(const std::filesystem::path& cart);

  // About tables that apply to no cart, whether or not it is one of these.
  std::vector<std::string> warnings() const;

 private:
  using SharedScope = std::shared_ptr<const Scope>;

  void add(const std::filesystem::path& given);
  SharedScope scope_of(const std::filesystem::path& folder, const std::filesystem::path& root);

  std::vector<Entry> carts_;
  std::map<std::filesystem::path, std::shared_ptr<const Config>> configs_;
  std::map<std::pair<std::filesystem::path, std::filesystem::path>, SharedScope> scopes_;
};

}  // namespace tcart::archive
