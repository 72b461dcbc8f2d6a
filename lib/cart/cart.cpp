#include "cart/cart.h"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>

#include "base/p8scii.h"
#include "cart/source.h"
#include "io/printable.h"
#include "syntax/hints.h"

namespace tcart {
namespace {

bool matches_source(const Cart& cart) {
  return cart.source && cart.source->decoded.code == cart.code;
}

// A position in a file as it was written.
struct Written {
  const SourceFile* file;
  size_t offset;
};

// Code that came from no file stands for itself, in `spare`.
Written find_written(const Cart& cart, uint32_t code_offset, SourceFile& spare) {
  code_offset = std::min(code_offset, static_cast<uint32_t>(cart.code.size()));
  if (matches_source(cart)) {
    const Place place = cart.source->decoded.place_of(code_offset);
    const SourceFile& file = cart.source->files[place.file];
    return {&file, std::min<size_t>(place.offset, file.text.size())};
  }
  spare = {cart.name, {}, to_utf8(cart.code)};
  return {&spare, to_utf8(std::string_view(cart.code).substr(0, code_offset)).size()};
}

std::string shown(std::string_view text) {
  std::string spaced(text);
  std::replace(spaced.begin(), spaced.end(), '\t', ' ');
  return io::printable(spaced);
}

size_t columns_of(std::string_view text) {
  size_t columns = 0;
  while (!text.empty()) {
    const auto code_point = static_cast<int32_t>(take_code_point(text).value_or(' '));
    columns += static_cast<size_t>(utf8proc_charwidth(code_point));
  }
  return columns;
}

// The nearest offset at or before this one where a character starts.
size_t character_start(std::string_view text, size_t offset) {
  if (offset >= text.size()) return text.size();
  for (int back = 0; back < 3 && offset > 0 && (text[offset] & 0xc0) == 0x80; ++back) --offset;
  return offset;
}

// The line, cut down to the marked bytes and their surroundings, and a caret below them.
std::string excerpt(std::string_view line, size_t begin, size_t end) {
  constexpr size_t kMargin = 48;
  const size_t first = character_start(line, begin > kMargin ? begin - kMargin : 0);
  const size_t last = character_start(line, first + 2 * kMargin);
  const std::string left = (first > 0 ? "..." : "") + shown(line.substr(first, begin - first));
  const size_t marked = columns_of(shown(line.substr(begin, std::clamp(end, begin, last) - begin)));
  return fmt::format("  {}{}{}\n  {:{}}{:~<{}}", left, shown(line.substr(begin, last - begin)),
                     last < line.size() ? "..." : "", "", columns_of(left), '^',
                     std::max<size_t>(marked, 1));
}

}  // namespace

std::vector<std::filesystem::path> source_files(const Cart& cart) {
  std::vector<std::filesystem::path> paths;
  if (!cart.source) return paths;
  for (const SourceFile& file : cart.source->files) {
    if (!file.path.empty()) paths.push_back(file.path);
  }
  return paths;
}

std::vector<std::string> repairs(const Cart& cart) {
  if (!cart.source) return {};
  return {cart.source->decoded.repairs.begin(), cart.source->decoded.repairs.end()};
}

std::string code_text(const Cart& cart) {
  return matches_source(cart) ? cart.source->decoded.text : to_utf8(cart.code, Capitals::Italic);
}

std::string restore_text(const Cart& cart, std::string_view code, Capitals capitals) {
  if (!cart.source || cart.source->decoded.foreign.empty()) return to_utf8(code, capitals);
  std::string text;
  while (!code.empty()) {
    std::string_view rest = code;
    take_code_point(rest);
    const std::string_view bytes = code.substr(0, code.size() - rest.size());
    const bool foreign = cart.source->decoded.foreign.contains(bytes);
    text += foreign ? std::string(bytes) : to_utf8(code.substr(0, 1), capitals);
    code.remove_prefix(foreign ? bytes.size() : 1);
  }
  return text;
}

std::string post_text(const Cart& cart) { return restore_text(cart, cart.code, Capitals::Italic); }

Title title_of(const Cart& cart) {
  Title title;
  std::string_view code = cart.source ? cart.source->decoded.code : cart.code;
  for (std::string* part : {&title.name, &title.byline}) {
    const std::string_view line = take_line(code);
    if (!line.starts_with("--") || line.starts_with("--[[") || line == "-->8") break;
    *part = trim(line.substr(2));
  }
  for (const Section& section : cart.other_sections) {
    if (section.name != "meta:title" || title.name.size() + title.byline.size() > 0) continue;
    std::string_view text = section.text;
    for (std::string* part : {&title.name, &title.byline}) {
      for (std::string_view line = trim(take_line(text)); !line.empty();) {
        const std::optional<uint8_t> byte = p8scii_byte(take_code_point(line).value_or('?'));
        if (byte) *part += static_cast<char>(*byte);
      }
    }
  }
  return title;
}

Location locate(const Cart& cart, uint32_t code_offset) {
  SourceFile spare;
  const Written at = find_written(cart, code_offset, spare);
  return locate(*at.file, at.offset);
}

std::string describe(const Cart& cart, const Diagnostic& diagnostic) {
  SourceFile spare;
  const Written end = find_written(cart, diagnostic.span.end, spare);
  const Written begin = find_written(cart, diagnostic.span.begin, spare);
  const Location at = locate(*begin.file, begin.offset);
  const std::string_view line = line_at(begin.file->text, begin.offset);
  const auto line_begin = static_cast<size_t>(line.data() - begin.file->text.data());
  const size_t end_offset = end.file == begin.file ? std::max(end.offset, begin.offset) : SIZE_MAX;

  std::string hint = syntax::hint_for(cart.code, diagnostic.span);
  if (!diagnostic.hint.empty()) hint = diagnostic.hint;
  return fmt::format("{}:{}:{}: error: {}\n{}{}{}", io::printable_line(at.file), at.line, at.column,
                     io::printable(diagnostic.message),
                     excerpt(line, begin.offset - line_begin, end_offset - line_begin),
                     hint.empty() ? "" : " hint: ", io::printable(hint));
}

}  // namespace tcart
