#include "minify/estimate.h"

#include <algorithm>

#include "syntax/printer.h"

namespace tcart::minify {
namespace {

// How a piece of text begins or ends, as far as its neighbour cares.
enum class Edge : uint8_t { Nothing, Mark, Word, Digit, Point, Minus, Open };

constexpr int kAtom = 100;    // Binds more tightly than any operator.
constexpr int kPrefix = 101;  // And can be called or indexed.
constexpr int kNever = 1 << 20;

struct Piece {
  int length = 0;
  int folding = 0;  // What it adds to write it on one line.
  Edge first = Edge::Nothing;
  Edge last = Edge::Nothing;
  uint8_t binding = kAtom;

  int on_one_line() const { return length + folding; }
};

constexpr int gap(Edge last, Edge first) {
  if (last == Edge::Word) return first == Edge::Word || first == Edge::Digit ? 1 : 0;
  if (last == Edge::Digit) return first == Edge::Digit || first == Edge::Point ? 1 : 0;
  return last == first && (last == Edge::Minus || last == Edge::Point) ? 1 : 0;
}

constexpr Piece operator+(Piece a, const Piece& b) {
  if (b.first == Edge::Nothing) return a;
  a.length += gap(a.last, b.first) + b.length;
  a.folding += b.folding;
  if (a.first == Edge::Nothing) a.first = b.first;
  a.last = b.last;
  return a;
}

constexpr Piece word(int length) { return {length, 0, Edge::Word, Edge::Word, kPrefix}; }
constexpr Piece mark(int length) { return {length, 0, Edge::Mark, Edge::Mark}; }
constexpr Piece kEnd = word(3);

Piece bracketed(const Piece& inner) {
  return {inner.length + 2, inner.folding, Edge::Open, Edge::Mark, kPrefix};
}

struct Spelling {
  Piece piece;
  int precedence = 0;
};

const Spelling& spelling_of(Op op) {
  static const auto table = [] {
    std::array<Spelling, static_cast<size_t>(Op::Peek4) + 1> all;
    for (size_t i = 1; i < all.size(); ++i) {
      const std::string_view text = syntax::spelling(static_cast<Op>(i));
      const Edge edge = text == "-"                        ? Edge::Minus
                        : text == ".."                     ? Edge::Point
                        : text[0] >= 'a' && text[0] <= 'z' ? Edge::Word
                                                           : Edge::Mark;
      all[i] = {{static_cast<int>(text.size()), 0, edge, edge},
                syntax::precedence(static_cast<Op>(i))};
    }
    return all;
  }();
  return table[static_cast<size_t>(op)];
}

const Piece& numeral(Fix value) {
  struct Entry {
    Fix value;
    Piece piece;
  };
  constexpr int kCacheBits = 11;
  thread_local std::vector<Entry> cache(1 << kCacheBits);
  Entry& entry = cache[value.raw() * 0x9e3779b1U >> (32 - kCacheBits)];
  if (entry.value == value && entry.piece.length > 0) return entry.piece;
  const std::string plain = syntax::shortest_number(value);
  const int negated =
      value.bits < 0 ? 1 + static_cast<int>(syntax::shortest_number(-value).size()) : kNever;
  entry = {value,
           {static_cast<int>(plain.size()), 0, plain[0] == '.' ? Edge::Point : Edge::Digit,
            Edge::Digit}};
  if (negated < entry.piece.length) {
    entry.piece = {negated, 0, Edge::Minus, Edge::Digit,
                   static_cast<uint8_t>(spelling_of(Op::Negate).precedence)};
  }
  return entry.piece;
}

// Some statements, in each of the ways that what follows them allows.
struct Run {
  Piece closed;           // Anything may follow.
  int to_line_end = 0;    // On one line, which ends after it.
  Piece before_end = {};  // On one line, with an enclosing `end` next.
};

Run closed_run(const Piece& piece) {
  Piece folded = piece;
  folded.length = piece.on_one_line();
  folded.folding = 0;
  return {piece, folded.length, folded};
}

class Estimator {
 public:
  explicit Estimator(const Symbols& symbols) : symbols_(symbols) {}

