#include "image/gif/batch.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "image/bytes.h"

namespace tcart::image::gif {
namespace {

constexpr size_t kImpossible = std::numeric_limits<size_t>::max();
constexpr size_t kMaxBlockBytes = 255;
// A recipe this close to the best is tried again on later pictures.
constexpr size_t kRivalPercent = 104;
// A picture this much larger or smaller than the last one surveyed is a new scene.
constexpr size_t kSceneChangePercent = 140;

bool contains(Symbols symbols, Symbol symbol) { return (symbols >> symbol & 1) != 0; }

// Transparency borrows the first index that the picture does not need, so it seldom costs a bit.
std::optional<Alphabet> alphabet_for(Symbols used, const ColourTable& table) {
  Alphabet alphabet;
  bool wants_transparent = contains(used, kTransparent);
  for (size_t index = 0; index < table.size(); ++index) {
    if (contains(used, table[index])) {
      alphabet.index[table[index]] = static_cast<uint8_t>(index);
    } else if (std::exchange(wants_transparent, false)) {
      alphabet.index[kTransparent] = static_cast<uint8_t>(index);
    } else {
      continue;
    }
    while (index >> alphabet.bits != 0) ++alphabet.bits;
  }
  if (wants_transparent) return std::nullopt;
  return alphabet;
}

}  // namespace

BatchEncoder::BatchEncoder(ColourTable table, int scale)
    : table_(std::move(table)), scale_(scale) {}

// Returns the size, and keeps the result if it is the smallest for this picture so far.
size_t BatchEncoder::attempt(Recipe recipe) {
  const Runs scanned = scanner_.scan(recipe.unchanged, recipe.interlaced);
  const std::optional<Alphabet> alphabet = alphabet_for(scanned.used, table_);
  if (!alphabet) return kImpossible;
  const std::string_view data = lzw_.compress(
      scanned.runs, *alphabet, {recipe.back_off, recipe.interlaced, recipe.margin * scale_ / 2});
  if (best_.data.empty() || data.size() < best_.data.size()) {
    best_.recipe = recipe;
    best_.code_bits = alphabet->bits;
    best_.transparent_index.reset();
    if (contains(scanned.used, kTransparent)) {
      best_.transparent_index = alphabet->index[kTransparent];
    }
    best_.data = data;
  }
  return data.size();
}

// Varies one choice at a time. Returns the recipes that came close, the best first.
std::vector<Recipe> BatchEncoder::survey() {
  std::vector<std::pair<size_t, Recipe>> sizes;
  const auto measure = [&](Recipe recipe) { sizes.emplace_back(attempt(recipe), recipe); };
  for (const Unchanged unchanged :
       {Unchanged::Opaque, Unchanged::Transparent, Unchanged::LongestRun, Unchanged::WholeRuns}) {
    measure({unchanged});
  }
  for (const int margin : {1, 4}) measure({.unchanged = best_.recipe.unchanged, .margin = margin});
  measure({best_.recipe.unchanged, BackOff::ForRuns});
  measure({best_.recipe.unchanged, BackOff::Never});
  measure({best_.recipe.unchanged, best_.recipe.back_off, true, best_.recipe.margin});
  std::stable_sort(sizes.begin(), sizes.end(),
                   [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<Recipe> rivals;
  for (const auto& [size, recipe] : sizes) {
    if (size <= best_.data.size() * kRivalPercent / 100) rivals.push_back(recipe);
  }
  return rivals;
}

void BatchEncoder::append_best(std::string& out, Rect area, int centiseconds) const {
  constexpr int kKeepPicture = 1 << 2;
  out += "\x21\xf9\x04";
  out += static_cast<char>(kKeepPicture | (best_.transparent_index ? 1 : 0));
  append_little_endian(out, centiseconds, 2);
  out += static_cast<char>(best_.transparent_index.value_or(0));
  out += '\0';

  out += ',';
  for (const int number : {area.x, area.y, area.size.width, area.size.height}) {
    append_little_endian(out, number * scale_, 2);
  }
  out += best_.recipe.interlaced ? '\x40' : '\0';
  out += static_cast<char>(best_.code_bits);
  for (size_t at = 0; at < best_.data.size(); at += kMaxBlockBytes) {
    const std::string_view block = std::string_view(best_.data).substr(at, kMaxBlockBytes);
    out += static_cast<char>(block.size());
    out += block;
  }
  out += '\0';
}

std::string BatchEncoder::encode(const Batch& batch) {
  std::string out;
  const Picture* before = batch.before ? &*batch.before : nullptr;
  std::vector<Recipe> rivals;
  size_t surveyed_size = 0;
  for (const Shown& shown : batch.pictures) {
    Rect area = {.size = shown.picture.size};
    if (before != nullptr) area = changed_area(*before, shown.picture);
    if (area.empty()) area.size = {1, 1};
    scanner_.load(before, shown.picture, area, scale_);
    best_.data.clear();

    const size_t size = rivals.empty() ? kImpossible : attempt(rivals.front());
    if (size > surveyed_size * kSceneChangePercent / 100 ||
        size < surveyed_size * 100 / kSceneChangePercent) {
      rivals = survey();
      surveyed_size = before != nullptr ? best_.data.size() : 0;
    } else if (rivals.size() > 1) {
      // The rivals take turns to challenge the holder.
      if (attempt(rivals[1]) < size) std::swap(rivals[0], rivals[1]);
      std::rotate(rivals.begin() + 1, rivals.begin() + 2, rivals.end());
    }
    append_best(out, area, shown.centiseconds);
    before = &shown.picture;
  }
  return out;
}

}  // namespace tcart::image::gif
