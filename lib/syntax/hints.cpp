#include "syntax/hints.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include "base/ascii.h"
#include "semantics/signatures.h"
#include "syntax/lexer.h"
#include "syntax/parser.h"

namespace tcart::syntax {
namespace {

struct Idiom {
  std::string_view standard;
  std::string_view hint;
};

// A library function that is not listed keeps its name, if PICO-8 has one by that name.
constexpr std::array<Idiom, 30> kIdioms = {{
    {"math.sin", "write 'sin'; it takes turns, not radians, and its result is negated"},
    {"math.cos", "write 'cos'; it takes turns, not radians"},
    {"math.tan", "write 'sin(a)/cos(a)'; angles are in turns"},
    {"math.atan", "write 'atan2(dx,dy)'; angles are in turns"},
    {"math.floor", "write 'flr'"},
    {"math.random", "write 'rnd(n)', which gives a fraction from 0 up to n"},
    {"math.randomseed", "write 'srand'"},
    {"math.pi", "angles are in turns, so half a circle is .5"},
    {"math.huge", "write 32767, the largest whole number"},
    {"math.pow", "write 'a^b'"},
    {"math.fmod", "write 'a%b'"},
    {"string.byte", "write 'ord'"},
    {"string.char", "write 'chr'"},
    {"string.len", "write '#s'"},
    {"string.format", "join the parts with '..' and 'tostr'"},
    {"table.insert", "write 'add(t,v)'"},
    {"table.remove", "write 'deli(t,i)'"},
    {"table.concat", "join the parts with '..' in a loop"},
    {"coroutine.create", "write 'cocreate'"},
    {"coroutine.resume", "write 'coresume'"},
    {"coroutine.status", "write 'costatus'"},
    {"os.time", "write 't()'"},
    {"os.clock", "write 't()'"},
    {"io.write", "write 'print' or 'printh'"},
    {"tonumber", "write 'tonum'"},
    {"floor", "write 'flr'"},
    {"random", "write 'rnd'"},
    {"pcall", "run the function with 'cocreate' and 'coresume'"},
    {"error", "write 'assert(false,message)'"},
    {"require", "write '#include file.lua'"},
}};

constexpr std::array<std::string_view, 6> kLibraries = {"math",      "string", "table",
                                                        "coroutine", "os",     "io"};

constexpr const char* kFloorDivisionHint =
    "'//' starts a comment; write '\\' to divide and round down";

// The code's tokens, as far as it lexes, with the one at the error marked.
class Neighbourhood {
 public:
  Neighbourhood(std::string_view code, uint32_t error) : code_(code) {
    Lexer lexer(code, &comments_);
    try {
      for (Token t = lexer.next(); t.kind != TokenKind::EndOfCode; t = lexer.next()) {
        if (t.span.begin < error) ++here_;
        tokens_.push_back(t);
      }
    } catch (const CartError&) {
      // The tokens before a lexical error are still of use.
    }
  }

  Token token(int offset) const {
    const int index = here_ + offset;
    return index >= 0 && index < std::ssize(tokens_) ? tokens_[index] : Token{};
  }

  std::string_view text(Span span) const { return code_.substr(span.begin, span.end - span.begin); }
  std::string_view text(int offset) const { return text(token(offset).span); }
  bool touches_next(int offset) const {
    return token(offset).span.end == token(offset + 1).span.begin;
  }

  // A `//` that comes straight after a value, on the same line, between it and the next token.
  bool follows_floor_division(int offset) const {
    const Token before = token(offset - 1);
    const bool is_value = before.kind == TokenKind::Name || before.kind == TokenKind::Number ||
                          before.kind == TokenKind::CloseParen ||
                          before.kind == TokenKind::CloseBracket;
    return is_value && std::any_of(comments_.begin(), comments_.end(), [&](Span comment) {
             return comment.begin >= before.span.end && comment.begin <= before.span.end + 1 &&
                    text(comment).starts_with("//") && code_[comment.begin - 1] != '\n' &&
                    text(comment).find_first_of("0123456789),") != std::string_view::npos;
           });
  }

  // Whether `//` cut short the line that the token starts.
  bool line_ends_in_floor_division() const {
    int next = 1;
    while (token(next).kind != TokenKind::EndOfCode &&
           text({token(next - 1).span.end, token(next).span.begin}).find('\n') ==
               std::string_view::npos) {
      ++next;
    }
    return follows_floor_division(next);
  }

  const std::vector<Span>& comments() const { return comments_; }

