#pragma once

#include <string>
#include <string_view>

#include "syntax/lexer.h"

namespace tcart::minify {

// What the text so far means for the next token.
struct Edge {
  enum class Kind : uint8_t { Plain, Word, Decimal, Zero, Hex, Minus, Dots, Bracket, LineEnd };
  Kind kind = Kind::Plain;
  bool takes_suffix = false;      // A `(` here would be read as a call.
  bool starts_statement = false;  // The next token does.
};

// Joins tokens, with a separator only where they would otherwise be read differently.
struct TokenWriter {
  std::string* text = nullptr;  // Null if only the weight is wanted.
  int weight = 0;
  Edge edge = {};
  char first = 0;  // Of the first token since this was last 0.

  bool needs_separator(char next) const {
    switch (edge.kind) {
      case Edge::Kind::Plain: return false;
      case Edge::Kind::Word: return syntax::is_name_part(next);
      case Edge::Kind::Decimal: return syntax::is_digit(next) || next == '.';
      case Edge::Kind::Zero:
        return next == 'b' || next == 'x' || next == 'B' || next == 'X' || next == '.';
      case Edge::Kind::Hex: return syntax::is_hex_digit(next) || next == '.';
      case Edge::Kind::Minus: return next == '-';
      case Edge::Kind::Dots: return next == '.';
      case Edge::Kind::Bracket: return next == '[';
      default: return true;
    }
  }

  // Leaves it to the caller to append the token itself to `text`.
  void make_way(char start, int token_weight, Edge end) {
    if (needs_separator(start)) {
      append(edge.kind == Edge::Kind::LineEnd ? '\n' : ' ');
    } else if (start == '(' && edge.starts_statement && edge.takes_suffix) {
      append(';');
    }
    if (first == 0) first = start;
    weight += token_weight;
    edge = end;
  }

  void put(std::string_view token, int token_weight, Edge::Kind kind) {
    make_way(token[0], token_weight, {kind});
    if (text != nullptr) *text += token;
  }
  void keyword(std::string_view token) { put(token, std::ssize(token), Edge::Kind::Word); }
  // Punctuation that nothing before or after it can run into.
  void mark(char token) {
    if (edge.kind == Edge::Kind::LineEnd) append('\n');
    if (first == 0) first = token;
    append(token);
    edge = {};
  }
  // It is written only when another token follows, and then only once.
  void end_line() { edge = {Edge::Kind::LineEnd}; }

  void append(char c) {
    ++weight;
    if (text != nullptr) *text += c;
  }
};

}  // namespace tcart::minify
