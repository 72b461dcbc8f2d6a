#include "cart/repair.h"

#include <algorithm>
#include <utility>

#include "cart/decode.h"
#include "semantics/signatures.h"
#include "syntax/lexer.h"
#include "syntax/parser.h"
#include "syntax/scopes.h"

namespace tcart {
namespace {

constexpr size_t kMostDroppedLines = 8;

// "#pico8 #tweetcart", or the fence of a Markdown code block.
bool is_post_furniture(std::string_view line) {
  if (line.starts_with("```")) return true;
  return line.size() > 1 && line[0] == '#' && syntax::is_name_start(line[1]) &&
         !lower_case(line).starts_with("#include") &&
         line.find_first_of("=(") == std::string_view::npos;
}

struct Attempt {
  DecodedCode decoded;
  Clues clues;
  std::optional<syntax::Block> tree;
  std::optional<Place> error;
};

class Repairer {
 public:
  Repairer(const std::vector<SourceFile>& files, const std::vector<Piece>& pieces)
      : files_(files), pieces_(pieces), best_(attempt({})) {}

  DecodedCode run() {
    if (best_.clues.entity_in_code && looks_escaped()) {
      reading_.unescape_html = true;
      best_ = attempt(reading_);
    }
    if (!best_.clues.lower_case_in_code && looks_capitalised()) {
      reading_.lower_code = true;
      reading_.lower_strings = !best_.clues.lower_case_in_strings;
      best_ = attempt(reading_);
    }
    if (best_.clues.doubtful_dash) settle_dashes(*best_.clues.doubtful_dash);
    return std::move(best_.decoded);
  }

 private:
  // Hashtags are dropped only where they are a syntax error: `#t` may well be a length.
  Attempt attempt(Reading reading) const {
    while (true) {
      Attempt result;
      result.decoded = decode(files_, pieces_, reading, result.clues);
      if (!reading.dropped_lines.empty()) result.decoded.repairs.insert("hashtags or code fences");
      try {
        result.tree = syntax::parse(result.decoded.code);
        return result;
      } catch (const CartError& error) {
        const uint32_t at = error.diagnostic().span.begin;
        result.error = result.decoded.place_of(at);
        if (!is_post_furniture(line_at(std::string_view(result.decoded.code).substr(at), 0)) ||
            reading.dropped_lines.size() == kMostDroppedLines ||
            !reading.dropped_lines.insert(*result.error).second) {
          return result;
        }
      }
    }
  }

  // Whether the code as it stands reads a global that it never sets, with a name that passes.
  template <typename Test>
  bool reads_unset_global(Test passes) {
    if (!best_.tree) return false;
    const std::vector<syntax::Symbol> symbols = syntax::resolve(*best_.tree).symbols;
    return std::any_of(symbols.begin(), symbols.end(), [&](const syntax::Symbol& symbol) {
      return symbol.kind == syntax::SymbolKind::Global && symbol.writes == 0 && passes(symbol.name);
    });
  }

  // `x=a&amp;f()` parses as it stands, but is sound only if the cart has a variable `amp`.
  bool looks_escaped() {
    if (!best_.tree) {
      Reading unescaped = reading_;
      unescaped.unescape_html = true;
      const std::optional<Place> error = attempt(unescaped).error;
      return !error || !(error < best_.error);
    }
    return reads_unset_global([&](const std::string& name) {
      return best_.decoded.code.find('&' + name + ';') != std::string::npos;
    });
  }

  bool looks_capitalised() {
    if (!best_.tree) return true;
    return reads_unset_global([](const std::string& name) {
      const std::string lower = lower_case(name);
      return lower != name && (find_builtin(lower) || !syntax::is_identifier(lower));
    });
  }

  // Editors make an en dash out of both `-` and `--`.
  void settle_dashes(Place dash) {
    reading_.en_dash_is_comment = true;
    Attempt as_comment = attempt(reading_);
    if (best_.tree.has_value() == as_comment.tree.has_value()) {
      refuse(files_[dash.file], dash.offset,
             "this long dash may have been '-' or '--' before it was pasted; retype it");
    }
    if (as_comment.tree) best_ = std::move(as_comment);
  }

  const std::vector<SourceFile>& files_;
  const std::vector<Piece>& pieces_;
  Reading reading_;
  Attempt best_;
};

}  // namespace

DecodedCode decode_repaired(const std::vector<SourceFile>& files,
                            const std::vector<Piece>& pieces) {
  return Repairer(files, pieces).run();
}

}  // namespace tcart
