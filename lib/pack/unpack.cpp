#include "pack/unpack.h"

#include <algorithm>
#include <array>

#include "base/diagnostic.h"
#include "base/p8scii.h"
#include "pack/bitmap/bitmap.h"
#include "pack/raster.h"
#include "pack/svg/writer.h"
#include "syntax/parser.h"

namespace tcart::pack {
namespace {

// What pasting does to a string, and how to undo it. None of these occurs in a sound one.
constexpr std::array<std::pair<std::string_view, std::string_view>, 11> kRepairs = {
    {{"\ufeff", ""},
     {"\u00a0", ""},
     {"\u200b", ""},
     {" ", ""},
     {"\t", ""},
     {"\r", ""},
     {"\n", ""},
     {"&lt;", "<"},
     {"&gt;", ">"},
     {"\u201c", "\""},
     {"\u201d", "\""}}};

std::string repaired(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto repair = std::find_if(kRepairs.begin(), kRepairs.end(), [&](const auto& entry) {
      return text.starts_with(entry.first);
    });
    const bool damaged = repair != kRepairs.end();
    result += damaged ? repair->second : text.substr(0, 1);
    text.remove_prefix(damaged ? repair->first.size() : 1);
  }
  return result;
}

bool is_drawing(std::string_view string) {
  try {
    return !decode_drawing(string).empty();
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

std::string Unpacked::svg() const { return drawing ? svg::write(*drawing) : svg::write(picture); }

Unpacked unpack(std::string_view string) {
  if (string.empty()) throw InputError("the string is empty");
  if (string.size() > kMaxStringBytes)
    throw InputError("the string is longer than PICO-8 can index");
  if (bitmap::is_bitmap(string)) return {picture_of(bitmap::decode(string).grid)};
  Drawing drawing = decode_drawing(string);
  return {render(drawing), std::move(drawing)};
}

std::optional<std::string> bare_string(std::string_view text) {
  std::string string = repaired(text);
  if (string.size() >= 2 && string.front() == string.back() &&
      (string[0] == '"' || string[0] == '\'')) {
    string = string.substr(1, string.size() - 2);
  }
  if (string.find_first_of("\"'(") != std::string::npos) return std::nullopt;
  return from_utf8(string);
}

std::optional<std::string> string_in_cart(std::string_view code) {
  const syntax::Block program = syntax::parse(code);
  bool calls = false, draws_shapes = false;
  std::optional<std::string> longest;
  syntax::for_each_expr(program, [&](const syntax::Expr& expr) {
    calls |= syntax::is_call(expr);
    draws_shapes |= syntax::is_name(expr, "line") || syntax::is_name(expr, "color");
    if (expr.kind != syntax::ExprKind::String || (longest && longest->size() >= expr.text.size()))
      return;
    if (bitmap::is_bitmap(expr.text) || is_drawing(expr.text)) longest = expr.text;
  });
  // A bitmap's data could pass for a drawing, but its decoder has no use for those two functions.
  return draws_shapes || !calls ? longest : std::nullopt;
}

}  // namespace tcart::pack
