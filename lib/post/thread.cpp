#include "post/thread.h"

#include <algorithm>

#include "syntax/parser.h"

namespace tcart::post {
namespace {

using Fits = std::function<bool(std::string_view, bool)>;

constexpr std::string_view kBlanks = " \t\r\n";
// A part ends at a line's end if there is one this near its limit, and that takes no more parts.
constexpr size_t kLineEndReach = 40;

class Splitter {
 public:
  Splitter(std::string_view code, const Fits& fits)
      : code_(code), program_(syntax::parse(code)), fits_(fits) {}

  std::optional<Thread> split(int most, bool tight, bool by_line) const {
    Thread thread = {{}, tight};
    std::string_view rest = code_;
    while (!fits_(rest, true)) {
      if (std::ssize(thread.parts) + 1 >= most) return std::nullopt;
      const size_t longest = longest_part(rest);
      size_t end = longest;
      const size_t line_end = rest.rfind('\n', longest);
      if (by_line && line_end != std::string_view::npos && line_end > 0 &&
          longest - line_end < kLineEndReach)
        end = can_end(thread, rest, line_end) ? line_end : longest;
      while (end > 0 && !can_end(thread, rest, end)) --end;
      if (end == 0) return std::nullopt;
      thread.parts.emplace_back(head(rest, end));
      rest = tail(rest, end);
    }
    thread.parts.emplace_back(rest);
    return thread;
  }

 private:
  static std::string_view head(std::string_view text, size_t end) {
    return text.substr(0, text.find_last_not_of(kBlanks, end - 1) + 1);
  }
  static std::string_view tail(std::string_view text, size_t end) {
    return text.substr(std::min(text.size(), text.find_first_not_of(kBlanks, end)));
  }

  size_t longest_part(std::string_view rest) const {
    size_t fitting = 0, too_long = rest.size();
    while (too_long - fitting > 1) {
      const size_t middle = (fitting + too_long) / 2;
      (fits_(rest.substr(0, middle), false) ? fitting : too_long) = middle;
    }
    return fitting;
  }

  bool can_end(const Thread& thread, std::string_view rest, size_t end) const {
    const auto survives = [&](std::string_view joint) {
      std::string pasted;
      for (const std::string& part : thread.parts) pasted.append(part).append(joint);
      pasted.append(head(rest, end)).append(joint).append(tail(rest, end));
      try {
        return syntax::parse(pasted) == program_;
      } catch (const CartError&) {
        return false;
      }
    };
    return !head(rest, end).empty() && !tail(rest, end).empty() && fits_(head(rest, end), false) &&
           (thread.needs_tight_joins || survives("\n")) && survives("");
  }

  std::string_view code_;
  syntax::Block program_;
  const Fits& fits_;
};

}  // namespace

std::optional<Thread> split_code(std::string_view code, int most, const Fits& fits) {
  const Splitter splitter(code, fits);
  const std::optional<Thread> fewest = splitter.split(most, false, false);
  if (!fewest) return splitter.split(most, true, false);
  return splitter.split(static_cast<int>(fewest->parts.size()), false, true).value_or(*fewest);
}

}  // namespace tcart::post
