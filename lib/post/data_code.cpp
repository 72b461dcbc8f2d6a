#include "post/data_code.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <span>
#include <tuple>
#include <vector>

#include "post/data_layout.h"
#include "syntax/literals.h"

namespace tcart::post {
namespace {

// One statement holds at most this many items, so that a full cart is given up on quickly.
constexpr size_t kLongestGroup = 8;
// A call takes only so many arguments.
constexpr int kMostNumerals = 64;

// "+3", and nothing for 0.
std::string plus(int number) { return number == 0 ? "" : fmt::format("{:+}", number); }

class DataWriter {
 public:
  DataWriter(const Rom& rom, const ByteWeights& weights, Printing printing)
      : rom_(rom), weights_(weights), printing_(printing) {
    for (size_t byte = 0; byte < costs_.size(); ++byte)
      costs_[byte] = weigh(literal(std::string(1, static_cast<char>(byte))), weights) - 2;
  }

  // The lightest way to group neighbouring items.
  std::string all() const {
    const std::vector<Item> items = filled_items(rom_);
    std::vector<std::string> best(items.size() + 1);  // For that many of the first.
    for (size_t end = 1; end <= items.size(); ++end) {
      for (size_t begin = end; begin-- > end - std::min(end, kLongestGroup);) {
        if (items[begin].stride != items[end - 1].stride) break;
        keep_lighter(best[end],
                     best[begin] + group(std::span(items).subspan(begin, end - begin)) + '\n');
      }
    }
    return best.back();
  }

 private:
  void keep_lighter(std::string& best, std::string other) const {
    if (best.empty() || weigh(other, weights_) < weigh(best, weights_)) best = std::move(other);
  }

  std::string literal(std::string_view bytes) const {
    return syntax::quoted_string(bytes, weights_);
  }

  // PICO-8's own new cart has a picture in sprite 0, so all of that is written.
  bool must_write(const Item& item, int address) const {
    static constexpr Rom kBlank;
    return item.address == 0 || rom_[address] != kBlank[address];
  }

  std::string group(std::span<const Item> items) const {
    const int stride = items.front().stride;
    const int origin =
        items.front().address - (items.front().height > 1 ? items.front().address % stride : 0);
    int first = static_cast<int>(rom_.size()), last = 0, left = stride, right = 0;
    for (const Item& item : items) {
      for (int byte = 0; byte < item.size(); ++byte) {
        const int address = item.address_of(byte);
        if (!must_write(item, address)) continue;
        first = std::min(first, address);
        last = std::max(last, address);
        left = std::min(left, (address - origin) % stride);
        right = std::max(right, (address - origin) % stride);
      }
    }
    const int top = (first - origin) / stride;
    const Item box = {origin + top * stride + left, right - left + 1,
                      (last - origin) / stride - top + 1, stride};
    std::string best = in_a_loop(box);
    if (last - first < 2 * box.size() + kMostNumerals)
      keep_lighter(best, as_a_run(first, last - first + 1));
    if (box.address < kSheetEnd) keep_lighter(best, by_pixel(box));
    return best;
  }

  std::string bytes_of(const Item& box) const {
    std::string bytes;
    for (int byte = 0; byte < box.size(); ++byte)
      bytes += static_cast<char>(rom_[box.address_of(byte)]);
    return bytes;
  }

  std::string as_a_run(int address, int count) const {
    const std::string bytes = bytes_of({address, count});
    std::string best = fmt::format("poke({},ord({},1,{}))", address, literal(bytes), count);
    if (count <= kMostNumerals) {
      keep_lighter(best, fmt::format("poke({},{})", address,
                                     fmt::join(std::span(rom_).subspan(address, count), ",")));
    }
    if (printing_ == Printing::Allowed)
      keep_lighter(best, "?" + literal(fmt::format("\6!{:04x}", address) + bytes));
    return best;
  }

  // poke() keeps the low byte, so a constant can move the bytes to where characters are cheap.
  std::string in_a_loop(const Item& box) const {
    std::string bytes = bytes_of(box);
    std::array<int, 256> counts{};
    for (const char byte : bytes) ++counts[static_cast<uint8_t>(byte)];
    const auto cost = [&](int shift) {
      int total = static_cast<int>(plus(-shift).size());
      for (int byte = 0; byte < 256; ++byte) total += counts[byte] * costs_[(byte + shift) & 0xff];
      return total;
    };
    int shift = 0, least = cost(0);
    for (int other = -128; other < 128; ++other) {
      if (const int total = cost(other); total < least)
        std::tie(shift, least) = std::pair(other, total);
    }
    for (char& byte : bytes) byte = static_cast<char>(byte + shift);
    const std::string place = box.height == 1 || box.width == box.stride
                                  ? "i"
                                  : fmt::format("i%{0}+i\\{0}*{1}", box.width, box.stride);
    return fmt::format("for i=0,{}do poke({}{},ord({},i+1){})end", box.size() - 1, place,
                       plus(box.address), literal(bytes), plus(-shift));
  }

  // sset() keeps the low four bits, so every pixel is a plain character.
  std::string by_pixel(const Item& box) const {
    std::string pixels;
    for (const char byte : bytes_of(box)) {
      pixels += static_cast<char>('`' + (byte & 0xf));
      pixels += static_cast<char>('`' + (byte >> 4 & 0xf));
    }
    return fmt::format("for i=0,{}do sset(i%{}{},i\\{}{},ord({},i+1))end", pixels.size() - 1,
                       2 * box.width, plus(box.address % box.stride * 2), 2 * box.width,
                       plus(box.address / box.stride), literal(pixels));
  }

  const Rom& rom_;
  const ByteWeights& weights_;
  Printing printing_;
  std::array<int, 256> costs_{};  // Of each byte, in a string.
};

}  // namespace

std::string code_for_data(const Rom& rom, const ByteWeights& weights, Printing printing) {
  return DataWriter(rom, weights, printing).all();
}

}  // namespace tcart::post
