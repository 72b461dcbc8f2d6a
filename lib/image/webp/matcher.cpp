#include "image/webp/matcher.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

namespace tcart::image::webp {
namespace {

constexpr uint32_t kLongestCopy = 4096;
constexpr uint32_t kFurthestCopy = (1 << 20) - 120;
constexpr int kHashBits = 12;
constexpr int kHashedPixels = 4;
constexpr int kPlacesTried = 8;
// About what each costs, in bits. A copy from afar also pays for the bits of its distance.
constexpr int kRunBits = 7;
constexpr int kCopyFromAboveBits = 6;
constexpr int kFarCopyBits = 13;

uint64_t word_at(const uint8_t* bytes) {
  uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

int common_length(const uint8_t* a, const uint8_t* b, int most) {
  for (int length = 0; length < most; length += 8) {
    if (const uint64_t differing = word_at(a + length) ^ word_at(b + length))
      return std::min(most, length + std::countr_zero(differing) / 8);
  }
  return most;
}

class Matcher {
 public:
  explicit Matcher(const Rows& rows)
      : rows_(rows),
        hashed_bytes_(std::min(kHashedPixels * rows.pixel_bytes, 8)),
        earlier_(rows.bytes.size()),
        runs_before_(rows.width + 1) {}

  std::vector<Token> run() {
    tokens_.reserve(rows_.bytes.size() / 4);
    for (y_ = 0; y_ < rows_.height; ++y_) {
      row_ = &rows_.bytes[static_cast<size_t>(y_) * rows_.width];
      for (int x = 0; x < rows_.width; ++x)
        runs_before_[x + 1] = runs_before_[x] + (x == 0 || row_[x] != row_[x - 1]);
      for (int x = 0; x < rows_.width;) {
        const int end = x + step(x);
        for (int first = x; x < end; ++x) {
          if (x == first || runs_before_[x + 1] != runs_before_[x]) remember(x);
        }
      }
      copy(rows_.width, (rows_.repeats - 1) * rows_.width);
    }
    return std::move(tokens_);
  }

 private:
  struct Place {
    uint16_t x = 0;
    uint16_t y = UINT16_MAX;
  };
  struct Copy {
    uint32_t distance = 0;
    int length = 0;
    int saving = 0;  // In bits, about.
  };

  size_t index_of(Place place) const {
    return static_cast<size_t>(place.y) * rows_.width + place.x;
  }

  Place& latest_like(int x) {
    const uint64_t key = word_at(row_ + x) << (64 - 8 * hashed_bytes_);
    return latest_[key * 0x9e3779b97f4a7c15U >> (64 - kHashBits)];
  }

  void remember(int x) {
    const Place place = {static_cast<uint16_t>(x), static_cast<uint16_t>(y_)};
    earlier_[index_of(place)] = std::exchange(latest_like(x), place);
  }

  // No copy goes past the end of a row.
  void consider(int x, Place from, Copy& best) const {
    const int length = common_length(row_ + x, &rows_.bytes[index_of(from)],
                                     rows_.width - std::max<int>(x, from.x));
    if (length <= best.length) return;
    // An earlier row is nearest in its last repeat.
    const int rows_back = from.y == y_ ? 0 : (y_ - from.y - 1) * rows_.repeats + 1;
    const auto distance = static_cast<uint32_t>(rows_back * rows_.width + x - from.x);
    const bool is_above = rows_back == 1 && from.x == x;
    const int cost = is_above ? (x == 0 ? 0 : kCopyFromAboveBits)
                              : kFarCopyBits + static_cast<int>(std::bit_width(distance));
    // A run that is copied only in part still has to be finished.
    const int runs = runs_before_[std::min(x + length + 1, rows_.width)] - runs_before_[x + 1] +
                     (x + length == rows_.width);
    const int saving = runs * kRunBits - cost;
    if (saving >= best.saving && runs > 0 && distance <= kFurthestCopy)
      best = {distance, length, saving};
  }

  Copy best_copy(int x) {
    Copy best;
    if (y_ > 0) consider(x, {static_cast<uint16_t>(x), static_cast<uint16_t>(y_ - 1)}, best);
    Place place = latest_like(x);
    for (int tried = 0; tried < kPlacesTried && place.y != UINT16_MAX; ++tried) {
      consider(x, place, best);
      place = earlier_[index_of(place)];
    }
    return best;
  }

  // Gives how many bytes it covered.
  int step(int x) {
    if (const Copy best = best_copy(x); best.length > 0) return copy(best.distance, best.length);
    const int run = 1 + common_length(row_ + x + 1, row_ + x, rows_.width - x - 1);
    const bool continues = x > 0 && row_[x - 1] == row_[x];
    if (!continues || run == 1) tokens_.push_back({0, row_[x]});
    if (run > 1) copy(1, continues ? run : run - 1);
    return run;
  }

  int copy(uint32_t distance, int length) {
    for (auto left = static_cast<uint32_t>(length); left > 0;) {
      if (tokens_.back().distance != distance || tokens_.back().value == kLongestCopy)
        tokens_.push_back({distance, 0});
      const uint32_t added = std::min(left, kLongestCopy - tokens_.back().value);
      tokens_.back().value += added;
      left -= added;
    }
    return length;
  }

  const Rows& rows_;
  int hashed_bytes_;
  std::array<Place, 1 << kHashBits> latest_{};
  std::vector<Place> earlier_;    // For each place, the last one before it with the same hash.
  std::vector<int> runs_before_;  // In this row.
  const uint8_t* row_ = nullptr;
  int y_ = 0;
  std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> find_tokens(const Rows& rows) { return Matcher(rows).run(); }

}  // namespace tcart::image::webp
