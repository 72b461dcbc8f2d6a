#include "cart/decode.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "base/p8scii.h"
#include "cart/lexical_context.h"

namespace tcart {
namespace {

constexpr std::array<std::pair<std::string_view, char32_t>, 15> kEntities = {{{"lt", U'<'},
                                                                              {"gt", U'>'},
                                                                              {"amp", U'&'},
                                                                              {"quot", U'"'},
                                                                              {"apos", U'\''},
                                                                              {"nbsp", 0xa0},
                                                                              {"ldquo", U'“'},
                                                                              {"rdquo", U'”'},
                                                                              {"lsquo", U'‘'},
                                                                              {"rsquo", U'’'},
                                                                              {"ndash", U'–'},
                                                                              {"mdash", U'—'},
                                                                              {"hellip", U'…'},
                                                                              {"hearts", U'♥'},
                                                                              {"yen", U'¥'}}};

// How PICO-8's glyphs start once their UTF-8 has been taken for Windows-1252 and saved again.
constexpr std::array<std::string_view, 11> kMisreadGlyphs = {"â–", "â—", "â™", "â˜", "â¬",     "âž",
                                                             "âœ", "â€", "â§", "ðŸ", "â\u0081"};

// Removes `&lt;`, `&#60;` or `&#x3c;` from the front of `text`.
std::optional<char32_t> take_entity(std::string_view& text) {
  if (!text.starts_with('&')) return std::nullopt;
  const size_t end = text.substr(0, 11).find(';');
  if (end == std::string_view::npos) return std::nullopt;
  const std::string name = lower_case(text.substr(1, end - 1));
  uint32_t code_point = 0;
  if (name.starts_with('#')) {
    const bool hex = name.starts_with("#x");
    const char* last = name.data() + name.size();
    const auto read = std::from_chars(name.data() + (hex ? 2 : 1), last, code_point, hex ? 16 : 10);
    if (read.ptr != last) return std::nullopt;
  }
  for (const auto& [known, character] : kEntities) {
    if (name == known) code_point = character;
  }
  if (code_point == 0 || !utf8proc_codepoint_valid(static_cast<int32_t>(code_point))) {
    return std::nullopt;
  }
  text.remove_prefix(end + 1);
  return code_point;
}

char straight_quote(char32_t c) {
  if (c == U'“' || c == U'”' || c == U'„' || c == U'″') return '"';
  return c == U'‘' || c == U'’' || c == U'‚' || c == U'′' ? '\'' : '\0';
}

bool is_invisible(char32_t c) {
  return c == 0xad || c == 0x200b || c == 0x200c || c == 0x200e || c == 0x200f || c == 0x2060 ||
         c == 0xfeff || c == 0xfe0e || (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

class Decoder {
 public:
  Decoder(const Reading& reading, Clues& clues) : reading_(reading), clues_(clues) {}

  void read(const SourceFile& file, Piece piece) {
    file_ = &file;
    rest_ = std::string_view(file.text).substr(piece.begin, piece.end - piece.begin);
    while (!rest_.empty()) {
      place_ = {piece.file, piece.end - static_cast<uint32_t>(rest_.size())};
      if (reading_.dropped_lines.contains(place_)) {
        rest_.remove_prefix(line_at(rest_, 0).size());
        trim_end();
        tracker_.truncate(out_.code.size());
        next_in_step_ = {};
      } else {
        read_character();
      }
    }
    place_ = {piece.file, piece.end};
    if (!out_.code.ends_with('\n')) put('\n');
  }

  DecodedCode finish() {
    trim_end();
    return std::move(out_);
  }

 private:
  bool in_comment() const { return tracker_.in_comment(); }

  void trim_end() {
    while (!out_.code.empty() && trim(out_.code.substr(out_.code.size() - 1)).empty()) {
      out_.code.pop_back();
      out_.text.pop_back();
    }
    while (!out_.anchors.empty() && out_.anchors.back().code_offset > out_.code.size()) {
      out_.anchors.pop_back();
    }
  }

  void read_character() {
    if (std::string_view ahead = rest_; const auto entity = take_entity(ahead)) {
      if (tracker_.context() == Context::Code) clues_.entity_in_code = true;
      if (reading_.unescape_html) {
        rest_ = ahead;
        out_.repairs.insert("HTML escapes");
        return read_code_point(*entity);
      }
    }
    const std::string_view start = rest_;
    if (start[0] == '\xc3' && !in_comment()) refuse_misread_glyph();
    if (const std::optional<char32_t> c = take_code_point(rest_)) return read_code_point(*c);
    if (!file_->allows_raw_glyphs && !in_comment()) {
      refuse(*file_, place_.offset, "this is not UTF-8 text; save the file as UTF-8");
    }
    put(start[0]);
  }

  void refuse_misread_glyph() const {
    for (const std::string_view start : kMisreadGlyphs) {
      if (rest_.starts_with(start)) {
        refuse(*file_, place_.offset,
               "this glyph was garbled by being read as Windows-1252; copy it again as UTF-8");
      }
    }
  }

  void read_code_point(char32_t c) {
    if (c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029) {
      if (c == '\r' && rest_.starts_with('\n')) rest_.remove_prefix(1);
      return put('\n');
    }
    if (c < 128) return put(with_case_repaired(static_cast<char>(c)));
    if (c == kEmojiSelector) {
      if (after_foreign_) append_code_point(out_.text, c);
      return;
    }
    std::string written;
    append_code_point(written, c);
    if (const std::optional<uint8_t> byte = p8scii_byte(c)) {
      // Italic letters stay italic in the text.
      return put(static_cast<char>(*byte), *byte >= 'A' && *byte <= 'Z' ? written : "");
    }
    if (repair_typography(c)) return;
    for (const char& byte : written) put(byte, {&byte, 1});
    out_.foreign.insert(std::move(written));
    after_foreign_ = true;
  }

  char with_case_repaired(char c) {
    const bool in_code = tracker_.context() == Context::Code;
    if (c >= 'a' && c <= 'z' && !in_comment() && !out_.code.ends_with('0')) {
      (in_code ? clues_.lower_case_in_code : clues_.lower_case_in_strings) = true;
    }
    if (c < 'A' || c > 'Z' || !(in_code ? reading_.lower_code : reading_.lower_strings)) return c;
    if (in_code && is_in_env_name()) return c;
    out_.repairs.insert("code in capitals");
    return static_cast<char>(c - 'A' + 'a');
  }

  // _ENV is the one name that PICO-8 itself spells in capitals.
  bool is_in_env_name() const {
    for (uint32_t back = 1; back <= 3 && back <= place_.offset; ++back) {
      if (file_->text.compare(place_.offset - back, 4, "_ENV") == 0) return true;
    }
    return false;
  }

  bool repair(std::string_view replacement, const char* damage) {
    if (!in_comment()) out_.repairs.insert(damage);
    for (const char c : replacement) put(c);
    return true;
  }

  bool repair_typography(char32_t c) {
    if (is_invisible(c)) return repair("", "invisible characters");
    if (utf8proc_category(static_cast<int32_t>(c)) == UTF8PROC_CATEGORY_ZS) {
      return repair(" ", "no-break spaces");
    }
    if (in_comment()) return false;
    if (const char quote = straight_quote(c)) return repair_quote(quote);
    if (tracker_.context() != Context::Code) {
      return c == U'—' && (curly_seen_ || out_.repairs.contains("dashes")) &&
             repair("--", "dashes");
    }
    if (c == U'×') return repair("*", "multiplication signs");
    if (c == U'−' || c == U'‐' || c == U'‑') return repair("-", "dashes");
    if (c == U'—' || c == U'―') return repair("--", "dashes");
    if (c != U'–') return false;
    const size_t last = out_.code.find_last_not_of(" \t");
    if (last == std::string::npos || out_.code[last] == '\n') return repair("--", "dashes");
    if (!clues_.doubtful_dash) clues_.doubtful_dash = place_;
    return repair(reading_.en_dash_is_comment ? "--" : "-", "dashes");
  }

  bool repair_quote(char quote) {
    if (tracker_.context() == Context::Code) {
      curly_seen_ = true;
    } else if (!curly_seen_) {
      // In a string that is otherwise sound, it is the author's own text.
      if (tracker_.context() != Context::Quoted || tracker_.closer()[0] != quote) return false;
      if (std::exchange(closer_sought_from_, tracker_.begin()) == tracker_.begin()) return false;
      const size_t next = rest_.find_first_of(quote == '"' ? "\"\r\n" : "'\r\n");
      if (next != std::string_view::npos && rest_[next] == quote) return false;
    }
    return repair({&quote, 1}, "curly quotes");
  }

  void put(char byte, std::string_view text = {}) {
    if (out_.code.empty() && trim({&byte, 1}).empty()) return;
    const auto offset = static_cast<uint32_t>(out_.code.size());
    if (out_.anchors.empty() || next_in_step_ != place_) out_.anchors.push_back({offset, place_});
    next_in_step_ = {place_.file, place_.offset + 1};
    out_.code += byte;
    out_.text += text.empty() ? glyph_text(static_cast<uint8_t>(byte)) : text;
    after_foreign_ = false;
    tracker_.follow(out_.code);
  }

  const Reading& reading_;
  Clues& clues_;
  DecodedCode out_;
  const SourceFile* file_ = nullptr;
  std::string_view rest_;
  Place place_;
  Place next_in_step_;
  ContextTracker tracker_;
  size_t closer_sought_from_ = 0;  // The start of the last string whose end was looked for.
  bool curly_seen_ = false;
  bool after_foreign_ = false;
};

}  // namespace

DecodedCode decode(const std::vector<SourceFile>& files, const std::vector<Piece>& pieces,
                   const Reading& reading, Clues& clues) {
  Decoder decoder(reading, clues);
  for (const Piece& piece : pieces) decoder.read(files[piece.file], piece);
  return decoder.finish();
}

}  // namespace tcart
