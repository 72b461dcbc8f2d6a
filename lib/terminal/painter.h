#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/frame.h"
#include "os/terminal.h"

namespace tcart::terminal {

enum class Colours : uint8_t { True, Indexed };
enum class Tone : uint8_t { Plain, Dim, Alarm };

// UTF-8, which is made printable.
struct TextLine {
  std::string text;
  Tone tone = Tone::Plain;

  friend bool operator==(const TextLine&, const TextLine&) = default;
};

// Where the picture goes. A cell shows two square dots, one above the other.
struct Layout {
  os::TerminalSize terminal;
  int side = 0;  // In dots. A multiple of 128, or an even number under that.
  int left = 0;  // In cells, as is `top`.
  int top = 0;

  // The largest picture that leaves `text_rows` free beneath it.
  static Layout within(os::TerminalSize terminal, int text_rows);

  friend bool operator==(const Layout&, const Layout&) = default;
};

// Turns what should be on the terminal into the bytes that change what is there.
class Painter {
 public:
  explicit Painter(Colours colours) : colours_(colours) {}

  // The lines end at the bottom of the terminal, and cover the picture if they must.
  std::string paint(const Layout& layout, const Frame& frame, std::vector<TextLine> lines);
  // The next call paints everything.
  void forget() { layout_.reset(); }

 private:
  struct Cell {
    Rgb upper, lower;

    friend bool operator==(const Cell&, const Cell&) = default;
  };

  void paint_picture(const Frame& frame, int rows);
  void paint_cell(const Cell& cell);
  void paint_line(int row, const TextLine& line);
  void move_to(int column, int row);
  void set_colours(std::optional<Rgb> ink, std::optional<Rgb> paper);

  Colours colours_;
  std::optional<Layout> layout_;
  std::vector<std::optional<Cell>> cells_;
  std::vector<TextLine> lines_;
  std::optional<Rgb> ink_, paper_;
  std::string out_;
};

}  // namespace tcart::terminal
