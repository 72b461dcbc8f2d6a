#include "pack/decoder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "minify/names.h"
#include "syntax/parser.h"

// The decoders are written with spaces, and the printer takes them out.
namespace tcart::pack {
namespace {

using bitmap::Bitmap;

// Prints `code` with `data` in place of the name DATA. Without a _draw, PICO-8 would return to its
// prompt over the picture, and `t` is the shortest function that does no harm.
std::string finish(const std::string& code, const std::string& data, const ByteWeights& weights) {
  syntax::Block program = syntax::parse(code + " _draw = t");
  syntax::for_each_expr(program, [&](syntax::Expr& expr) {
    if (syntax::is_name(expr, "DATA")) expr = syntax::make_string(data);
  });
  return minify::lay_out(std::move(program), weights);
}

// Control codes that clear the screen and then poke: the pen and the cursor, if they matter, and
// the camera. With the camera at (93, 93), bytes are coordinates as they are.
constexpr std::string_view kPlainSetUp = R"(print("\^c0\^!5f25777]\0]"))";
constexpr std::string_view kExtendedSetUp = R"(print("\^c0\^!5f28]\0]"))";

// Each of these draws the island `p`.
constexpr std::string_view kLines = "line() for i = 1, #p, 2 do line(ord(p, i, 2)) end";
constexpr std::string_view kRectangle = "rectfill(ord(p, 1, 4))";
// For each row, it marks in `r` where edges cross, and turns the pen on or off at each mark.
constexpr std::string_view kPolygon = R"(
  for y = 93.5, 221 do
    r = {}
    for i = 1, #p, 2 do
      a, b, u, v = ord(p .. p, i, 4)
      if b < y ~= (v < y) then
        x = (a + .5 + (u - a) * (y - b) / (v - b)) \ 1
        r[x] = not r[x]
      end
    end
    for x = 93, 221 do
      if r[x] then f = not f end
      if f then pset(x, y) end
    end
  end)";

std::string either(std::string_view test, std::string_view first, std::string_view second) {
  if (first.empty() || second.empty()) return std::string(first.empty() ? second : first);
  return fmt::format("if {} then {} else {} end", test, first, second);
}

std::string extended_decoder(const Drawing& drawing) {
  std::set<Kind> kinds;
  for (const Island& island : drawing) kinds.insert(island.kind);
  const auto if_used = [&](Kind kind, std::string_view code) {
    return kinds.contains(kind) ? code : "";
  };
  const std::string fill =
      either("#p < 5", if_used(Kind::Rectangle, kRectangle), if_used(Kind::Polygon, kPolygon));
  return fmt::format(R"({} p = ""
    for c in all(DATA) do
      k = ord(c)
      if k > 92 then p ..= c else color(k) {} p = "" end
    end)",
                     kExtendedSetUp, either("k > 47", if_used(Kind::Lines, kLines), fill));
}

// Writes the Lua for a bitmap. It draws palette indices, which the display palette turns into
// colours. One standard colour on black is drawn directly.
class BitmapDecoder {
 public:
  explicit BitmapDecoder(const Bitmap& bitmap)
      : grid_(bitmap.grid), coding_(bitmap.coding), colours_(grid_.colours()) {
    const Palette& palette = grid_.palette;
    if (colours_ == 2 && palette[0] == kBlack && palette[1] < kScreenColours) ink_ = palette[1];
  }

  std::string code() const {
    if (grid_.area() == 0) return set_up();
    const bitmap::Method method = coding_.method;
    return set_up() + (method == bitmap::Method::Digits ? digits()
                       : method == bitmap::Method::Runs ? runs()
                                                        : model());
  }

 private:
  static std::string times(const std::string& value, int factor) {
    return factor == 1 ? value : fmt::format("({}) * {}", value, factor);
  }
  static std::string plus(const std::string& value, int amount) {
    return amount == 0 ? value
                       : fmt::format("{} {} {}", value, amount < 0 ? '-' : '+', std::abs(amount));
  }

  std::string set_up() const {
    if (ink_ != 1 || grid_.palette == first_colours(colours_)) return "cls() ";
    std::string bytes;
    for (const uint8_t colour : grid_.palette) bytes += bitmap::palette_byte(colour);
    return fmt::format(R"(print("\^c0\^!5f10{}") )", bytes);
  }

  // At (x, y).
  std::string plot(const std::string& colour) const {
    if (grid_.cell_size == 1) return fmt::format("pset(x, y, {})", colour);
    return fmt::format("rectfill(x, y, x + {0}, y + {0}, {1})", grid_.cell_size - 1, colour);
  }

