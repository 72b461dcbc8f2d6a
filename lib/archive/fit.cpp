#include "archive/fit.h"

#include <fmt/core.h>

#include "minify/minify.h"
#include "platforms/platform.h"

namespace tcart::archive {

std::string Fit::text() const {
  std::string text = fmt::format("counts {} on {}", written.length, platform);
  if (minified) text += fmt::format(", and {} once minified", minified->length);
  if (!fits()) text += fmt::format(": {} over the limit of {}", length() - limit, limit);
  return text;
}

Fit measure_fit(const Cart& cart, const Rules& rules) {
  const platforms::Platform platform = platforms::platform_named(rules.target);
  const auto post = [&](std::string_view code) {
    return Post{to_utf8(code, Capitals::Italic), platforms::code_length(platform, code)};
  };
  const platforms::PlatformFacts& facts = platforms::facts_of(platform);
  Fit fit{std::string(facts.title), rules.limit.value_or(facts.text_limit), post(cart.code)};
  if (!fit.fits()) {
    const minify::Options options{.target = rules.target,
                                  .limit = fit.limit,
                                  .stop_when_it_fits = true,
                                  .stop_when_hopeless = true};
    fit.minified = post(minify::minify(cart.code, cart.rom, options).code);
  }
  return fit;
}

}  // namespace tcart::archive
