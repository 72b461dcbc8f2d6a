#include "minify/printer/ruler.h"

#include <algorithm>
#include <bit>

namespace tcart::minify {
namespace {

// The first values that glyphs will give for nothing.
int glyph_saving(Ref program, const Symbols& symbols) {
  constexpr int kAssignment = 3;
  uint32_t used = 0;
  for (const Ref statement : program.children()) {
    if (statement.kind() == Kind::Label) break;
    if (statement.kind() != Kind::Assign || statement->size != 3) continue;
    const Ref first(statement.begin() + 2);
    if (!first.is(Kind::Number) || !is_starting_glyph({0, first.number()})) continue;
    for (size_t i = 0; i < kGlyphConstants.size(); ++i) {
      const GlyphConstant constant = kGlyphConstants[i];
      if (constant.value == first.number() && symbols.weights()[constant.glyph] == 1)
        used |= 1U << i;
    }
  }
  return kAssignment * std::popcount(used);
}

}  // namespace

void WeightCache::reset(Ref program) {
  program_ = program;
  weights_.assign(program->size, {});
  forget_copy();
}

void WeightCache::note_copy(const Node* original, const Node* copy, ptrdiff_t count) {
  if (count > 0) stretches_.push_back({copy, copy + count, original});
}

StatementWeight* WeightCache::find(Ref statement, bool one_line) {
  const auto stretch =
      std::partition_point(stretches_.begin(), stretches_.end(),
                           [&](const Stretch& each) { return each.end < statement.end(); });
  if (stretch == stretches_.end() || statement.begin() < stretch->begin) return nullptr;
  const Node* original = stretch->original + (statement.begin() - stretch->begin);
  if (original->size != statement->size) return nullptr;
  return &weights_[original - program_.begin()][one_line ? 1 : 0];
}

void Ruler::take(Ref program, std::span<const int32_t> parents, bool assume_aliases) {
  program_ = program;
  parents_ = parents;
  assume_aliases_ = assume_aliases;
  cache_.reset(program);
  cache_.note_copy(program.begin(), program.begin(), program->size);
  length_ = printed_length_ = ShortPrinter(symbols_, &cache_).print(program);
  if (!assume_aliases) return;

  glyph_saving_ = glyph_saving(program, symbols_);
  length_ -= glyph_saving_;
  uses_.fill(0);
  for (const Ref node : program.nodes()) {
    if (node.kind() != Kind::Builtin) continue;
    length_ += alias_saving(node.id());
    ++uses_[node.id()];
    length_ -= alias_saving(node.id());
  }
}

int Ruler::saving_of(const Edit& edit) {
  Ref holder = program_;
  const Ref::Siblings window = window_for(edit, holder);
  const bool whole = window.span().size() + 1 == program_->size;
  const int before = whole ? printed_length_ : weigh_copy(holder, window, {});
  const int saving = before - weigh_copy(holder, window, edit.changes());
  if (!assume_aliases_) return saving;
  return saving + alias_change(edit) +
         (whole ? glyph_saving(Ref(copy_.data()), symbols_) - glyph_saving_ : 0);
}

Ref Ruler::parent(Ref node) const {
  return Ref(program_.begin() + parents_[node.begin() - program_.begin()]);
}

// Too long to be on the line of a shorthand, for the most part.
bool Ruler::is_long(Ref block) const {
  constexpr uint32_t kLongBlock = 400;
  return block.is(Kind::Block) && block->size > kLongBlock;
}

// The statements to weigh, which are children of `holder`.
Ref::Siblings Ruler::window_for(const Edit& edit, Ref& holder) const {
  if (!is_long(program_)) return program_.children();
  const auto holder_of = [&](const Edit::Change& change) {
    return change.parent ? change.parent : parent(Ref(change.begin));
  };
  const Edit::Change& first = edit.changes().front();
  const Edit::Change& last = edit.changes().back();
  holder = holder_of(first);
  while (!is_long(holder) || !holder.contains(holder_of(last))) holder = parent(holder);

  const auto child_at = [&](const Node* at) {
    Ref child(at);
    while (parent(child) != holder) child = parent(child);
    return child;
  };
  // From the statement before the one that is changed, to the one after.
  const Node* begin = first.parent == holder
                          ? first.begin
                          : child_at(first.parent ? first.parent.begin() : first.begin).begin();
  const Node* end = last.parent == holder
                        ? last.end
                        : child_at(last.parent ? last.parent.begin() : last.begin).end();
  return {begin > holder.begin() + 1 ? child_at(begin - 1).begin() : begin,
          end < holder.end() ? Ref(end).end() : end};
}

int Ruler::weigh_copy(Ref holder, Ref::Siblings window, std::span<const Edit::Change> changes) {
  const auto growth_of = [](const Edit::Change& change) {
    return std::ssize(change.nodes.nodes()) - (change.end - change.begin);
  };
  ptrdiff_t size = 1 + std::ssize(window.span());
  for (const Edit::Change& change : changes) size += growth_of(change);
  copy_.resize(size);
  copy_[0] = {.kind = Kind::Block, .size = static_cast<uint32_t>(size)};

  cache_.forget_copy();
  const Node* from = window.begin().at;
  Node* to = copy_.data() + 1;
  const auto copy_until = [&](const Node* stop) {
    cache_.note_copy(from, to, stop - from);
    to = std::copy(from, stop, to);
  };
  for (const Edit::Change& change : changes) {
    copy_until(change.begin);
    to = std::copy(change.nodes.nodes().begin(), change.nodes.nodes().end(), to);
    from = change.end;
  }
  copy_until(window.end().at);

  // An ancestor has moved by the growth of the changes that end at or before it.
  ptrdiff_t growth_before = 0;
  for (auto change = changes.begin(); change != changes.end(); ++change) {
    const ptrdiff_t growth = growth_of(*change);
    Ref ancestor = change->parent ? change->parent : parent(Ref(change->begin));
    ptrdiff_t moved = growth_before;
    for (auto earlier = change; growth != 0 && ancestor != holder; ancestor = parent(ancestor)) {
      while (earlier != changes.begin() && (earlier - 1)->begin > ancestor.begin())
        moved -= growth_of(*--earlier);
      copy_[1 + (ancestor.begin() - window.begin().at) + moved].size += growth;
    }
    growth_before += growth;
  }
  return ShortPrinter(symbols_, &cache_).print(Ref(copy_.data()));
}

// `?` is shorter than any name for print().
int Ruler::alias_saving(size_t builtin) const {
  constexpr int kDefinition = 3;  // A letter, `=` and a separator.
  if (uses_[builtin] < 2 || static_cast<Builtin>(builtin) == Builtin::Print) return 0;
  const auto length = static_cast<int>(signature_of(static_cast<Builtin>(builtin)).name.size());
  return std::max(0, uses_[builtin] * (length - 1) - length - kDefinition);
}

int Ruler::alias_change(const Edit& edit) {
  int change_in_saving = 0;
  const auto count = [&](int direction) {
    const auto add = [&](std::span<const Node> nodes, int step) {
      for (const Node& node : nodes) {
        if (node.kind != Kind::Builtin) continue;
        change_in_saving -= alias_saving(node.value);
        uses_[node.value] += step;
        change_in_saving += alias_saving(node.value);
      }
    };
    for (const Edit::Change& change : edit.changes()) {
      add({change.begin, change.end}, -direction);
      add(change.nodes.nodes(), direction);
    }
  };
  count(1);
  const int saving = change_in_saving;
  count(-1);
  return saving;
}

}  // namespace tcart::minify
