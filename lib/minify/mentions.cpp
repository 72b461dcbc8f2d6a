#include "minify/mentions.h"

#include <algorithm>
#include <vector>

#include "base/p8scii.h"
#include "platforms/hazards.h"
#include "syntax/parser.h"

namespace tcart::minify {
namespace {

// In UTF-8. It is empty if the `@` starts none.
std::string mention_at(std::string_view code, size_t at, platforms::Platform platform) {
  constexpr size_t kLongest = 300;
  const size_t start = at == 0 ? 0 : at - 1;
  const std::string_view rest = code.substr(at, kLongest);
  const std::string text = to_utf8(rest, Capitals::Italic);
  const std::string before = to_utf8(code.substr(start, at - start), Capitals::Italic);
  for (const platforms::Hazard& hazard : platforms::find_hazards(platform, before + text)) {
    if (hazard.kind == platforms::Hazard::Kind::Mention && text.starts_with(hazard.text))
      return hazard.text;
  }
  return {};
}

}  // namespace

std::string without_mentions(std::string code, std::string_view original,
                             platforms::Platform platform) {
  if (code.find('@') == std::string::npos) return code;
  std::vector<size_t> operators;
  std::vector<Span> strings;
  const syntax::Block program = syntax::parse(code);
  syntax::for_each_expr(program, [&](const syntax::Expr& e) {
    if (e.op == syntax::Op::Peek) operators.push_back(e.span.begin);
    if (e.kind == syntax::ExprKind::String && code[e.span.begin] != '[') strings.push_back(e.span);
  });
  const std::string as_written = to_utf8(original, Capitals::Italic);
  for (size_t at = code.size(); at-- > 0;) {
    const std::string mention = code[at] == '@' ? mention_at(code, at, platform) : "";
    if (mention.empty()) continue;
    const auto holds_it = [at](Span text) { return text.begin < at && at < text.end; };
    if (std::count(operators.begin(), operators.end(), at) > 0) {
      code.insert(at + 1, " ");
    } else if (std::any_of(strings.begin(), strings.end(), holds_it) &&
               as_written.find(mention) == std::string::npos) {
      code.replace(at, 1, code[at + 1] >= '0' && code[at + 1] <= '9' ? "\\064" : "\\64");
    }
  }
  return code;
}

}  // namespace tcart::minify
