#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cart/cart.h"
#include "command.h"
#include "run_options.h"

// The one way in which commands write a cart.
namespace tcart::cli {

std::vector<std::string> cart_format_names();

struct CartOutput {
  std::string path = "-";
  bool force = false;
  // Otherwise the path's extension says, and failing that it is plain code.
  std::optional<std::string> format = {};
  // When to take a new label. A .p8.png with no label gets one anyway.
  std::optional<double> label_seconds = {};
  RunOptions label_run = {};

  bool has_known_format() const;
  // As against plain code.
  bool is_cartridge() const;
  // Throws InputError if writing would be refused. This is for failing before long work.
  void check(const Cart& cart) const;
  // `text` is what a file of plain code gets. Warns of data that the format leaves out.
  Exit write(Cart cart, const std::string& text) const;
};

}  // namespace tcart::cli
