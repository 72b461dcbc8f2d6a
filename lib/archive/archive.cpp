#include "archive/archive.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/ascii.h"
#include "io/archive_root.h"
#include "io/input.h"
#include "io/paths.h"

namespace tcart::archive {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse_path(const fs::path& path, std::string_view cause) {
  throw InputError(fmt::format("cannot read '{}': {}", path.string(), cause));
}

enum class Unreadable : uint8_t { Refused, Skipped };

void search(const fs::path& folder, Unreadable unreadable, std::vector<fs::path>& carts) {
  std::error_code error;
  const fs::directory_iterator entries(folder, error);
  if (error && unreadable == Unreadable::Refused) refuse_path(folder, error.message());
  for (const fs::directory_entry& entry : entries) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with('.')) continue;
    const fs::path path = folder == "." ? fs::path(name) : entry.path();
    const bool link = entry.is_symlink();
    if (!link && entry.is_directory()) {
      search(path, unreadable, carts);
    } else if (is_cart_name(name) && (link || entry.is_regular_file())) {
      carts.push_back(path);
    }
  }
}

fs::path root_of(const fs::path& folder) {
  return io::archive_root(folder).value_or(io::absolute_path(folder));
}

}  // namespace

Rules Entry::rules(const RuleChanges& overrides) const {
  Rules result;
  if (!scope->configs.empty()) {
    const fs::path cart = io::absolute_path(path);
    for (const auto& config : scope->configs) config->apply_to(result, cart);
  }
  overrides.apply_to(result);
  return result;
}

Cart Entry::load() const {
  if (link && !io::lies_within(path, scope->root)) {
    throw InputError("it links to a file outside the archive");
  }
  return load_cart(path, scope->root);
}

bool is_cart_name(std::string_view name) {
  const std::string lower = lower_case(name);
  return lower.ends_with(".lua") || lower.ends_with(".p8") || lower.ends_with(".p8.png");
}

std::vector<fs::path> list_carts(const fs::path& folder) {
  std::vector<fs::path> carts;
  search(folder, Unreadable::Skipped, carts);
  return carts;
}

Archive::Archive(const std::vector<std::string>& paths) {
  for (const std::string& path : paths) add(path);
  std::map<std::string, Entry> in_order;
  for (const Entry& cart : carts_) {
    const std::string place = io::absolute_path(cart.path).generic_string();
    in_order.try_emplace(place, cart).first->second.named |= cart.named;
  }
  carts_.clear();
  for (auto& [place, cart] : in_order) carts_.push_back(std::move(cart));
}

void Archive::add(const fs::path& given) {
  std::error_code error;
  const fs::file_status status = fs::status(given, error);
  if (error) refuse_path(given, error.message());
  const fs::path path = io::tidy_path(given);
  const bool named = fs::is_regular_file(status);
  std::vector<fs::path> found;
  if (named) {
    found.push_back(path);
  } else if (fs::is_directory(status)) {
    search(path, Unreadable::Refused, found);
  } else {
    refuse_path(given, "it is neither a file nor a folder");
  }
  for (const fs::path& cart : found) io::note_input(cart);
  const fs::path root = root_of(named ? path.parent_path() : path);
  for (const fs::path& cart : found) {
    // "-" alone would mean standard input.
    carts_.push_back({.path = cart == "-" ? "./-" : cart.generic_string(),
                      .scope = scope_of(io::absolute_path(cart).parent_path(), root),
                      .link = !named && fs::is_symlink(cart, error),
                      .named = named});
  }
}

Archive::SharedScope Archive::scope_of(const fs::path& folder, const fs::path& root) {
  SharedScope& scope = scopes_[{folder, root}];
  if (scope) return scope;
  const bool is_top = folder == root || !folder.has_relative_path();
  Scope made = is_top ? Scope{root, {}} : *scope_of(folder.parent_path(), root);
  const fs::path file = folder / io::kConfigName;
  if (std::error_code ignored; fs::exists(file, ignored)) {
    std::shared_ptr<const Config>& config = configs_[folder];
    if (!config) config = std::make_shared<Config>(io::shown_path(file));
    made.configs.push_back(config);
  }
  return scope = std::make_shared<Scope>(std::move(made));
}

// Settings are not read from beyond a link, which may lead anywhere.
Entry Archive::entry_for(const fs::path& cart) {
  const fs::path shown = io::shown_path(cart);
  fs::path folder = ".";
  for (const fs::path& part : shown.parent_path()) {
    if (std::error_code ignored; fs::is_symlink(folder / part, ignored)) break;
    folder /= part;
  }
  return {shown.string(), scope_of(io::absolute_path(folder), root_of(folder))};
}

std::vector<std::string> Archive::warnings() const {
  std::vector<fs::path> found;
  found.reserve(carts_.size());
  for (const Entry& cart : carts_) found.push_back(io::absolute_path(cart.path));
  std::vector<std::string> warnings;
  for (const auto& [folder, config] : configs_) {
    if (config->idle_sections(found).empty()) continue;
    for (std::string& text : config->idle_sections(list_carts(folder))) {
      warnings.push_back(std::move(text));
    }
  }
  return warnings;
}

}  // namespace tcart::archive
