#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/fix.h"
#include "semantics/signatures.h"
#include "syntax/tree.h"

// The search copies and measures a program many thousand times, so it keeps one as a flat array of
// nodes in preorder. A subtree is then a slice, which can be compared or pasted anywhere. Names are
// resolved: a variable is a number, and gets its letters only when the program is written out.
namespace tcart::analysis {

using syntax::Op;

// Each comment lists the children.
enum class Kind : uint8_t {
  Nil,
  True,
  False,
  Number,
  String,
  Key,  // The name of a field.
  Vararg,
  Variable,
  Builtin,
  Unary,     // operand
  Binary,    // left right
  Index,     // table key
  Call,      // callee arguments...
  Method,    // object Key arguments...
  Function,  // parameters... Block
  Table,     // items..., each a value or an Entry
  Entry,     // key value
  Block,     // statements...
  Assign,    // targets... values...
  Compound,  // target value
  Local,     // Variables... values...
  Perform,   // call
  Do,        // Block
  While,     // condition Block
  Repeat,    // Block condition
  If,        // condition Block [Block]
  For,       // Variable first last [step] Block
  ForIn,     // Variables... values... Block
  Return,    // values...
  Break,
  Goto,
  Label,
};
inline constexpr int kKindCount = static_cast<int>(Kind::Label) + 1;

// How many values a call or `...` contributes.
enum class Results : uint8_t {
  One,     // It has exactly one, so it can stand anywhere.
  First,   // Only its first counts, so it needs parentheses at the end of a list.
  Spread,  // It ends a list, and all count.
};

using VariableId = int32_t;
using TextId = int32_t;
using LabelId = int32_t;

// Marks a test whose outcome some trial forces. Its origin tells which test of the source it is.
// Unscoped, as g++ 12 cannot brace-initialise a struct with a bit-field of a scoped enum.
enum Forced : uint8_t { No, AsWritten, Negated };

struct Node {
  Kind kind = Kind::Nil;
  Op op = Op::None;
  uint8_t form = 0;          // Results for a call or `...`. For a Number, the glyph that spells it.
  bool kept : 1 = false;     // No rule may touch it.
  bool barrier : 1 = false;  // Of a statement: anything may run, or be seen, while it does.
  bool untested : 1 = false;  // No trial runs it.
  Forced forced : 2 = Forced::No;
  bool settled : 1 = false;  // Of a statement: no rule shortens it.
  // Number: its bits. String, Key, Variable, Builtin, Goto, Label: an id. Assign, Local, ForIn: how
  // many children are targets.
  int32_t value = 0;
  uint32_t size = 1;    // Nodes in the subtree.
  uint32_t origin = 0;  // Where it stood in the source.
};

// A subtree, somewhere in an array that outlives the Ref.
class Ref {
 public:
  // Steps over whole subtrees, or else through every node.
  template <bool kSiblings>
  class Range {
   public:
    struct Iterator {
      const Node* at;
      Ref operator*() const { return Ref(at); }
      void operator++() { at += kSiblings ? at->size : 1; }
      bool operator!=(Iterator other) const { return at != other.at; }
    };
    Range(const Node* first, const Node* stop) : first_(first), stop_(stop) {}
    Iterator begin() const { return {first_}; }
    Iterator end() const { return {stop_}; }
    bool empty() const { return first_ == stop_; }
    std::span<const Node> span() const { return {first_, stop_}; }

   private:
    const Node* first_;
    const Node* stop_;
  };
  using Siblings = Range<true>;

  Ref() = default;
  explicit Ref(const Node* node) : node_(node) {}

  explicit operator bool() const { return node_ != nullptr; }
  // Identity and source order. For structure, see same().
  friend bool operator==(Ref, Ref) = default;
  friend bool operator<(Ref a, Ref b) { return a.node_ < b.node_; }
  friend bool operator>(Ref a, Ref b) { return b < a; }
  friend bool operator<=(Ref a, Ref b) { return !(b < a); }
  friend bool operator>=(Ref a, Ref b) { return !(a < b); }
  const Node* operator->() const { return node_; }
  const Node* begin() const { return node_; }
  const Node* end() const { return node_ + node_->size; }

