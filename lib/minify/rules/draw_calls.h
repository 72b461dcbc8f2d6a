#pragma once

#include <optional>

#include "analysis/facts.h"

// What several families of rules need to know about calls that draw.
namespace tcart::minify {

using namespace analysis;

inline constexpr Fix kFirstPen = 6_fx;

// Which argument is the colour, counting from 1, for a call of a builtin that draws with the pen.
// If the call is too short to have it, it uses the pen as it is.
std::optional<int> colour_place(Ref call, const Facts& facts);
// Whether a call may reach a builtin in a way that colour_place() cannot see.
bool is_obscure(Ref call, const Facts& facts);
bool may_print_colours(Ref call, const Facts& facts);
// A circle of negative radius leaves the pen alone, and so does a call without enough to draw.
bool always_takes_colour(Ref call, const Facts& facts);
// Whether a statement is sure to put a colour in the pen.
bool sets_pen(Ref statement, const Facts& facts);
// Whether a call may draw with the pen as it finds it.
bool uses_pen(Ref call, const Facts& facts);
bool pen_is_private(const Facts& facts);
// Whether anything may draw with the pen as a statement leaves it.
bool pen_matters_after(Ref statement, const Facts& facts);

bool has_camera(const Facts& facts);
bool draws_sprites(const Facts& facts);

// Visits each call that a point makes, directly or through functions.
template <class Visit>
void for_each_call(int point, const Facts& facts, Visit visit) {
  const auto scan = [&](std::span<const Node> nodes) {
    for (size_t i = 0; i < nodes.size(); i += nodes[i].kind == Kind::Function ? nodes[i].size : 1) {
      if (Ref(&nodes[i]).is_call()) visit(Ref(&nodes[i]));
    }
  };
  scan(facts.work_of(point).span());
  facts.for_each_callable(facts.effects_at(point).calls, [&](Ref function) {
    if (function.is(Kind::Function)) scan(function.last().children().span());
  });
}

}  // namespace tcart::minify
