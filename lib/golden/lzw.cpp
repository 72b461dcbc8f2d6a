#include "golden/lzw.h"

namespace tcart::golden {
namespace {

constexpr std::string_view kDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr size_t kBase = kDigits.size();
constexpr size_t kSymbols = 32;
constexpr size_t kCodes = kBase * kBase;

}  // namespace

std::string lzw_encode(std::span<const uint8_t> symbols) {
  if (symbols.empty()) return {};
  std::string text;
  const auto emit = [&](size_t code) { text += {kDigits[code / kBase], kDigits[code % kBase]}; };
  std::vector<uint16_t> extensions(kCodes * kSymbols);  // By code, then symbol. 0 is none.
  uint16_t next_code = kSymbols;
  size_t match = symbols.front();
  for (const uint8_t symbol : symbols.subspan(1)) {
    uint16_t& longer = extensions[match * kSymbols + symbol];
    if (longer != 0) {
      match = longer;
      continue;
    }
    emit(match);
    if (next_code < kCodes) longer = next_code++;
    match = symbol;
  }
  emit(match);
  return text;
}

std::optional<std::vector<uint8_t>> lzw_decode(std::string_view text, size_t count) {
  if (text.size() % 2 != 0) return std::nullopt;
  std::vector<uint8_t> symbols;
  // Code kSymbols + n stands for the nth phrase and the symbol after it.
  std::vector<size_t> phrase_starts;
  for (; !text.empty() && symbols.size() < count; text.remove_prefix(2)) {
    const size_t high = kDigits.find(text[0]);
    const size_t low = kDigits.find(text[1]);
    if (high >= kBase || low >= kBase) return std::nullopt;
    const size_t code = high * kBase + low;
    phrase_starts.push_back(symbols.size());
    if (code < kSymbols) {
      symbols.push_back(static_cast<uint8_t>(code));
      continue;
    }
    const size_t phrase = code - kSymbols;
    if (phrase + 1 >= phrase_starts.size()) return std::nullopt;
    for (size_t i = phrase_starts[phrase]; i <= phrase_starts[phrase + 1]; ++i) {
      symbols.push_back(symbols[i]);
    }
  }
  if (!text.empty() || symbols.size() != count) return std::nullopt;
  return symbols;
}

}  // namespace tcart::golden
