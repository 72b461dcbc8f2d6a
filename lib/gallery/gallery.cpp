#include "gallery/gallery.h"

#include <fmt/core.h>

#include <algorithm>

#include "archive/parts.h"
#include "base/spelling.h"
#include "cart/losses.h"
#include "cart/save.h"
#include "gallery/animation.h"
#include "golden/hash.h"
#include "io/output_folder.h"
#include "io/parallel.h"
#include "io/paths.h"
#include "pages/gallery_page.h"
#include "syntax/parser.h"

namespace tcart::gallery {
namespace {

using archive::Fault;
using archive::Status;

constexpr const char* kIndex = "index.html";

// Empty if a link cannot hold all that the cart needs.
std::string link_to_run(Cart cart, const archive::Post& post) {
  Rom sprites{};
  std::copy_n(cart.rom.begin(), kSpriteBytes, sprites.begin());
  if (!lost_data(cart.rom, sprites).empty()) return {};
  try {
    if (post.fit.minified) cart.code = read_cart("post", post.text).code;
    return education_link(cart);
  } catch (const InputError&) {
    return {};
  }
}

void describe_code(const Cart& cart, const archive::Rules& rules, pages::GalleryCard& card) {
  const archive::Post post = archive::post_of(cart, rules, archive::Minifying::Fully);
  card.code = post.text;
  if (post.fit.minified) card.source = code_text(cart);
  card.length = post.fit.text();
  card.fits = post.fit.fits();
  card.tokens = syntax::count_tokens(cart.code);
  card.run_address = link_to_run(cart, post);
}

struct Exhibit {
  archive::Result result;
  std::optional<pages::GalleryCard> card = {};
};

Exhibit make_exhibit(const Gallery& gallery, io::OutputFolder& site, const archive::Entry& entry) {
  const archive::Rules rules = entry.rules(gallery.overrides);
  if (rules.skip.set) return {{entry.path, Status::Skipped, rules.skip.reason}};
  const std::filesystem::path path = io::absolute_path(entry.path);
  const std::filesystem::path relative = path.lexically_relative(io::absolute_path(gallery.folder));

  archive::Result result{entry.path};
  pages::GalleryCard card;
  card.name = (relative == "." ? path.filename() : relative).generic_string();
  Cart cart;
  Animation animation;
  Fault fault = Fault::Syntax;
  try {
    cart = entry.load();
    if (archive::is_data_only(cart)) {
      return {{entry.path, Status::Skipped, "it has data, but no code"}};
    }
    const Title title = title_of(cart);
    card.title = restore_text(cart, title.name, Capitals::Ascii);
    card.byline = restore_text(cart, title.byline, Capitals::Ascii);
    const runtime::Program program(cart.code, cart.rom);
    fault = Fault::Crash;
    animation = animate(program, rules);
    describe_code(cart, rules, card);
  } catch (const CartError& error) {
    result.problems.push_back(archive::code_problem(fault, cart, error.diagnostic()));
  } catch (const std::exception& error) {
    result.problems.push_back({Fault::Unreadable, error.what()});
  }

  if (result.problems.empty()) {
    card.picture = fmt::format("loops/{:016x}.gif", golden::hash(card.name));
    card.caption = animation.caption;
    site.add(card.picture, animation.gif);
  } else {
    result.status = rules.expect_failure.set ? Status::ExpectedFailure : Status::Failed;
  }
  return {std::move(result), std::move(card)};
}

}  // namespace

std::vector<archive::Entry> carts_to_show(const archive::Archive& archive) {
  std::vector<archive::Entry> carts = archive.carts();
  archive::Parts parts(carts);
  parts.look_around(carts);
  std::erase_if(carts, [&](const archive::Entry& cart) { return parts.contains(cart); });
  return carts;
}

std::filesystem::path Gallery::build(
    const std::vector<archive::Entry>& carts,
    const std::function<void(const archive::Result&)>& on_cart) const {
  io::OutputFolder files(site, "gallery", force);
  files.check(kIndex);
  std::vector<pages::GalleryCard> cards;
  io::parallel_ordered(
      carts.size(), jobs, [&](size_t i) { return make_exhibit(*this, files, carts[i]); },
      [&](size_t, Exhibit exhibit) {
        on_cart(exhibit.result);
        if (exhibit.card) cards.push_back(std::move(*exhibit.card));
      });
  files.add(kIndex, pages::gallery_page(title, cards));
  files.commit();
  return site / kIndex;
}

}  // namespace tcart::gallery
