#include <optional>
#include <utility>

#include "minify/environments.h"
#include "minify/printer/short_printer.h"
#include "syntax/literals.h"

namespace tcart::minify {
namespace {

// All that the writer needs to know of a token in order to weigh it.
struct TokenShape {
  uint8_t length = 0;
  char first = 0;
  Edge::Kind end = Edge::Kind::Plain;
};

TokenShape numeral_shape(Fix value) {
  constexpr int kCacheBits = 11;
  thread_local std::array<std::pair<Fix, TokenShape>, 1 << kCacheBits> cache;
  auto& [known, shape] = cache[value.raw() * 0x9e3779b1U >> (32 - kCacheBits)];
  if (known != value || shape.length == 0) {
    const std::string text = syntax::shortest_number(value);
    known = value;
    shape = {static_cast<uint8_t>(text.size()), text[0],
             text == "0"              ? Edge::Kind::Zero
             : text.starts_with("0x") ? Edge::Kind::Hex
                                      : Edge::Kind::Decimal};
  }
  return shape;
}

struct OperatorShape {
  std::string_view text;
  Edge::Kind end = Edge::Kind::Plain;
  int precedence = 0;
};

const auto kOperatorShapes = [] {
  std::array<OperatorShape, static_cast<size_t>(Op::Peek4) + 1> all;
  for (size_t i = 1; i < all.size(); ++i) {
    const std::string_view text = syntax::spelling(static_cast<Op>(i));
    const Edge::Kind end = text == "-"                      ? Edge::Kind::Minus
                           : text == ".."                   ? Edge::Kind::Dots
                           : syntax::is_name_start(text[0]) ? Edge::Kind::Word
                                                            : Edge::Kind::Plain;
    all[i] = {text, end, syntax::precedence(static_cast<Op>(i))};
  }
  return all;
}();

const OperatorShape& shape_of(Op op) { return kOperatorShapes[static_cast<size_t>(op)]; }

// A number in digits, under any minus signs. PICO-8 folds these too.
std::optional<Fix> numeral_in(Ref node) {
  bool negative = false;
  for (; node.op() == Op::Negate; node = Ref(node.begin() + 1)) negative = !negative;
  if (node.kind() != Kind::Number || node->form != 0) return {};
  return negative ? -node.number() : node.number();
}

// Whether a call, field or index may follow it directly.
bool takes_suffix(Ref node) {
  const Kind kind = node.kind();
  return kind == Kind::Variable || kind == Kind::Builtin || kind == Kind::Index || node.is_call() ||
         (kind == Kind::Number && node->form != 0);
}

}  // namespace

int number_length(Fix value) {
  const int plain = numeral_shape(value).length;
  return value.bits < 0 ? std::min(plain, 1 + numeral_shape(-value).length) : plain;
}

void ShortPrinter::value(Ref node, Spot spot) {
  if (node.is_multiple() && !node.spreads()) {
    if (try_print_shorthand(node, spot.ends_line)) return;
    if (spot.spreads && node.results() == Results::First) return in_parens(node);
  }
  bare_value(node, spot);
}

void ShortPrinter::values(Ref::Siblings list, Spot last) {
  for (const Ref item : list) {
    if (item.end() == list.end().at) return value(item, last);
    value(item, {});
    out_.mark(',');
  }
}

void ShortPrinter::bare_value(Ref node, Spot spot) {
  const Ref first(node.begin() + 1);
  switch (node.kind()) {
    case Kind::Nil: return out_.keyword("nil");
    case Kind::True: return out_.keyword("true");
    case Kind::False: return out_.keyword("false");
    case Kind::Vararg: return out_.put("...", 3, Edge::Kind::Plain);
    case Kind::Number: return node->form == 0 ? number(node.number(), false) : name(node);
    case Kind::Variable:
    case Kind::Builtin: return name(node);
    case Kind::String: return string(node.id());
    case Kind::Unary:
      if (const std::optional<Fix> folded = numeral_in(node)) return number(*folded, false);
      operation(node.op());
      return operand(first, Side::Right, node.op(), {.ends_line = spot.ends_line});
    case Kind::Binary:
      operand(first, Side::Left, node.op(), {.starts_condition = spot.starts_condition});
      if (spot.starts_condition && out_.needs_separator(shape_of(node.op()).text[0])) {
        condition_.has_spare_space = true;
        if (out_.text != nullptr) condition_.spare_space = out_.text->size();
      }
      operation(node.op());
      return operand(Ref(first.end()), Side::Right, node.op(), {.ends_line = spot.ends_line});
    case Kind::Function: out_.keyword("function"); return function_body(node);
    case Kind::Table:
      out_.mark('{');
      values(node.children(), {.spreads = true});
      return out_.mark('}');
    case Kind::Entry:
      if (first.is(Kind::Key)) {
        key(first);
      } else {
        out_.put("[", 1, Edge::Kind::Bracket);
        value(first, {});
        out_.mark(']');
      }
      out_.mark('=');
      return value(Ref(first.end()), {});
    default: suffixed(node);
  }
}

// A unary's operand is on its Right.
void ShortPrinter::operand(Ref node, Side side, Op op, Spot spot) {
  const bool before_power = side == Side::Left && op == Op::Power;
  if (const std::optional<Fix> folded = numeral_in(node)) return number(*folded, before_power);
  if (node.kind() == Kind::Unary && before_power) return in_parens(node);
  if (node.kind() == Kind::Binary) {
    const int inner = shape_of(node.op()).precedence;
    const int outer = shape_of(op).precedence;
    if (inner < outer ||
        (inner == outer && (side == Side::Left) == syntax::is_right_associative(op)))
      return in_parens(node);
  }
  value(node, spot);
}

void ShortPrinter::operation(Op op) {
  const OperatorShape& shape = shape_of(op);
  out_.put(shape.text, static_cast<int>(shape.text.size()), shape.end);
}

// Numbers wrap, so any can be written with or without a minus sign.
void ShortPrinter::number(Fix value, bool before_power) {
  const auto numeral = [&](Fix unsigned_value, TokenShape shape) {
    out_.make_way(shape.first, shape.length, {shape.end});
    if (out_.text != nullptr) *out_.text += syntax::shortest_number(unsigned_value);
  };
  const TokenShape plain = numeral_shape(value);
  if (value.bits >= 0) return numeral(value, plain);
  const TokenShape negated = numeral_shape(-value);
  const int sign_length = before_power ? 3 : out_.needs_separator('-') ? 2 : 1;
  if (negated.length + sign_length > plain.length + (out_.needs_separator(plain.first) ? 1 : 0))
    return numeral(value, plain);
  if (before_power) open_paren();
  operation(Op::Negate);
  numeral(-value, negated);
  if (before_power) close_paren();
}

// A shorthand's condition has to stay on its line.
void ShortPrinter::string(TextId id) {
  const TextInfo& text = symbols_.text(id);
  if (out_.text == nullptr) return out_.make_way('"', text.literal_length, {});
  const ByteWeights& weights = symbols_.weights();
  const std::string token = condition_.open ? syntax::quoted_string(text.bytes, weights)
                                            : syntax::shortest_string(text.bytes, weights);
  out_.put(token, weigh(token, weights), Edge::Kind::Plain);
}

void ShortPrinter::name(Ref node) {
  if (node.kind() == Kind::Builtin) {
    out_.keyword(signature_of(node.builtin()).name);
  } else if (node.kind() == Kind::Number) {
    const auto glyph = static_cast<char>(node->form);
    word({&glyph, 1});
  } else if (node.id() == environment_) {
    word("_ENV");
  } else if (const VariableInfo& info = symbols_.variable(node.id());
             names_ == nullptr && (info.pinned || info.constant)) {
    word(info.name);
  } else {
    free_name(&Names::variables, node.id());
  }
  out_.edge.takes_suffix = true;
}

void ShortPrinter::free_name(const std::vector<std::string> Names::*table, int id) {
  if (names_ != nullptr) return word((names_->*table)[id]);
  out_.make_way('z', 1, {Edge::Kind::Word});
}

void ShortPrinter::word(std::string_view token) {
  out_.put(token, weigh(token, symbols_.weights()), Edge::Kind::Word);
}

void ShortPrinter::key(Ref node) {
  const TextInfo& text = symbols_.text(node.id());
  names_ == nullptr&& text.pinned ? word(text.bytes) : free_name(&Names::keys, node.id());
}

void ShortPrinter::suffixed(Ref node) {
  const Ref base(node.begin() + 1);
  if (node.kind() == Kind::Index && base.is_variable(environment_) && node[1].is(Kind::Key)) {
    key(node[1]);
    out_.edge.takes_suffix = true;
    return;
  }
  if (!takes_suffix(base)) {
    in_parens(base);
  } else {
    base.is_leaf() ? name(base) : suffixed(base);
  }

  const Ref second(base.end());
  if (node.kind() == Kind::Call) {
    arguments({base.end(), node.end()});
  } else if (node.kind() == Kind::Method) {
    out_.mark(':');
    key(second);
    arguments({second.end(), node.end()});
  } else if (second.kind() != Kind::Key) {
    out_.put("[", 1, Edge::Kind::Bracket);
    value(second, {});
    out_.mark(']');
  } else if (names_ != nullptr && names_->quote_long_keys && symbols_.text(second.id()).pinned &&
             names_->keys[second.id()].size() > 1) {
    out_.mark('[');
    string(second.id());
    out_.mark(']');
  } else {
    out_.mark('.');
    key(second);
  }
  out_.edge.takes_suffix = true;
}

void ShortPrinter::arguments(Ref::Siblings list) {
  const Ref only = list.empty() ? Ref() : *list.begin();
  if ((only.is(Kind::String) || only.is(Kind::Table)) && only.end() == list.end().at)
    return bare_value(only, {});
  open_paren();
  values(list, {.spreads = true});
  close_paren();
}

// `?` calls whatever has the name.
bool ShortPrinter::is_print_call(Ref node) const {
  if (node.kind() != Kind::Call) return false;
  const Ref callee(node.begin() + 1);
  if (callee.kind() == Kind::Builtin) return callee.builtin() == Builtin::Print;
  if (callee.kind() != Kind::Variable) return false;
  const VariableInfo& info = symbols_.variable(callee.id());
  return names_ != nullptr ? names_->variables[callee.id()] == "print"
                           : info.pinned && info.builtin == Builtin::Print;
}

bool ShortPrinter::is_print_statement(Ref node) const {
  return node.is(Kind::Perform) && is_print_call(Ref(node.begin() + 1));
}

// `?` gives one value, and needs a line end after its arguments.
bool ShortPrinter::try_print_shorthand(Ref call, bool ends_line) {
  if (!is_print_call(call)) return false;
  if (one_line_ && !ends_line) {
    ++turned_down_;
    return false;
  }
  const bool was_one_line = std::exchange(one_line_, true);
  out_.mark('?');
  values(call.children(1), {.spreads = true, .ends_line = true});
  out_.end_line();
  one_line_ = was_one_line;
  return true;
}

void ShortPrinter::function_body(Ref function) {
  const Ref body = function.last();
  const VariableId outer = std::exchange(environment_, environment_of(function));
  open_paren();
  values({function.begin() + 1, body.begin()}, {});
  close_paren();
  out_.edge.takes_suffix = false;
  block(body, Follower::End);
  out_.keyword("end");
  environment_ = outer;
}

// The names have the last word.
VariableId ShortPrinter::environment_of(Ref holder) const {
  const bool has_own = asks_for_environment(holder) && holder[0].is(Kind::Variable) &&
                       (names_ == nullptr || names_->variables[holder[0].id()] == "_ENV");
  return has_own ? holder[0].id() : environment_;
}

void ShortPrinter::in_parens(Ref node) {
  open_paren();
  bare_value(node, {});
  close_paren();
}

void ShortPrinter::open_paren() {
  out_.put("(", 1, Edge::Kind::Plain);
  if (condition_.depth++ == 0) ++condition_.groups;
  condition_.has_spare_space = false;
}

void ShortPrinter::close_paren() {
  out_.mark(')');
  out_.edge.takes_suffix = true;
  --condition_.depth;
}

}  // namespace tcart::minify
