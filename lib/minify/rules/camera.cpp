// The rule that trades the camera for offsets in coordinates. Shapes wrap at 16 bits once the
// camera is applied, as numbers do, so the two agree even on overflow.

#include <array>
#include <map>

#include "machine/addresses.h"
#include "minify/rules/draw_calls.h"
#include "minify/rules/main_loop.h"
#include "minify/rules/memory_writes.h"
#include "minify/rules/offsets.h"

namespace tcart::minify {
namespace {

using namespace trait;
namespace address = machine::address;

template <class T>
using ByAxis = std::array<T, 2>;

bool follows_a_line(Ref call, const Facts& facts) {
  using Verdict = ControlFlow::Verdict;
  return facts.holds_before(facts.statement_of(call), false, [&](int point) {
    const Ref line = call_of(facts.points()[point].node, Builtin::Line, facts);
    return line && (line.count() == 1 || line.count() > 4) ? Verdict::Establishes
                                                           : Verdict::Neither;
  });
}

// A call's coordinates, x and y in turn. There is no answer if it depends on the camera in any
// other way.
std::optional<Ref::Siblings> coordinates_of(Ref call, const Facts& facts) {
  const auto called = facts.builtin_called(call);
  const Ref::Siblings none = call.children(0, 0);
  const auto some = [&](int first, int count) {
    const bool given = call.count() >= first + count && !call.last().spreads();
    return given ? std::optional(call.children(first, first + count)) : std::nullopt;
  };
  if (!called)
    return is_obscure(call, facts) || !facts.only_function(facts.callee(call))
               ? std::nullopt
               : std::optional(none);
  switch (*called) {
    case Builtin::Pset:
    case Builtin::Pget:
    case Builtin::Circ:
    case Builtin::Circfill: return some(1, 2);
    case Builtin::Line:
      // PICO-8 starts with a line's end at 0,0, wherever the camera is.
      if (call.count() > 2 && call.count() < 5 && !follows_a_line(call, facts)) return {};
      return some(1, call.count() < 3 ? 0 : call.count() < 5 ? 2 : 4);
    case Builtin::Rect:
    case Builtin::Rectfill:
    case Builtin::Oval:
    case Builtin::Ovalfill: return some(1, 4);
    case Builtin::Print:
      if (!facts.parent(call).is(Kind::Perform)) return {};
      if (as_turn(facts.parent(call), facts)) return none;
      return call.count() < 4 || facts.value(call[1]).may_be(type::kControlText) ? std::nullopt
                                                                                 : some(2, 2);
    case Builtin::Flip:
    case Builtin::Stat: return none;
    default:
      return overlap(signature_of(*called).reads, State::Screen) &&
                     overlap(signature_of(*called).writes, State::Screen) &&
                     called != Builtin::Memcpy
                 ? std::nullopt
                 : std::optional(none);
  }
}

// The sums that make up every coordinate in the cart.
std::optional<ByAxis<std::vector<Ref>>> all_coordinates(const Facts& facts) {
  ByAxis<std::vector<Ref>> all;
  for (const Ref call : facts.root().nodes()) {
    if (!call.is_call()) continue;
    const auto coordinates = coordinates_of(call, facts);
    if (!coordinates) return {};
    size_t axis = 0;
    for (const Ref coordinate : *coordinates) {
      if (!facts.is_number(coordinate)) return {};
      all[axis++ % 2].push_back(coordinate);
    }
  }
  for (std::vector<Ref>& sums : all) sums = sums_behind(sums, facts);
  std::vector<Ref> both = all[0];
  both.insert(both.end(), all[1].begin(), all[1].end());
  return are_apart(both) ? std::optional(all) : std::nullopt;
}

Edit moved_by(const ByAxis<std::vector<Ref>>& sums, ByAxis<Fix> offsets, const Facts& facts) {
  Edit edit;
  for (const size_t axis : {0, 1}) {
    if (offsets[axis] == 0_fx) continue;
    for (const Ref sum : sums[axis]) edit.replace(sum, offset_by(sum, offsets[axis], facts));
  }
  return edit;
}

void drop_camera(Ref node, const Facts& facts, Proposals& out) {
  const auto camera = camera_in(writes_of(node, facts).value_or(Writes{}));
  if (!camera || (*camera)[1] < kHighestCamera ||
      !has_to_itself(node, address::kCameraX, 4, facts) ||
      !is_among(node, opening_places(facts, [&](Ref other) { return may_draw(other, facts); })))
    return;
  if (const auto sums = all_coordinates(facts))
    out.add(moved_by(*sums, {-(*camera)[0], -(*camera)[1]}, facts).remove(node));
}

void add_camera(Ref node, const Facts& facts, Proposals& out) {
  if (node != facts.root() || !facts.can_name(Builtin::Camera) ||
      !has_to_itself({}, address::kCameraX, 4, facts))
    return;
  const auto sums = all_coordinates(facts);
  if (!sums) return;
  ByAxis<Fix> commonest;
  int shared = 0;
  for (const size_t axis : {0, 1}) {
    std::map<Fix, int> counts;
    for (const Ref sum : (*sums)[axis]) {
      const Fix offset = flr(constant_part(sum, facts));
      if (++counts[offset] > counts[commonest[axis]]) commonest[axis] = offset;
    }
    if (commonest[axis] != 0_fx) shared += counts[commonest[axis]];
  }
  constexpr int kFewestToPay = 4;
  if (shared < kFewestToPay || -commonest[1] < kHighestCamera) return;
  out.add(
      moved_by(*sums, {-commonest[0], -commonest[1]}, facts)
          .insert(node, node.begin() + 1,
                  perform(call(Builtin::Camera, number(-commonest[0]) + number(-commonest[1])))));
}

constexpr Rule kCameraRules[] = {
    {"drop-camera",
     "add to each coordinate in place of setting the camera",
     {Kind::Perform},
     drop_camera,
     kBold | kOneWay},
    {"camera",
     "set the camera in place of adding to each coordinate",
     {Kind::Block},
     add_camera,
     kBold | kOneWay | kCostly},
};

}  // namespace

std::span<const Rule> camera_rules() { return kCameraRules; }

}  // namespace tcart::minify