  int program(Ref tree) {
    if (!tree.is(Kind::Block) && !tree.is_statement()) return expression(tree).length;
    const Run run = tree.is(Kind::Block) ? block(tree) : statement(tree);
    return run.closed.length - (ends_in_newline_ ? 1 : 0);
  }

  int alias_savings() const {
    int total = 0;
    for (int i = 0; i < named_count_; ++i) {
      const int length = static_cast<int>(signature_of(named_[i]).name.size());
      constexpr int kDefinition = 3;  // A letter, `=` and a separator.
      total +=
          std::max(0, uses_[static_cast<size_t>(named_[i])] * (length - 1) - length - kDefinition);
    }
    return total;
  }

 private:
  Piece key(Ref name) const {
    const TextInfo& text = symbols_.text(name.id());
    return word(text.pinned ? text.name_length : 1);
  }

  Piece bound(Ref node, int binding) {
    const Piece piece = expression(node);
    return piece.binding < binding ? bracketed(piece) : piece;
  }

  Piece list(Ref::Siblings items, bool last_would_spread) {
    Piece all;
    for (const Ref item : items) {
      Piece piece = expression(item);
      if (last_would_spread && item.is_multiple() && item.results() == Results::First &&
          item.end() == items.end().at) {
        piece = bracketed(piece);
      }
      all = all.first == Edge::Nothing ? piece : all + mark(1) + piece;
    }
    return all;
  }

  static Piece applied(Piece callee, Ref::Siblings arguments, const Piece& listed) {
    const Ref first = arguments.empty() ? Ref() : *arguments.begin();
    const bool bare =
        (first.is(Kind::String) || first.is(Kind::Table)) && first.end() == arguments.end().at;
    return {callee.length + listed.length + (bare ? 0 : 2), callee.folding + listed.folding,
            callee.first, Edge::Mark, kPrefix};
  }

  Piece operation(Ref node) {
    const Spelling& op = spelling_of(node.op());
    const int unary = spelling_of(Op::Negate).precedence;
    Piece all;
    if (node.is(Kind::Unary)) {
      all = op.piece + bound(node[0], op.precedence);
    } else {
      const int right_first = syntax::is_right_associative(node.op()) ? 1 : 0;
      const Ref left(node.begin() + 1);
      all = bound(left, op.precedence + right_first) + op.piece;
      all = all + bound(Ref(left.end()), std::min(op.precedence + 1 - right_first, unary));
    }
    all.binding = op.precedence;
    return all;
  }

  Piece expression(Ref node) {
    switch (node.kind()) {
      case Kind::Number:
        return node->form != 0 ? word(symbols_.weights()[node->form]) : numeral(node.number());
      case Kind::Variable: {
        const VariableInfo& info = symbols_.variable(node.id());
        return word(info.pinned || info.constant ? weigh(info.name, symbols_.weights()) : 1);
      }
      case Kind::Builtin:
        if (uses_[node.id()]++ == 0) named_[named_count_++] = node.builtin();
        return word(static_cast<int>(signature_of(node.builtin()).name.size()));
      case Kind::Unary:
      case Kind::Binary: return operation(node);
      case Kind::Call:
        return applied(bound(node[0], kPrefix), node.children(1), list(node.children(1), true));
      case Kind::Method:
        return applied(bound(node[0], kPrefix) + mark(1) + key(node[1]), node.children(2),
                       list(node.children(2), true));
      case Kind::Index: {
        Piece all = bound(node[0], kPrefix) + mark(1);
        all = node[1].is(Kind::Key) ? all + key(node[1]) : all + expression(node[1]) + mark(1);
        all.binding = kPrefix;
        return all;
      }
      case Kind::Entry:
        return (node[0].is(Kind::Key) ? key(node[0]) : mark(1) + expression(node[0]) + mark(1)) +
               mark(1) + expression(node[1]);
      case Kind::Table: return mark(1) + list(node.children(), true) + mark(1);
      case Kind::Function: {
        Piece all = ended(word(8) + bracketed(list(node.children(0, node.count() - 1), false)),
                          node.last());
        all.binding = kAtom;
        return all;
      }
      case Kind::String: return mark(symbols_.text(node.id()).literal_length);
      case Kind::Vararg: return {3, 0, Edge::Point, Edge::Mark};
      default:
        return {node.is(Kind::Nil) ? 3 : node.is(Kind::True) ? 4 : 5, 0, Edge::Word, Edge::Word};
    }
  }

