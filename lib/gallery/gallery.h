#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "archive/archive.h"
#include "archive/result.h"

namespace tcart::gallery {

// All but the files that are parts of others.
std::vector<archive::Entry> carts_to_show(const archive::Archive& archive);

struct Gallery {
  std::filesystem::path folder;  // Carts are named by their paths from here.
  std::filesystem::path site;
  std::string title;
  archive::RuleChanges overrides = {};
  int jobs = 0;
  bool force = false;

  // Writes the page and its loops, and returns the page's path. A cart that fails gets a card
  // without a picture. `on_cart` hears of each cart in order.
  std::filesystem::path build(const std::vector<archive::Entry>& carts,
                              const std::function<void(const archive::Result&)>& on_cart) const;
};

}  // namespace tcart::gallery
