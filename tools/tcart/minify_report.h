#pragma once

#include <string>
#include <vector>

#include "cart/cart.h"
#include "json.h"
#include "minify/minify.h"
#include "platforms/platform.h"

namespace tcart::cli {

// The result as it will be posted.
struct MinifiedText {
  const Cart& cart;
  const platforms::PlatformFacts& platform;
  minify::Result result;
  std::string text;  // UTF-8, with the suffix.
  int reserved;      // For the suffix.
  int limit;

  int length() const { return result.length + reserved; }
  bool fits() const { return limit == 0 || length() <= limit; }
  int line_of(uint32_t origin) const { return locate(cart, origin).line; }
  std::string shown(std::string_view code) const {
    return restore_text(cart, code, Capitals::Italic);
  }
};

void print_report(const MinifiedText& post, bool explain);
Json report_of(const MinifiedText& post, const std::vector<std::string>& warnings);

}  // namespace tcart::cli
