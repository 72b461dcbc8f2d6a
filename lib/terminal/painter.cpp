#include "terminal/painter.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "base/p8scii.h"
#include "io/printable.h"

namespace tcart::terminal {
namespace {

// Larger pictures are more than terminals can redraw in a frame.
constexpr int kLargestSide = 2 * kScreenSize;
// Terminals that know these show a frame only once it is whole.
constexpr std::string_view kBeginFrame = "\x1b[?2026h";
constexpr std::string_view kEndFrame = "\x1b[0m\x1b[?2026l";

// The mean of the pixels under a dot, so that a small terminal loses no thin line.
Rgb dot_at(const Frame& frame, int side, int x, int y) {
  const int left = x * kScreenSize / side, top = y * kScreenSize / side;
  if (side >= kScreenSize) return kPalette[frame.at(left, top)];
  int red = 0, green = 0, blue = 0, count = 0;
  for (int row = top; row < (y + 1) * kScreenSize / side; ++row) {
    for (int column = left; column < (x + 1) * kScreenSize / side; ++column, ++count) {
      const Rgb colour = kPalette[frame.at(column, row)];
      red += colour.red;
      green += colour.green;
      blue += colour.blue;
    }
  }
  return {uint8_t(red / count), uint8_t(green / count), uint8_t(blue / count)};
}

// In xterm's colour cube, whose levels are 0, 95, 135, 175, 215 and 255.
int cube_index(Rgb colour) {
  const auto level = [](int value) { return value < 48 ? 0 : std::max((value - 35) / 40, 1); };
  return 16 + 36 * level(colour.red) + 6 * level(colour.green) + level(colour.blue);
}

// At most `columns` characters. Wide ones may still overrun, but wrapping is off.
std::string fitted(const std::string& text, int columns) {
  std::string spaced = text;
  std::replace(spaced.begin(), spaced.end(), '\t', ' ');
  std::string safe = io::printable_line(spaced);
  std::string_view rest = safe;
  for (int i = 0; i < columns && !rest.empty(); ++i) take_code_point(rest);
  safe.resize(safe.size() - rest.size());
  return safe;
}

}  // namespace

Layout Layout::within(os::TerminalSize terminal, int text_rows) {
  const int rows = std::max(terminal.rows - text_rows, 0);
  int side = std::min({terminal.columns, rows * 2, kLargestSide});
  side -= side % (side >= kScreenSize ? kScreenSize : 2);
  return {terminal, side, (terminal.columns - side) / 2, (rows - side / 2) / 2};
}

std::string Painter::paint(const Layout& layout, const Frame& frame, std::vector<TextLine> lines) {
  const int rows = layout.terminal.rows;
  if (std::ssize(lines) > rows) lines.resize(rows);
  out_.clear();
  ink_ = paper_ = std::nullopt;
  if (layout_ != layout || lines.size() != lines_.size()) {
    layout_ = layout;
    cells_.assign(size_t(layout.side) * layout.side / 2, std::nullopt);
    lines_.assign(lines.size(), {});
    out_ += "\x1b[0m\x1b[2J";
  }
  const int first_line = rows - int(lines.size());
  paint_picture(frame, std::min(layout.side / 2, first_line - layout.top));
  for (size_t i = 0; i < lines.size(); ++i) {
    if (lines[i] != lines_[i]) paint_line(first_line + int(i), lines[i]);
  }
  lines_ = std::move(lines);
  return out_.empty() ? "" : fmt::format("{}{}{}", kBeginFrame, out_, kEndFrame);
}

void Painter::paint_picture(const Frame& frame, int rows) {
  const Layout layout = layout_.value_or(Layout{});
  for (int y = 0; y < rows; ++y) {
    std::optional<int> cursor;
    for (int x = 0; x < layout.side; ++x) {
      const Cell cell = {dot_at(frame, layout.side, x, y * 2),
                         dot_at(frame, layout.side, x, y * 2 + 1)};
      std::optional<Cell>& shown = cells_[y * layout.side + x];
      if (shown == cell) continue;
      if (!cursor) {
        move_to(layout.left + x, layout.top + y);
      } else if (*cursor != x) {
        fmt::format_to(std::back_inserter(out_), "\x1b[{}C", x - *cursor);
      }
      paint_cell(cell);
      shown = cell;
      cursor = x + 1;
    }
  }
}

// Changing colour costs far more than a character, so it picks the block that needs least of it.
void Painter::paint_cell(const Cell& cell) {
  if (cell.upper == cell.lower) {
    set_colours(ink_, cell.upper);
    out_ += ' ';
  } else if (ink_ == cell.lower || paper_ == cell.upper) {
    set_colours(cell.lower, cell.upper);
    out_ += "▄";
  } else {
    set_colours(cell.upper, cell.lower);
    out_ += "▀";
  }
}

void Painter::paint_line(int row, const TextLine& line) {
  move_to(0, row);
  out_ += "\x1b[0m\x1b[K";
  if (line.tone != Tone::Plain) out_ += line.tone == Tone::Dim ? "\x1b[2m" : "\x1b[1;31m";
  out_ += fitted(line.text, layout_.value_or(Layout{}).terminal.columns);
}

void Painter::move_to(int column, int row) {
  fmt::format_to(std::back_inserter(out_), "\x1b[{};{}H", row + 1, column + 1);
}

void Painter::set_colours(std::optional<Rgb> ink, std::optional<Rgb> paper) {
  std::string_view opening = "\x1b[";
  const auto change = [&](std::optional<Rgb>& current, std::optional<Rgb> wanted, int code) {
    if (!wanted || current == wanted) return;
    if (colours_ == Colours::True) {
      fmt::format_to(std::back_inserter(out_), "{}{};2;{};{};{}", opening, code, wanted->red,
                     wanted->green, wanted->blue);
    } else {
      fmt::format_to(std::back_inserter(out_), "{}{};5;{}", opening, code, cube_index(*wanted));
    }
    current = wanted;
    opening = ";";
  };
  change(ink_, ink, 38);
  change(paper_, paper, 48);
  if (opening == ";") out_ += 'm';
}

}  // namespace tcart::terminal
