#include "cart/p8_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "cart/save.h"

namespace tcart {
namespace {

constexpr std::string_view kHeader = "pico-8 cartridge // http://www.pico-8.com\nversion 43\n";
constexpr std::string_view kHexDigits = "0123456789abcdefghijklmnopqrstuv";

// Each layout is written once, as the bits of the row's bytes that each digit shows.
// `link(digit, digit_bit, byte, byte_bit, width)` joins one run of them.
template <typename Link>
void link_byte(Link& link, int digit, int byte, int bits = 8) {
  link(digit, 0, byte, 4, bits - 4);
  link(digit + 1, 0, byte, 0, 4);
}

constexpr Rom kBlankRom;

enum class Layout : uint8_t { Pixels, Bytes, Sound, Music, Label };

struct DataSection {
  std::string_view name;
  Layout layout;
  int address;
  int rows;
  int row_bytes;
  int row_digits;
};

// In the order that PICO-8 writes them.
constexpr std::array<DataSection, 6> kDataSections = {{
    {"gfx", Layout::Pixels, 0x0000, 128, 64, 128},
    {"label", Layout::Label, 0, 128, 128, 128},
    {"gff", Layout::Bytes, 0x3000, 2, 128, 256},
    {"map", Layout::Bytes, 0x2000, 32, 128, 256},
    {"sfx", Layout::Sound, 0x3200, 64, 68, 168},
    {"music", Layout::Music, 0x3100, 64, 4, 10},
}};

template <typename Link>
void link_row(const DataSection& section, Link link) {
  for (int byte = 0; byte < section.row_bytes; ++byte) {
    switch (section.layout) {
      case Layout::Label: link(byte, 0, byte, 0, 5); break;
      case Layout::Bytes: link_byte(link, byte * 2, byte); break;
      case Layout::Pixels:
        link(byte * 2, 0, byte, 0, 4);
        link(byte * 2 + 1, 0, byte, 4, 4);
        break;
      case Layout::Music:  // The channels' top bits are the pattern's flags, which come first.
        link(1, byte, byte, 7, 1);
        link_byte(link, 2 + byte * 2, byte, 7);
        break;
      case Layout::Sound:  // 32 notes of two bytes, then four settings, which come first.
        if (const int note = 8 + byte / 2 * 5; byte >= 64) {
          link_byte(link, (byte - 64) * 2, byte);
        } else if (byte % 2 == 0) {
          link_byte(link, note, byte, 6);  // Pitch.
          link(note + 2, 0, byte, 6, 2);   // Instrument, here and in the next two.
        } else {
          link(note + 2, 2, byte, 0, 1);
          link(note + 2, 3, byte, 7, 1);
          link(note + 3, 0, byte, 1, 3);  // Volume.
          link(note + 4, 0, byte, 4, 3);  // Effect.
        }
    }
  }
}

uint8_t move_bits(uint8_t from, int from_bit, int to_bit, int width) {
  return static_cast<uint8_t>((from >> from_bit & ((1 << width) - 1)) << to_bit);
}

const DataSection* find_data_section(std::string_view name) {
  const auto found = std::find_if(kDataSections.begin(), kDataSections.end(),
                                  [&](const DataSection& known) { return known.name == name; });
  return found == kDataSections.end() ? nullptr : &*found;
}

std::optional<std::string> digits_of(std::string_view line, size_t base) {
  std::string digits;
  for (const char c : line) {
    if (c == ' ' || c == '\t') continue;
    const int lower = c | 0x20;
    const int digit = c >= '0' && c <= '9' ? c - '0' : lower >= 'a' ? lower - 'a' + 10 : 99;
    if (static_cast<size_t>(digit) >= base) return std::nullopt;
    digits += static_cast<char>(digit);
  }
  return digits;
}

// Words, as against a row with a slip in it.
bool is_note(std::string_view line, size_t last_row_size) {
  line = trim(line);
  if (line.starts_with("--")) return true;
  const auto hex = std::count_if(line.begin(), line.end(), [](char c) {
    return kHexDigits.substr(0, 16).find(c) != std::string_view::npos;
  });
  return line.size() != last_row_size && 2 * hex < std::ssize(line) &&
         !digits_of(line.substr(0, 1), 10);
}

// Missing rows stay blank, missing digits are zero, and extra ones are ignored. So are notes after
// the data.
void read_data(const SourceFile& file, std::string_view text, const DataSection& section,
               uint8_t* bytes) {
  const bool is_label = section.layout == Layout::Label;
  const auto width = static_cast<size_t>(section.row_digits);
  const auto refuse_line = [&](std::string_view line, std::string_view fault) {
    refuse(file, static_cast<size_t>(line.data() - file.text.data()),
           fmt::format("this line of __{}__ {}", section.name, fault));
  };
  std::string all;
  std::string_view note;
  size_t last_row_size = 0;
  for (text = trim(text); !text.empty() && all.size() < width * section.rows;) {
    const std::string_view line = take_line(text);
    if (line.starts_with("<<<<<<<") || line.starts_with(">>>>>>>") || line == "=======") {
      refuse_line(line, "marks a merge conflict; resolve it");
    }
    const std::optional<std::string> digits = digits_of(line, is_label ? 32 : 16);
    if (!digits && is_label) {
      // The cart runs the same, so a bad row is only left blank.
      if (line.size() == last_row_size) all.resize(all.size() + width);
    } else if (!digits) {
      if (note.empty()) note = line;
      if (!is_note(line, last_row_size)) refuse_line(note, "is not all hex digits");
    } else if (!digits->empty()) {
      if (!note.empty()) refuse_line(note, "is not all hex digits");
      const bool only_line = all.empty() && text.empty();
      const size_t rows = only_line ? (digits->size() + width - 1) / width : 1;
      const size_t end = all.size() + rows * width;
      all.append(*digits).resize(end);
      last_row_size = trim(line).size();
    }
  }
  all.resize(std::min(all.size(), width * section.rows));
  for (size_t row = 0; row < all.size(); row += width, bytes += section.row_bytes) {
    std::fill_n(bytes, section.row_bytes, 0);
    link_row(section, [&](int digit, int digit_bit, int byte, int byte_bit, int bits) {
      bytes[byte] |= move_bits(static_cast<uint8_t>(all[row + digit]), digit_bit, byte_bit, bits);
    });
  }
}

void write_data(std::string& out, const DataSection& section, const uint8_t* bytes) {
  const uint8_t* end = bytes + section.rows * section.row_bytes;
  const auto is_blank = [&](const uint8_t* at) {
    return section.layout != Layout::Label && *at == kBlankRom[section.address + (at - bytes)];
  };
  while (end > bytes && is_blank(end - 1)) --end;
  if (end == bytes) return;
  out += fmt::format("__{}__\n", section.name);
  for (; bytes < end; bytes += section.row_bytes) {
    std::string row(static_cast<size_t>(section.row_digits), '\0');
    link_row(section, [&](int digit, int digit_bit, int byte, int byte_bit, int bits) {
      row[digit] |= static_cast<char>(move_bits(bytes[byte], byte_bit, digit_bit, bits));
    });
    for (char& digit : row) digit = kHexDigits[digit];
    if (section.layout == Layout::Music) row.insert(row.begin() + 2, ' ');
    out += row + '\n';
  }
}

// Inside code, only the names that PICO-8 knows can start a section.
std::optional<std::string> section_name(std::string_view line, bool in_code) {
  line = trim(line);
  if (line.size() < 5 || !line.starts_with("__") || !line.ends_with("__")) return std::nullopt;
  const std::string_view name = line.substr(2, line.size() - 4);
  std::string lower = lower_case(name);
  if (lower == "lua" || find_data_section(lower)) return lower;
  if (in_code && !lower.starts_with("meta:")) return std::nullopt;
  return std::string(name);
}

}  // namespace

bool has_p8_header(std::string_view text) {
  return lower_case(trim(text).substr(0, 16)) == kHeader.substr(0, 16);
}

std::string_view read_p8_sections(const SourceFile& file, Cart& cart) {
  std::string_view code = std::string_view(file.text).substr(0, 0);
  bool code_was_marked = false;
  std::string name = has_p8_header(file.text) ? "" : "lua";
  const char* begin = file.text.data();

  const auto finish_section = [&](const char* end) {
    const std::string_view text(begin, end);
    if (name == "lua") {
      code = text;
    } else if (name == "label") {
      read_data(file, text, *find_data_section(name), cart.label.emplace().pixels.data());
    } else if (const DataSection* section = find_data_section(name)) {
      std::copy_n(&kBlankRom[section->address], section->rows * section->row_bytes,
                  &cart.rom[section->address]);
      read_data(file, text, *section, &cart.rom[section->address]);
    } else if (!name.empty()) {
      std::string& kept = cart.other_sections.emplace_back(Section{name, ""}).text;
      for (std::string_view rest = trim(text); !rest.empty();) kept.append(take_line(rest)) += '\n';
    }
  };

  for (std::string_view rest = file.text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    std::optional<std::string> next = section_name(line, name == "lua");
    if (!next) continue;
    if (next == "lua" && std::exchange(code_was_marked, true)) {
      refuse(file, static_cast<size_t>(line.data() - file.text.data()),
             "a second __lua__ section starts here; are these two carts in one file?");
    }
    finish_section(line.data());
    name = std::move(*next);
    begin = rest.data();
  }
  if (name.empty()) refuse(file, 0, "this has the header of a .p8 file, but no __lua__ line");
  finish_section(file.text.data() + file.text.size());
  return code;
}

std::string encode_p8(const Cart& cart) {
  for (std::string_view code = cart.code; !code.empty();) {
    if (const std::optional<std::string> name = section_name(take_line(code), true)) {
      throw DoesNotFit(fmt::format("a .p8 file cannot hold the line __{}__ in its code", *name));
    }
  }
  std::string out =
      fmt::format("{}__lua__\n{}\n", kHeader, restore_text(cart, cart.code, Capitals::Ascii));
  const size_t code_end = out.size();
  for (const DataSection& section : kDataSections) {
    if (section.layout != Layout::Label) {
      write_data(out, section, &cart.rom[section.address]);
    } else if (cart.label) {
      write_data(out, section, cart.label->pixels.data());
    }
  }
  for (const Section& section : cart.other_sections) {
    const std::string line = fmt::format("__{}__", section.name);
    // An unknown name would not end the code.
    if (out.size() == code_end && !section_name(line, true)) out += "__gfx__\n";
    out += fmt::format("{}\n{}", line, section.text);
  }
  return out;
}

}  // namespace tcart
