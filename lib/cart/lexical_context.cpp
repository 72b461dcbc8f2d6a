#include "cart/lexical_context.h"

#include <algorithm>
#include <utility>

namespace tcart {

void ContextTracker::follow(std::string_view code) {
  const char byte = code.back();
  const std::string_view so_far = code.substr(begin_);
  switch (context_) {
    case Context::Code:
      if (byte == '"' || byte == '\'') return enter(Context::Quoted, code, {byte});
      if (so_far.ends_with("--") || so_far.ends_with("//")) {
        return enter(Context::LineComment, code);
      }
      if (byte == '[') open_long_bracket(Context::LongString, code);
      return;
    case Context::Quoted:
      if (std::exchange(escaped_, byte == '\\' && !escaped_)) return;
      if (byte == closer_[0] || byte == '\n') enter(Context::Code, code);
      return;
    case Context::LineComment:
      if (byte == '\n') return enter(Context::Code, code);
      if (byte == '[' && code[begin_ - 1] == '-' && so_far.starts_with('[') &&
          so_far.substr(0, so_far.size() - 1).find_last_not_of('=') == 0) {
        open_long_bracket(Context::LongComment, code);
      }
      return;
    default:
      if (byte == ']' && so_far.ends_with(closer_)) enter(Context::Code, code);
  }
}

void ContextTracker::truncate(size_t size) { begin_ = std::min(begin_, size); }

void ContextTracker::enter(Context context, std::string_view code, std::string closer) {
  context_ = context;
  closer_ = std::move(closer);
  begin_ = code.size();
}

void ContextTracker::open_long_bracket(Context context, std::string_view code) {
  const std::string_view before = code.substr(begin_, code.size() - 1 - begin_);
  const size_t opener = before.find_last_not_of('=');
  if (opener == std::string_view::npos || before[opener] != '[') return;
  enter(context, code, ']' + std::string(before.substr(opener + 1)) + ']');
}

}  // namespace tcart