  Kind kind() const { return node_->kind; }
  Op op() const { return node_->op; }
  int32_t id() const { return node_->value; }
  int targets() const { return node_->value; }
  Fix number() const { return {node_->value}; }
  Builtin builtin() const { return static_cast<Builtin>(node_->value); }
  Results results() const { return static_cast<Results>(node_->form); }

  bool is(Kind wanted) const { return node_ != nullptr && kind() == wanted; }
  bool is(Op wanted) const { return (is(Kind::Binary) || is(Kind::Unary)) && op() == wanted; }
  bool is(Fix wanted) const { return is(Kind::Number) && number() == wanted; }
  bool is_variable(VariableId wanted) const { return is(Kind::Variable) && id() == wanted; }
  bool is_call() const { return is(Kind::Call) || is(Kind::Method); }
  bool is_multiple() const { return is_call() || is(Kind::Vararg); }
  bool spreads() const { return is_multiple() && results() == Results::Spread; }
  bool is_statement() const { return kind() > Kind::Block; }
  bool is_expression() const { return kind() < Kind::Entry && kind() != Kind::Key; }
  bool is_leaf() const { return node_->size == 1; }
  bool is_loop() const {
    return is(Kind::For) || is(Kind::ForIn) || is(Kind::While) || is(Kind::Repeat);
  }
  bool contains(Ref other) const { return other.node_ >= node_ && other.node_ < end(); }

  // A null Ref if there is no such child.
  Ref operator[](int index) const {
    const Node* child = skip(index);
    return Ref(child < end() ? child : nullptr);
  }
  Siblings children(int from = 0) const { return {skip(from), end()}; }
  Siblings children(int from, int to) const { return {skip(from), skip(to)}; }
  Range<false> nodes() const { return {node_, end()}; }
  int count() const {
    int total = 0;
    for (const Node* child = node_ + 1; child < end(); child += child->size) ++total;
    return total;
  }
  Ref last() const {
    Ref found;
    for (const Ref child : children()) found = child;
    return found;
  }

 private:
  const Node* skip(int count) const {
    const Node* child = node_ + 1;
    for (; count > 0 && child < end(); --count) child += child->size;
    return child;
  }

  const Node* node_ = nullptr;
};

inline bool same_node(Ref a, Ref b) {
  return a.kind() == b.kind() && a.op() == b.op() && a.id() == b.id() &&
         a.spreads() == b.spreads() && a->forced == b->forced &&
         (a->forced == Forced::No || a->origin == b->origin);
}

inline bool same(Ref a, Ref b) {
  if (a->size != b->size) return false;
  for (uint32_t i = 0; i < a->size; ++i) {
    const Ref left(a.begin() + i);
    const Ref right(b.begin() + i);
    if (!same_node(left, right) || left->size != right->size) return false;
  }
  return true;
}

inline bool mentions(Ref tree, VariableId variable) {
  for (const Ref node : tree.nodes()) {
    if (node.is_variable(variable)) return true;
  }
  return false;
}

inline bool has_kind(Ref tree, Kind kind) {
  for (const Ref node : tree.nodes()) {
    if (node.is(kind)) return true;
  }
  return false;
}

// Owns a run of sibling subtrees: usually one expression, or some statements.
class Tree {
 public:
  Tree() = default;
  Tree(Ref subtree) : nodes_(subtree.begin(), subtree.end()) {}
  Tree(Ref::Siblings run) : nodes_(run.span().begin(), run.span().end()) {}
  explicit Tree(std::vector<Node> nodes) : nodes_(std::move(nodes)) {}

  bool empty() const { return nodes_.empty(); }
  Ref root() const { return Ref(nodes_.data()); }
  Ref::Siblings roots() const { return {nodes_.data(), nodes_.data() + nodes_.size()}; }
  const std::vector<Node>& nodes() const { return nodes_; }
  std::vector<Node>& nodes() { return nodes_; }

  Tree& operator+=(const Tree& more) {
    nodes_.insert(nodes_.end(), more.nodes_.begin(), more.nodes_.end());
    return *this;
  }
  friend Tree operator+(Tree first, const Tree& second) { return std::move(first += second); }

 private:
  std::vector<Node> nodes_;
};

}  // namespace tcart::analysis