  Run block(Ref statements) {
    Run all;
    Ref previous;
    for (const Ref child : statements.children()) {
      const bool follows_keyword =
          previous.is_loop() || previous.is(Kind::Label) || previous.is(Kind::Do);
      const Run next = statement(child);
      const Piece before = all.closed;
      const bool ambiguous =
          next.closed.first == Edge::Open && before.first != Edge::Nothing && !follows_keyword;
      const Piece lead = ambiguous ? before + mark(1) : before;
      all.closed = lead + next.closed;
      all.before_end = closed_run(lead).before_end + next.before_end;
      all.to_line_end = lead.on_one_line() + gap(lead.last, next.closed.first) + next.to_line_end;
      previous = child;
    }
    return all;
  }

  static Piece ended(const Piece& head, const Run& body) {
    Piece free = head + body.closed + kEnd;
    const Piece folded = closed_run(head).before_end + body.before_end + kEnd;
    free.length = std::min(free.length, folded.length);
    free.folding = folded.length - free.length;
    return free;
  }
  Piece ended(const Piece& head, Ref body) { return ended(head, block(body)); }

  // `longhand` and `head` start with the same keyword. `body` is what follows `head` on its line.
  Run with_shorthand(const Piece& longhand, const Piece& head, const Run& body) {
    Run run = closed_run(longhand);
    ends_in_newline_ = false;
    last_longhand_ = longhand;
    if (body.closed.first == Edge::Nothing || body.closed.first == Edge::Open) return run;
    const int line = head.on_one_line() + body.to_line_end;
    run.to_line_end = std::min(run.to_line_end, line);
    const Piece inside = closed_run(head).before_end + body.before_end;
    if (inside.length < run.before_end.length) run.before_end = inside;
    if (line < longhand.length) {
      run.closed = {line + 1, longhand.on_one_line() - line - 1, Edge::Word, Edge::Mark};
      ends_in_newline_ = true;
    }
    return run;
  }

  Run branches(Ref node) {
    const Piece condition = expression(node[0]);
    const Run then = block(node[1]);
    const Piece opening = word(2) + condition + word(2);
    const Piece head = word(2) + bracketed(condition);
    const Ref otherwise = node[2];
    if (!otherwise) return with_shorthand(ended(opening, then), head, then);
    const bool chains = otherwise.count() == 1 && otherwise[0].is(Kind::If);
    const Run rest = block(otherwise);
    Piece longhand = ended(opening + then.closed + word(4), rest);
    if (chains) {
      // `elseif` shares its `end`, and needs no space.
      const Piece joined = opening + then.closed + word(4);
      const Piece inner = last_longhand_;
      longhand = {joined.length + inner.length, joined.folding + inner.folding, Edge::Word,
                  Edge::Word};
    }
    const Piece first_half = then.closed + word(4);
    Run body = {first_half + rest.closed,
                first_half.on_one_line() + gap(Edge::Word, rest.closed.first) + rest.to_line_end,
                closed_run(first_half).before_end + rest.before_end};
    if (then.closed.first == Edge::Nothing) body = {};
    return with_shorthand(longhand, head, body);
  }

