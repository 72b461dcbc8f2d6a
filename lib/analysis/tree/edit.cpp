#include "analysis/tree/edit.h"

#include <algorithm>

#include "analysis/tree/build.h"

namespace tcart::analysis {
namespace {

bool ends_spreading_list(Ref parent, Ref child) {
  switch (parent.kind()) {
    case Kind::Call:
    case Kind::Method: return child != parent[0] && child.end() == parent.end();
    case Kind::Table:
    case Kind::Return: return child.end() == parent.end();
    case Kind::ForIn: return child.end() == parent.last().begin();
    case Kind::Assign:
    case Kind::Local: return child.end() == parent.end() && 2 * parent.targets() > parent.count();
    default: return false;
  }
}

// A call that a rule has moved away from the end of its list no longer spreads.
void tidy(Tree& tree, uint32_t origin) {
  for (Node& node : tree.nodes()) {
    node.settled = false;
    if (node.origin == 0) node.origin = origin;
    const Ref parent(&node);
    for (const Ref child : parent.children()) {
      if (child.spreads() && !ends_spreading_list(parent, child)) {
        (&node)[child.begin() - &node].form = static_cast<uint8_t>(Results::First);
      }
    }
  }
}

}  // namespace

Edit& Edit::replace(Ref old, Tree replacement) {
  tidy(replacement, old->origin);
  replacement = standing_for(old, std::move(replacement));
  if (old->untested) {
    for (Node& node : replacement.nodes()) node.untested = true;
  }
  return add({old.begin(),
              old.end(),
              {},
              old.spreads() ? std::move(replacement) : single(std::move(replacement))});
}

Edit& Edit::insert(Ref parent, const Node* at, Tree nodes) {
  tidy(nodes, at < parent.end() ? at->origin : (at - 1)->origin);
  return add({at, at, parent, std::move(nodes)});
}

Edit& Edit::set_form(Ref node, uint8_t form) {
  Node head = *node.begin();
  head.form = form;
  return add({node.begin(), node.begin() + 1, {}, Tree(std::vector{head}), true});
}

Edit& Edit::merge(Edit other) {
  for (Change& change : other.changes_) add(std::move(change));
  return *this;
}

// Where two insertions meet, the one in the inner block comes first.
Edit& Edit::add(Change change) {
  const auto earlier = [](const Change& a, const Change& b) {
    if (a.begin != b.begin) return a.begin < b.begin;
    return a.end != b.end ? a.end < b.end : a.parent > b.parent;
  };
  const auto place = std::upper_bound(changes_.begin(), changes_.end(), change, earlier);
  changes_.insert(place, std::move(change));
  return *this;
}

bool Edit::touches_kept() const {
  return std::any_of(changes_.begin(), changes_.end(), [](const Change& change) {
    if (change.parent && change.parent->kept) return true;
    return std::any_of(change.begin, change.end, [](const Node& node) { return node.kept; });
  });
}

bool Edit::overlaps_itself() const {
  Ref replaced;
  for (const Change& change : changes_) {
    if (replaced && replaced.contains(change.parent ? change.parent : Ref(change.begin)))
      return true;
    if (!change.parent && !change.head_only) replaced = Ref(change.begin);
  }
  return false;
}

void Edit::apply(Ref program, std::span<const int32_t> parents, Tree& out) const {
  const Node* const base = program.begin();
  std::vector<Node>& nodes = out.nodes();
  nodes.assign(program.begin(), program.end());
  // Backwards, so that everything before a change is still where it was.
  for (auto change = changes_.rbegin(); change != changes_.rend(); ++change) {
    const std::vector<Node>& added = change->nodes.nodes();
    const auto at = change->begin - base;
    if (change->head_only) {
      nodes[at].form = added[0].form;
      continue;
    }
    const auto growth = std::ssize(added) - (change->end - change->begin);
    auto ancestor = change->parent ? change->parent.begin() - base : parents[at];
    for (; ancestor >= 0; ancestor = parents[ancestor]) {
      nodes[ancestor].size += growth;
      nodes[ancestor].settled = false;
    }
    if (growth > 0) nodes.insert(nodes.begin() + at, growth, Node{});
    if (growth < 0) nodes.erase(nodes.begin() + at, nodes.begin() + at - growth);
    std::copy(added.begin(), added.end(), nodes.begin() + at);
  }
}

}  // namespace tcart::analysis
