#include "cart/education_link.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "base/ascii.h"
#include "cart/compression.h"
#include "cart/save.h"
#include "syntax/limits.h"

namespace tcart {
namespace {

// Its last two digits are the other way round from the usual alphabet for addresses.
constexpr std::string_view kDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
constexpr std::string_view kSite = "pico-8-edu.com/";
constexpr ptrdiff_t kLongRun = 4;

void append_code(std::string& link, std::string_view stored) {
  for (size_t at = 0; at < stored.size(); at += 3) {
    const std::string_view group = stored.substr(at, 3);
    uint32_t bits = 0;
    for (size_t i = 0; i < group.size(); ++i)
      bits |= static_cast<uint8_t>(group[i]) << (16 - 8 * i);
    for (size_t i = 0; i < 4; ++i)
      link += i <= group.size() ? kDigits[bits >> (18 - 6 * i) & 63] : '=';
  }
}

// A digit is a colour and a run of 1, 2 or 3, or else a run of 4 plus the next digit.
void append_sprites(std::string& link, const Rom& rom) {
  std::vector<int> pixels;
  for (size_t i = 0; i < kSpriteBytes; ++i) pixels.insert(pixels.end(), {rom[i] & 15, rom[i] >> 4});
  while (!pixels.empty() && pixels.back() == 0) pixels.pop_back();
  if (!pixels.empty()) link += "&g=";
  for (auto run = pixels.begin(); run != pixels.end();) {
    const auto limit = run + std::min(pixels.end() - run, kLongRun + 63);
    const auto length = std::find_if(run, limit, [&](int colour) { return colour != *run; }) - run;
    link += kDigits[*run + 16 * (std::min(length, kLongRun) - 1)];
    if (length >= kLongRun) link += kDigits[length - kLongRun];
    run += length;
  }
}

// What follows the site's name, if the text starts with that.
std::optional<std::string_view> after_site(std::string_view text) {
  // The first two are how Windows saves a link.
  for (const std::string_view start :
       {"[internetshortcut]", "url=", "https://", "http://", "www."}) {
    text = trim(text);
    if (lower_case(text.substr(0, start.size())) == start) text.remove_prefix(start.size());
  }
  if (lower_case(text.substr(0, kSite.size())) != kSite) return std::nullopt;
  return text.substr(kSite.size());
}

std::vector<int> digits_of_field(std::string_view query, char name) {
  size_t begin = std::string_view::npos;
  for (const char before : {'?', '&', ';'}) {  // The last ends "&amp;".
    begin = std::min(begin, query.find(std::string{before, name, '='}));
  }
  if (begin == std::string_view::npos) return {};
  query.remove_prefix(begin + 3);
  std::vector<int> digits;
  // Padding may have been escaped as %3D.
  for (const char letter : query.substr(0, query.find_first_of("&=%#"))) {
    const size_t digit = kDigits.find(letter);
    if (digit == std::string_view::npos) throw InputError("the link is damaged or cut short");
    digits.push_back(static_cast<int>(digit));
  }
  return digits;
}

std::string read_code(const std::vector<int>& digits) {
  std::string stored;
  uint32_t bits = 0;
  int count = 0;
  for (const int digit : digits) {
    bits = bits << 6 | digit;
    if ((count += 6) >= 8) stored += static_cast<char>(bits >> (count -= 8));
  }
  return decompress_code(stored);
}

void read_sprites(const std::vector<int>& digits, Rom& rom) {
  size_t pixel = 0;
  for (auto digit = digits.begin(); digit != digits.end(); ++digit) {
    const int colour = *digit % 16;
    int length = *digit / 16 + 1;
    if (length == kLongRun) {
      if (++digit == digits.end()) throw InputError("the link's sprites are cut short");
      length += *digit;
    }
    for (; length > 0 && pixel < 2 * kSpriteBytes; --length, ++pixel) {
      rom[pixel / 2] |= colour << (pixel % 2 * 4);
    }
  }
}

}  // namespace

bool is_education_link(std::string_view text) { return after_site(text).has_value(); }

std::string read_education_link(std::string_view text, Rom& rom) {
  const std::string_view rest = after_site(text).value_or("");
  const std::string_view query = rest.substr(0, rest.find_first_of(" \t\n"));
  const std::string_view more = trim(rest.substr(query.size()));
  if (!more.empty() && !more.starts_with('#') && !trim(text).starts_with('[')) {
    throw InputError("there is more after the link; put it alone on one line");
  }
  const std::vector<int> code = digits_of_field(query, 'c');
  if (code.empty()) throw InputError("the link holds no code");
  read_sprites(digits_of_field(query, 'g'), rom);
  return read_code(code);
}

std::string education_link(const Cart& cart) {
  std::string link = "https://www.pico-8-edu.com/?c=";
  append_code(link,
              cart.code.size() > syntax::kMaxCharacters ? cart.code : compress_code(cart.code));
  append_sprites(link, cart.rom);
  if (link.size() > kMaxLinkLength) {
    throw DoesNotFit(fmt::format("the link would have {} characters, and the limit is {}",
                                 link.size(), kMaxLinkLength));
  }
  return link;
}

}  // namespace tcart
