#include <algorithm>

#include "image/difference.h"
#include "image/png.h"
#include "minify/minify.h"
#include "platforms/hazards.h"
#include "post/cart_data.h"
#include "post/text.h"
#include "syntax/parser.h"
#include "tools.h"
#include "trace/trace.h"
#include "unminify/unminify.h"

namespace tcart::studio {
namespace {

std::map<runtime::Ticks, Frame> glimpses(std::string_view code, const Rom& rom) {
  return trace::pictures_at({code, rom}, {}, {0, 20, 40, 60, 90, 120, 180, 240});
}

// At the glimpse in which the change shows most.
std::string picture_of_change(const std::map<runtime::Ticks, Frame>& before,
                              const std::map<runtime::Ticks, Frame>& after) {
  image::Picture picture(image::kSideBySide);
  int most = -1;
  for (const auto& [tick, changed] : after) {
    if (!before.contains(tick)) continue;
    const int count = image::compare_pixels(before.at(tick), changed).count;
    if (count > most) picture = image::side_by_side(before.at(tick), changed);
    most = std::max(most, count);
  }
  return image::encode_png(picture);
}

Json offers_of(const Cart& cart, const minify::Result& result) {
  Json offers = Json::array();
  if (result.offers.empty()) return offers;
  const auto original = glimpses(cart.code, cart.rom);
  for (const minify::Offer& offer : result.offers) {
    offers.push_back(
        {{"line", locate(cart, offer.origin).line},
         {"before", restore_text(cart, offer.before, Capitals::Italic)},
         {"after", restore_text(cart, offer.after, Capitals::Italic)},
         {"saving", offer.saving},
         {"share", offer.changed_share},
         {"applied", offer.applied},
         {"picture", attach(picture_of_change(original, glimpses(offer.code, cart.rom)))}});
  }
  return offers;
}

Json rewrites_of(const Cart& cart, const minify::Result& result) {
  Json rewrites = Json::array();
  for (const minify::Rewrite& rewrite : result.rewrites) {
    rewrites.push_back({{"rule", rewrite.rule},
                        {"summary", rewrite.summary},
                        {"saving", rewrite.saving},
                        {"line", rewrite.whole_cart ? 0 : locate(cart, rewrite.origin).line}});
  }
  return rewrites;
}

Json post_with_data(const Cart& cart, const platforms::PlatformFacts& target) {
  if (cart.rom.is_blank() || post::used_data(cart.code, cart.rom, {}).is_blank()) return nullptr;
  const post::Text made =
      post::make_text(cart, {}, {{.target = std::string(target.name), .limit = target.text_limit}});
  return {{"text", made.whole}, {"length", platforms::text_length(target.platform, made.whole)}};
}

}  // namespace

Json minify_cart(const Request& request) {
  const Cart& cart = request.cart;
  const platforms::PlatformFacts& target = target_of(request);
  const int written = platforms::text_length(target.platform, post_text(cart));
  const int tokens = syntax::count_tokens(cart.code);
  const auto on_progress = [&](std::string_view, int length) {
    report({{"written", written}, {"tokens", tokens}, {"length", length}});
  };
  on_progress({}, written);
  const minify::Result result =
      minify::minify(cart.code, cart.rom,
                     {.target = std::string(target.name),
                      .limit = target.text_limit,
                      .offer_changes = true,
                      .allowed_change = request.json.at("allowedChange").get<double>(),
                      .on_progress = on_progress});
  const std::string text = restore_text(cart, result.code, Capitals::Italic);
  std::vector<std::string> notes;
  if (result.restraint != minify::Restraint::None) {
    std::optional<int> line;
    if (result.restraint_origin) line = locate(cart, *result.restraint_origin).line;
    notes.push_back(explain(result.restraint, line));
    if (result.speed_change)
      notes.back() += ", and it runs " + trace::speed_text(*result.speed_change);
  }
  for (const platforms::Hazard& hazard : platforms::find_hazards(target.platform, text)) {
    notes.push_back(platforms::explain(target.platform, hazard));
  }
  return {{"written", written},
          {"tokens", tokens},
          {"length", result.length},
          {"text", text},
          {"withData", post_with_data(cart, target)},
          {"notes", notes},
          {"rewrites", rewrites_of(cart, result)},
          {"offers", offers_of(cart, result)}};
}

Json unminify_cart(const Request& request) {
  const Cart& cart = request.cart;
  return {{"code", restore_text(cart, unminify::unminify(cart.code, cart.rom), Capitals::Ascii)}};
}

}  // namespace tcart::studio
