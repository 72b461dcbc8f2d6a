#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "base/frame.h"
#include "base/p8scii.h"
#include "base/rom.h"

namespace tcart {

// Far above PICO-8's 65535 characters, as code may be loaded in order to minify it.
inline constexpr size_t kMaxCodeBytes = 1 << 20;
inline constexpr size_t kMaxCartFileBytes = 4 << 20;

// A part of a .p8 file that tcart only carries along, such as `meta:title`.
struct Section {
  std::string name;
  std::string text;

  friend bool operator==(const Section&, const Section&) = default;
};

struct Source;

struct Cart {
  std::string name;  // As the user gave it, for messages.
  std::string code;  // P8SCII, with LF line ends and no blanks at either end.
  Rom rom{};
  std::optional<Frame> label = {};
  std::vector<Section> other_sections = {};
  std::shared_ptr<const Source> source = {};  // Ignored once `code` has been changed.
};

// Reads a cart in any form from a file, from standard input for "-", or from an Education Edition
// link in place of the path. Undoes any damage from pasting that has only one reading. #include may
// reach files in the cart's archive. Outside any, it stays under `include_root`, by default the
// cart's own folder. Throws InputError.
Cart load_cart(const std::filesystem::path& path, const std::filesystem::path& include_root = {});

// The same for the bytes of a file that is already in memory. It refuses #include.
Cart read_cart(std::string name, std::string bytes);

// Only the sprites, map and sound of such bytes.
Rom read_cart_data(std::string name, std::string bytes);

// The files that a cart's #include lines name, whether or not it would load.
std::vector<std::filesystem::path> included_files(const std::filesystem::path& path);

// The files that the cart was read from: its own, then those that it includes.
std::vector<std::filesystem::path> source_files(const Cart& cart);

// Each kind of damage that loading undid, such as "curly quotes".
std::vector<std::string> repairs(const Cart& cart);

// The code as UTF-8. Capitals, italics and characters that PICO-8 lacks are as they were written.
std::string code_text(const Cart& cart);

// Like to_utf8(), for code made from the cart's own. Characters that PICO-8 lacks come back whole.
std::string restore_text(const Cart& cart, std::string_view code, Capitals capitals);

// The code as it is posted, and so as its length is counted everywhere. Capitals are italics, the
// only form in which they survive being pasted into PICO-8.
std::string post_text(const Cart& cart);

// From the comments on the first two lines of the code as it was read, or else from a
// `__meta:title__` section. Both are P8SCII, and may be empty.
struct Title {
  std::string name;
  std::string byline;
};

Title title_of(const Cart& cart);

// A place in the cart as written. Lines and columns count from 1.
struct Location {
  std::string file;
  int line = 0;
  int column = 0;
  std::string line_text;  // UTF-8, safe to print.
};

Location locate(const Cart& cart, uint32_t code_offset);

// A diagnostic with no hint gets one for idioms of standard Lua and other likely slips.
// "file:line:column: error: message", then the line, a caret and the hint.
std::string describe(const Cart& cart, const Diagnostic& diagnostic);

}  // namespace tcart
