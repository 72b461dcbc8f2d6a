#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "minify/rules/memory_writes.h"
#include "minify/rules/shapes.h"

// Recognising a cart's main loop, and the statements that end one frame and start the next.
namespace tcart::minify {

// A loop that never ends: `::_:: ... goto _` or `while(1) ...`.
struct Endless {
  Ref head;
  Ref jump;  // Null for a While.

  Ref holder(const Facts& facts) const { return jump ? facts.parent(head) : head[1]; }
  Ref::Siblings body() const {
    return jump ? Ref::Siblings(head.end(), jump.begin()) : head[1].children();
  }
  Edit replaced_by(Tree statements) const {
    Edit edit(head, std::move(statements));
    for (Ref at(head.end()); jump && at <= jump; at = Ref(at.end())) edit.remove(at);
    return edit;
  }
};

// What a statement does at the turn of a frame, in this order.
struct Turn {
  bool flips = false;
  std::optional<int> clears = {};
  std::string poke = {};

  Writes writes() const { return writes_of(poke).value_or(Writes{}); }
  friend bool operator==(const Turn&, const Turn&) = default;
};

bool breaks_out(Ref::Siblings statements);

std::optional<Endless> as_endless(Ref node, const Facts& facts);

// The endless loop that the top level ends with, if nothing jumps into it, out of it or back to its
// head early.
std::optional<Endless> as_main_loop(Ref node, const Facts& facts);

// A place for a statement: where a child of `holder` begins, or the end of `holder`.
struct Place {
  Ref holder;
  const Node* at;
};

// The places that the cart is sure to pass, in order, until the first statement that `matters`.
std::vector<Place> opening_places(const Facts& facts, const std::function<bool(Ref)>& matters);
// Likewise from the start of any block. Gives whether its end is among them.
bool add_opening_places(Ref block, const Facts& facts, const std::function<bool(Ref)>& matters,
                        std::vector<Place>& places);
bool is_among(Ref statement, const std::vector<Place>& places);

// Whether a statement may show the screen.
bool may_flip(Ref statement, const Facts& facts);
// Whether it may draw or read pixels, other than by clearing the screen.
bool may_draw(Ref statement, const Facts& facts);

// Whether a statement is one that clears the whole screen.
bool clears(Ref statement, const Facts& facts);
// The statement that the main loop flips with in every turn, if nothing else in the cart flips.
Ref only_flip(const Facts& facts);

// Whether the first frame can be drawn wrongly, to no lasting effect once the screen is cleared.
bool first_frame_is_harmless(Ref loop, const Facts& facts);

const std::string* printed_text(Ref statement, const Facts& facts);

std::optional<Turn> as_turn(Ref statement, const Facts& facts);

inline bool is_flip(Ref statement, const Facts& facts) {
  return as_turn(statement, facts).value_or(Turn{}).flips;
}

std::string as_text(const Turn& turn);

Tree print_text(const std::string& text, const Facts& facts);

bool camera_may_scroll(const Facts& facts);

bool can_clear_by_printing(Ref place, const Facts& facts);

std::optional<Turn> joined(const Turn& first, const Turn& second, Ref place, const Facts& facts);

Tree as_calls(const Turn& turn, const Facts& facts);

// The cls() that a loop starts drawing with, if any.
Ref opening_clear(Ref::Siblings body, const Facts& facts);

// Whether each frame depends on nothing but the clock, so that one can be left out.
bool is_stateless(Ref::Siblings body, const Facts& facts);

}  // namespace tcart::minify
