#include "archive/fit.h"

#include <fmt/core.h>

#include "minify/minify.h"
#include "platforms/platform.h"

namespace tcart::archive {

std::string Fit::text() const {
  std::string text = fmt::format("counts {} on {}", written, platform);
  if (minified) text += fmt::format(", and {} once minified", *minified);
  if (!fits()) text += fmt::format(": {} over the limit of {}", length() - limit, limit);
  return text;
}

Post post_of(const Cart& cart, const Rules& rules, Minifying minifying) {
  const platforms::Platform platform = platforms::platform_named(rules.target);
  const platforms::PlatformFacts& facts = platforms::facts_of(platform);
  Post post{post_text(cart), {facts.title, rules.limit.value_or(facts.text_limit)}};
  post.fit.written = platforms::text_length(platform, post.text);
  if (post.fit.fits()) return post;
  const minify::Result result =
      minify::minify(cart.code, cart.rom,
                     {.target = rules.target,
                      .limit = post.fit.limit,
                      .stop_when_it_fits = minifying == Minifying::UntilItFits,
                      .stop_when_hopeless = true});
  post.text = restore_text(cart, result.code, Capitals::Italic);
  post.fit.minified = result.length;
  return post;
}

}  // namespace tcart::archive
