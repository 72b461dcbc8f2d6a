#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/tree/node.h"
#include "base/p8scii.h"

namespace tcart::analysis {

// A variable of the source. Those that rules add have higher ids, and no entry.
struct VariableInfo {
  std::string name;
  bool pinned = false;  // It must keep its name and its assignments.
  bool callback = false;
  bool hook = false;  // PICO-8's own Lua code uses whatever it holds.
  // What the name stands for until the cart assigns it.
  std::optional<Builtin> builtin = {};
  std::optional<Fix> constant = {};

  bool predefined() const { return builtin || constant; }
};

struct TextInfo {
  std::string bytes;
  int literal_length = 0;  // As a string, with its quotes.
  int name_length = 0;     // As a Key that keeps its name.
  bool pinned = true;      // As a Key, it must keep its name.
  bool plain = true;       // It has no control codes.
};

// What the ids in nodes stand for. All versions of a program share one.
class Symbols {
 public:
  explicit Symbols(const ByteWeights& weights) : weights_(weights) {}

  const ByteWeights& weights() const { return weights_; }

  VariableId add_variable(VariableInfo info);
  int variable_count() const { return static_cast<int>(variables_.size()); }
  const VariableInfo& variable(VariableId id) const {
    return id < variable_count() ? variables_[id] : unnamed_;
  }
  VariableInfo& source_variable(VariableId id) { return variables_[id]; }
  // The id for one of _draw, _update and the like, added if the cart has none.
  VariableId callback(std::string_view name);

  // So that rules can use them, whether or not the cart does.
  void add_starting_glyphs();

  TextId intern(std::string_view bytes);
  std::optional<TextId> find_text(std::string_view bytes) const;
  int text_count() const { return static_cast<int>(texts_.size()); }
  const TextInfo& text(TextId id) const { return texts_[id]; }
  void unpin_key(TextId id) { texts_[id].pinned = false; }

  // The cart reaches variables or runs code in ways that the analyses cannot follow.
  bool uses_env = false;
  bool uses_hooks = false;
  // It never flips, so a frame may end, and the clock move on, in the middle of any loop.
  bool flipless = false;
  bool opaque() const { return uses_env || uses_hooks; }

 private:
  ByteWeights weights_;
  std::vector<VariableInfo> variables_;
  VariableInfo unnamed_;
  std::deque<TextInfo> texts_;  // References stay valid as it grows.
  std::map<std::string, TextId, std::less<>> text_ids_;
};

// The glyphs that start as a half or as 0 to 5, and so can be variables that need no first value.
bool is_starting_glyph(GlyphConstant constant);
bool is_callback_name(std::string_view name);
std::optional<Fix> glyph_value(std::string_view name);

}  // namespace tcart::analysis