  Run performance(Ref call) {
    const bool prints = call.is(Kind::Call) && call[0].is(Kind::Builtin) &&
                        call[0].builtin() == Builtin::Print && call[1];
    if (!prints) {
      const Piece piece = expression(call);
      ends_in_newline_ = false;
      return closed_run(piece);
    }
    const Piece arguments = list(call.children(1), true);
    const Piece longhand = applied(word(5), call.children(1), arguments);
    Run run = closed_run(longhand);
    run.to_line_end = 1 + arguments.on_one_line();
    run.closed = {run.to_line_end + 1, longhand.on_one_line() - run.to_line_end - 1, Edge::Mark,
                  Edge::Mark};
    ends_in_newline_ = true;
    return run;
  }

  Piece simple_statement(Ref node) {
    const int targets = node.targets();
    switch (node.kind()) {
      case Kind::Assign:
      case Kind::Local: {
        Piece all = list(node.children(0, targets), false);
        if (node[targets])
          all = all + mark(1) +
                list(node.children(targets), targets > 1 && 2 * targets > node.count());
        return node.is(Kind::Local) ? word(5) + all : all;
      }
      case Kind::Compound:
        return expression(node[0]) +
               mark(spelling_of(node.op()).piece.length + (node.op() == Op::BitXor ? 2 : 1)) +
               expression(node[1]);
      case Kind::Do: return ended(word(2), node[0]);
      case Kind::Repeat: return word(6) + block(node[0]).closed + word(5) + expression(node[1]);
      case Kind::For:
        return ended(word(3) + expression(node[0]) + mark(1) +
                         list(node.children(1, node.count() - 1), false) + word(2),
                     node.last());
      case Kind::ForIn:
        return ended(word(3) + list(node.children(0, targets), false) + word(2) +
                         list(node.children(targets, node.count() - 1), true) + word(2),
                     node.last());
      case Kind::Return: return word(6) + list(node.children(), true);
      case Kind::Goto: return word(6);
      case Kind::Label: return mark(5);
      default: return word(5);
    }
  }

  Run statement(Ref node) {
    ends_in_newline_ = false;
    if (node.is(Kind::Perform)) return performance(node[0]);
    if (node.is(Kind::If)) return branches(node);
    if (node.is(Kind::While)) {
      const Piece condition = expression(node[0]);
      const Run body = block(node[1]);
      return with_shorthand(ended(word(5) + condition + word(2), body),
                            word(5) + bracketed(condition), body);
    }
    const Piece piece = simple_statement(node);
    ends_in_newline_ = false;
    return closed_run(piece);
  }

  const Symbols& symbols_;
  std::array<uint16_t, kBuiltinCount> uses_{};
  std::array<Builtin, kBuiltinCount> named_{};
  int named_count_ = 0;
  Piece last_longhand_;           // Of the statement that was measured last, if it can be short.
  bool ends_in_newline_ = false;  // Likewise.
};

// The first values that glyphs will give for nothing.
int first_value_savings(Ref program, const Symbols& symbols) {
  uint32_t used = 0;
  int total = 0;
  for (const Ref statement : program.children()) {
    if (statement.is(Kind::Label)) break;
    if (!statement.is(Kind::Assign) || statement->size != 3 || !statement[1].is(Kind::Number))
      continue;
    for (size_t i = 0; i < kGlyphConstants.size(); ++i) {
      const GlyphConstant constant = kGlyphConstants[i];
      if (!statement[1].is(constant.value) || !is_starting_glyph(constant) ||
          symbols.weights()[constant.glyph] > 1)
        continue;
      if ((used >> i & 1) == 0) total += 3;
      used |= 1U << i;
    }
  }
  return total;
}

}  // namespace

int number_length(Fix value) { return numeral(value).length; }

int estimate_length(Ref tree, const Symbols& symbols, bool assume_aliases) {
  Estimator estimator(symbols);
  const int length = estimator.program(tree);
  return assume_aliases ? length - estimator.alias_savings() - first_value_savings(tree, symbols)
                        : length;
}

}  // namespace tcart::minify
