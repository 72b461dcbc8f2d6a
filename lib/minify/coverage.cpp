#include "minify/coverage.h"

#include <algorithm>

namespace tcart::minify {
namespace {

Sites callable_functions(const Facts& facts) {
  Sites called = facts.names(Builtin::Cocreate) ? facts.escaped().functions : 0;
  for (VariableId id = 0; id < facts.symbols.variable_count(); ++id) {
    if (facts.is_pinned(id)) called |= facts.held_by(id).functions;
  }
  for (const Ref part : facts.root().nodes()) {
    if (facts.function_of(part) == facts.root()) called |= facts.functions_called(part);
  }
  return facts.with_callees(called);
}

// Of the untested nodes, whatever their order and the names of their variables.
uint64_t untested_digest(std::span<const Node> nodes) {
  uint64_t sum = 0;
  for (const Node& node : nodes) {
    if (!node.untested) continue;
    const bool named = node.kind == Kind::Variable || node.kind >= Kind::Goto;
    uint64_t digest = node.origin;
    for (const uint64_t part : {static_cast<uint64_t>(node.kind), static_cast<uint64_t>(node.op),
                                uint64_t{node.size}, named ? 0 : static_cast<uint64_t>(node.value)})
      digest = (digest ^ part ^ digest >> 32) * 0x9e3779b97f4a7c15;
    sum += digest;
  }
  return sum;
}

}  // namespace

Coverage::Coverage(const Facts& source) : source_(&source) {
  for (const Ref part : source.root().nodes()) {
    if (part.is_statement()) statements_.insert(part->origin);
  }
  // Only rules that need no analysis apply to an opaque cart.
  if (!source.symbols.opaque()) add_reachable(source.root(), callable_functions(source));
}

void Coverage::add_reachable(Ref part, Sites callable) {
  if (part.is(Kind::Function) && (source_->site_of(part) & callable) == 0) return;
  if (part.is_statement()) untested_.insert(part->origin);
  for (const Ref child : part.children()) {
    if (part.is(Kind::If) && child.is(Kind::Block)) {
      const Value& test = source_->value(part[0]);
      if (child == part[1] ? test.only(type::kFalsy) : test.is_truthy()) continue;
    }
    add_reachable(child, callable);
  }
}

// A statement has run as often as its first operation. One with none goes with its neighbours.
Coverage::Hits Coverage::hits_in(const runtime::Profile& profile,
                                 const std::function<uint32_t(uint32_t)>& source_offset) const {
  std::map<uint32_t, uint32_t> firsts;
  Hits hits;
  for (const runtime::Profile::Operation& operation : profile.operations) {
    const uint32_t at = source_offset ? source_offset(operation.span.begin) : operation.span.begin;
    const auto after = statements_.upper_bound(at);
    if (after == statements_.begin() || at == UINT32_MAX) continue;
    const uint32_t origin = *std::prev(after);
    const auto [first, is_new] = firsts.try_emplace(origin, at);
    if (at < first->second) hits[origin] = 0;
    first->second = std::min(first->second, at);
    if (at == first->second) hits[origin] = std::max(hits[origin], operation.hits);
  }
  return hits;
}

bool Coverage::add(const Hits& hits) {
  return std::erase_if(untested_, [&](uint32_t origin) {
           const auto found = hits.find(origin);
           return found == hits.end() || found->second > 0;
         }) > 0;
}

std::vector<Ref> Coverage::untested() const {
  std::vector<Ref> outermost;
  for (const Ref part : source_->root().nodes()) {
    if (part.is_statement() && is_untested(part) &&
        (outermost.empty() || !outermost.back().contains(part)))
      outermost.push_back(part);
  }
  return outermost;
}

void Coverage::mark(Tree& program) const {
  for (Node& node : program.nodes()) {
    if (node.untested || !Ref(&node).is_statement() || !is_untested(Ref(&node))) continue;
    for (Node& part : std::span(&node, node.size)) part.untested = true;
  }
}

bool spares_untested_code(const Rule& rule, const Edit& edit) {
  if (rule.has(trait::kSolved | trait::kBlind)) return true;
  uint64_t removed = 0;
  uint64_t added = 0;
  for (const Edit::Change& change : edit.changes()) {
    if (change.head_only) continue;
    if (change.parent ? change.parent->untested : change.begin->untested) return false;
    removed += untested_digest({change.begin, change.end});
    added += untested_digest(change.nodes.nodes());
  }
  return removed == added;
}

}  // namespace tcart::minify
