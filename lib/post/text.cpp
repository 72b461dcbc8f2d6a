#include "post/text.h"

#include <fmt/core.h>

#include <algorithm>

#include "platforms/hazards.h"
#include "post/cart_data.h"
#include "post/data_code.h"
#include "post/thread.h"

namespace tcart::post {
namespace {

// A part of a thread seldom ends right at its limit.
constexpr int kSlackInPost = 8;

class Composer {
 public:
  Composer(const Cart& cart, const TextRequest& request)
      : cart_(cart),
        request_(request),
        platform_(platforms::platform_named(request.minify.target)) {}

  Text compose(const runtime::Settings& settings) {
    const std::string data = data_code(settings);
    text_.data_length = code_length(platform_, data);
    text_.code = data + cart_.code;
    if (!fits(text_.code, true) || is_damaged(text_.code))
      shorten(static_cast<uint32_t>(data.size()));
    text_.whole = posted(text_.code, true);
    const std::optional<Thread> thread =
        split_code(text_.code, request_.most_posts,
                   [&](std::string_view part, bool last) { return fits(part, last); });
    const std::vector<std::string> parts = thread ? thread->parts : std::vector{text_.code};
    text_.needs_tight_joins = thread && thread->needs_tight_joins;
    if (!thread) text_.faults.push_back(excess());
    for (const std::string& part : parts) {
      text_.posts.push_back(posted(part, &part == &parts.back()));
      for (const platforms::Hazard& hazard : find_hazards(platform_, posted(part, false)))
        text_.warnings.push_back(explain(platform_, hazard));
    }
    return std::move(text_);
  }

 private:
  std::string posted(std::string_view code, bool last) const {
    return restore_text(cart_, code, Capitals::Italic) + (last ? request_.suffix : "");
  }

  bool fits(std::string_view code, bool last) const {
    const int limit = request_.minify.limit;
    return limit == 0 || text_length(platform_, posted(code, last)) <= limit;
  }

  bool is_damaged(std::string_view code) const {
    return std::ranges::any_of(find_hazards(platform_, posted(code, false)),
                               &platforms::Hazard::rewrites);
  }

  std::string data_code(const runtime::Settings& settings) {
    const Rom used = used_data(cart_.code, cart_.rom, settings);
    if (used.is_blank()) return {};
    std::string code;
    for (const Printing printing : {Printing::Allowed, Printing::Avoided}) {
      code = code_for_data(used, byte_weights(platform_), printing);
      if (runs_alike(code + cart_.code, cart_.code, cart_.rom, settings)) return code;
    }
    text_.faults.emplace_back(
        "the cart needs its data in the cartridge itself, as reload() does, and a post has none");
    return code;
  }

  void shorten(uint32_t data_size) {
    minify::Options options = request_.minify;
    options.stop_when_hopeless = true;
    if (options.limit > 0) {
      options.limit += (request_.most_posts - 1) * std::max(1, options.limit - kSlackInPost) -
                       text_length(platform_, request_.suffix);
    }
    minify::Result& result = text_.minified.emplace(minify::minify(text_.code, Rom{}, options));
    text_.code = result.code;
    const auto to_source = [&](uint32_t& origin) { origin -= std::min(origin, data_size); };
    for (minify::Rewrite& rewrite : result.rewrites) to_source(rewrite.origin);
    for (minify::Offer& offer : result.offers) to_source(offer.origin);
  }

  std::string excess() const {
    const int limit = request_.minify.limit;
    const int length = text_length(platform_, text_.whole);
    const std::string data = text_.data_length > 0 ? " with its data" : "";
    const std::string_view title = facts_of(platform_).title;
    if (request_.most_posts > 1) {
      return fmt::format(
          "even minified, the {} characters of code{} do not fit in {} posts of {} on {}", length,
          data, request_.most_posts, limit, title);
    }
    const int posts = length / std::max(1, limit - kSlackInPost) + 1;
    return fmt::format(
        "even minified, the code{} is {} over the limit of {} on {}{}", data, length - limit, limit,
        title, posts <= kMostPosts ? fmt::format("; --posts {} makes a thread", posts) : "");
  }

  const Cart& cart_;
  const TextRequest& request_;
  platforms::Platform platform_;
  Text text_;
};

}  // namespace

Text make_text(const Cart& cart, const runtime::Settings& settings, const TextRequest& request) {
  return Composer(cart, request).compose(settings);
}

}  // namespace tcart::post