  // At cell number i.
  std::string plot_numbered(const std::string& colour) const {
    const std::string x =
        plus(times(fmt::format("i % {}", grid_.width), grid_.cell_size), grid_.origin.x);
    const std::string y =
        plus(times(fmt::format("i \\ {}", grid_.width), grid_.cell_size), grid_.origin.y);
    if (grid_.cell_size == 1) return fmt::format("pset({}, {}, {})", x, y, colour);
    return fmt::format("x = {} y = {} {}", x, y, plot(colour));
  }

  std::string digits() const {
    const int count = bitmap::cells_per_symbol(colours_, coding_.symbols);
    std::string cell =
        fmt::format("ord(DATA, i / {0} + 1) \\ {1} ^ (i % {0}) % {1}", count, colours_);
    if (colours_ == 2) cell = fmt::format("ord(DATA, i / {0} + 1) >> i % {0} & 1", count);
    if (count == 1) cell = "ord(DATA, i + 1)";
    if (count == 1 && colours_ < kScreenColours) cell += fmt::format(" % {}", colours_);
    return fmt::format("for i = 0, {} do {} end", grid_.area() - 1,
                       plot_numbered(times(cell, ink_)));
  }

  std::string runs() const {
    if (colours_ == 2) {
      return fmt::format(R"(i = 0 c = 0
        for r in all(DATA) do
          for j = 94, ord(r) do {} i += 1 end
          c = {} - c
        end)",
                         plot_numbered("c"), ink_);
    }
    return fmt::format(R"(i = 0
      for r in all(DATA) do
        c = ord(r) - 93
        for j = 0, c / {} do {} i += 1 end
      end)",
                       colours_, plot_numbered(fmt::format("c % {}", colours_)));
  }

  // The neighbours' colours, read back from the screen, as one number.
  std::string context() const {
    std::vector<std::string> terms;
    int weight = 1;
    for (size_t i = 0; i < bitmap::kNeighbours.size(); ++i) {
      if ((coding_.neighbours >> i & 1) == 0) continue;
      const Point offset = bitmap::kNeighbours[i];
      terms.push_back(times(fmt::format("pget({}, {})", plus("x", offset.x * grid_.cell_size),
                                        plus("y", offset.y * grid_.cell_size)),
                            weight));
      weight *= colours_;
    }
    return terms.empty() ? "0" : fmt::format("{}", fmt::join(terms, " + "));
  }

  std::string sweep(std::string_view name, int first, int count) const {
    const int step = grid_.cell_size;
    return fmt::format("for {} = {}, {}{} do", name, first, first + (count - 1) * step,
                       step == 1 ? "" : fmt::format(", {}", step));
  }

  // The range is r, and the value within it v. For each context k, z counts the zeros and u all.
  std::string decision(const std::string& on_one) const {
    return fmt::format(R"(
      while r < 1 do i += 1 r *= {0} v = v * {0} + (ord(DATA, i) - 93 >> 16) end
      a = z[k] or .25
      n = u[k] or .5
      u[k] = n + 1
      q = a / n * r
      if v < q then r = q z[k] = a + 1 else v -= q r -= q {1} end)",
                       coding_.symbols, on_one);
  }

  std::string model() const {
    std::string cell = fmt::format("k = {} {}", context(), decision(plot(std::to_string(ink_))));
    if (colours_ > 2) {
      // The bits so far follow a leading 1 in c, and go into the context as its fraction.
      const int leaves = 1 << bitmap::bits_per_cell(colours_);
      cell = fmt::format("e = {} c = 1 while c < {} do k = e + c / 16 c *= 2 {} end {}", context(),
                         leaves, decision("c += 1"),
                         plot(leaves == kScreenColours ? "c" : fmt::format("c - {}", leaves)));
    }
    return fmt::format("z = {{}} u = {{}} r = 1 >> 16 v = 0 i = 0 {} {} {} end end",
                       sweep("y", grid_.origin.y, grid_.height),
                       sweep("x", grid_.origin.x, grid_.width), cell);
  }

  const bitmap::Grid& grid_;
  const bitmap::Coding& coding_;
  int colours_;
  int ink_ = 1;  // What index 1 is drawn as.
};

}  // namespace

bool is_packed_cart(std::string_view code) { return code.ends_with("_draw=t"); }

std::string cart_for(const Drawing& drawing, const ByteWeights& weights) {
  const std::string data = encode_drawing(drawing, kCartSeparator);
  if (!is_plain(drawing)) return finish(extended_decoder(drawing), data, weights);
  if (drawing.size() == 1)
    return finish(fmt::format("{} p = DATA {}", kPlainSetUp, kLines), data, weights);
  return finish(fmt::format("{} for p in all(split(DATA)) do {} end", kPlainSetUp, kLines), data,
                weights);
}

std::string cart_for(const Bitmap& bitmap, const ByteWeights& weights) {
  return finish(BitmapDecoder(bitmap).code(), bitmap.data, weights);
}

}  // namespace tcart::pack
