#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tcart {

enum class Context : uint8_t { Code, Quoted, LongString, LineComment, LongComment };

// Follows code just closely enough to know whether it ends in a string or a comment. Unlike the
// lexer, it takes text that is damaged or unfinished.
class ContextTracker {
 public:
  // Call with all the code so far, each time that it grows by a byte.
  void follow(std::string_view code);
  // The code has been cut short to this size.
  void truncate(size_t size);

  Context context() const { return context_; }
  bool in_comment() const {
    return context_ == Context::LineComment || context_ == Context::LongComment;
  }
  // Where the string or comment starts, after its opener, and what will end it.
  size_t begin() const { return begin_; }
  const std::string& closer() const { return closer_; }

 private:
  void enter(Context context, std::string_view code, std::string closer = {});
  void open_long_bracket(Context context, std::string_view code);

  Context context_ = Context::Code;
  size_t begin_ = 0;
  std::string closer_;
  bool escaped_ = false;
};

}  // namespace tcart