 private:
  std::string_view code_;
  std::vector<Token> tokens_;
  std::vector<Span> comments_;
  int here_ = 0;
};

std::string library_hint(const Neighbourhood& near) {
  std::string name(near.text(0));
  const bool library = std::find(kLibraries.begin(), kLibraries.end(), name) != kLibraries.end() &&
                       near.token(1).kind == TokenKind::Dot;
  if (library) name.append(".").append(near.text(2));
  for (const Idiom& idiom : kIdioms) {
    if (idiom.standard == name) return std::string(idiom.hint);
  }
  if (!library) return {};
  if (find_builtin(near.text(2))) return fmt::format("write '{}'", near.text(2));
  return fmt::format("PICO-8 has no '{}' library", near.text(0));
}

// `1e3` lexes as 1 and a name, `1e-3` as 1, a name, a minus and 3.
std::string exponent_hint(const Neighbourhood& near, int at) {
  if (near.token(at).kind != TokenKind::Number || !near.touches_next(at)) return {};
  std::string exponent(near.text(at + 1));
  if (exponent == "e" || exponent == "E") exponent.append(near.text(at + 2)) += near.text(at + 3);
  if (exponent.size() < 2 || (exponent[0] != 'e' && exponent[0] != 'E')) return {};
  char* end = nullptr;
  const long power = std::strtol(exponent.c_str() + 1, &end, 10);
  if (*end != '\0') return {};
  const std::string written = std::string(near.text(at)) + exponent;
  const double value = std::strtod(written.c_str(), nullptr);
  if (value >= 32768 || std::abs(power) > 4) {
    return "numbers have no exponent, and go in steps of 1/65536 up to 32767";
  }
  return fmt::format("numbers have no exponent; write '{}' as {}", written, value);
}

std::string capitals_hint(std::string_view word) {
  const std::string lower = lower_case(word);
  if (lower == word || !is_identifier(word)) return {};
  if (is_identifier(lower) && (lower.size() == 1 || !find_builtin(lower))) return {};
  return fmt::format("capitals are other letters to PICO-8; write '{}'", lower);
}

}  // namespace

std::string hint_for(std::string_view code, Span error) {
  const Neighbourhood near(code, error.begin);
  if (near.token(0).span.begin == error.begin) {
    if (std::string hint = library_hint(near); !hint.empty()) return hint;
  }
  for (const int at : {-1, -2, 0}) {
    if (std::string hint = exponent_hint(near, at); !hint.empty()) return hint;
  }
  for (const int at : {0, -1}) {
    if (std::string hint = capitals_hint(near.text(at)); !hint.empty()) return hint;
    if (near.text(at) == "+" && near.text(at + 1) == "+") return "there is no '++'; write '+=1'";
    if (near.text(at) == "&" && near.text(at + 1) == "&") return "write 'and'";
    if (near.text(at) == "|" && near.text(at + 1) == "|") return "write 'or'";
    if (near.text(at) == "*" && near.text(at + 1) == "*") return "write '^'";
    if (near.text(at) == "/" && near.text(at + 1) == "*") return "comments start with '--'";
  }
  if (near.text(0) == "#" && near.text(1) == "include") {
    return "'#include' must start its line, and does not work in an included file";
  }
  if (near.text(0) == "<" && (near.text(1) == "const" || near.text(1) == "close")) {
    return "locals have no attributes; remove it";
  }
  if (near.text(-1) == "continue") return "there is no 'continue'; use 'goto' and a label";
  if (near.follows_floor_division(0) || near.line_ends_in_floor_division()) {
    return kFloorDivisionHint;
  }
  return {};
}

std::optional<Diagnostic> find_floor_division(std::string_view code) {
  if (code.find("//") == std::string_view::npos) return std::nullopt;
  const Neighbourhood all(code, 0);
  for (const Span comment : all.comments()) {
    std::string_view before = code.substr(0, comment.begin);
    std::string_view after = all.text(comment).substr(2);
    // An operator has the same spacing on both sides, and a note has words.
    if (before.ends_with(' ') && after.starts_with(' ')) {
      before.remove_suffix(1);
      after.remove_prefix(1);
    }
    if (code[comment.begin] == '/' && !before.empty() && !after.empty() &&
        (is_name_part(before.back()) || before.back() == ')' || before.back() == ']') &&
        is_digit(after[0]) && std::count_if(after.begin(), after.end(), is_name_start) < 2) {
      return Diagnostic{comment, kFloorDivisionHint};
    }
  }
  return std::nullopt;
}

}  // namespace tcart::syntax
