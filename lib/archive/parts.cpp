#include "archive/parts.h"

#include "cart/losses.h"
#include "io/input.h"
#include "io/paths.h"

namespace tcart::archive {
namespace {

namespace fs = std::filesystem;

fs::path real_path(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(io::absolute_path(path), ignored);
}

}  // namespace

Parts::Parts(const std::vector<Entry>& carts) {
  for (const Entry& cart : carts) read(cart, included_here_);
}

void Parts::look_around(const std::vector<Entry>& carts) {
  std::set<std::string> seen;
  std::map<fs::path, std::shared_ptr<const Scope>> roots;
  for (const Entry& cart : carts) {
    seen.insert(io::absolute_path(cart.path).string());
    if (!cart.named) roots.try_emplace(cart.scope->root, cart.scope);
  }
  for (const auto& [root, scope] : roots) {
    for (const fs::path& cart : list_carts(root)) {
      if (seen.contains(cart.string())) continue;
      read({.path = cart.string(), .scope = scope, .link = true}, included_elsewhere_);
    }
  }
}

void Parts::read(const Entry& entry, std::set<fs::path>& parts) {
  if (entry.link && !io::lies_within(entry.path, entry.scope->root)) return;
  if (std::error_code ignored; !fs::is_regular_file(entry.path, ignored)) return;
  const std::vector<fs::path> files = included_files(entry.path);
  if (!files.empty()) includers_.insert(real_path(entry.path));
  for (const fs::path& file : files) {
    if (!io::lies_within(file, entry.scope->root)) continue;
    parts.insert(real_path(file));
    io::note_input(file);
  }
}

// Carts that include tabs of each other, or of themselves, must not all drop out.
bool Parts::contains(const Entry& entry) const {
  if (includers_.empty()) return false;
  const fs::path file = real_path(entry.path);
  return !includers_.contains(file) &&
         (included_here_.contains(file) || (!entry.named && included_elsewhere_.contains(file)));
}

bool is_data_only(const Cart& cart) {
  return cart.code.empty() && !lost_data(cart.rom, {}).empty();
}

}  // namespace tcart::archive
