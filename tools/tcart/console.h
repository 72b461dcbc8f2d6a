#pragma once

#include <chrono>
#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>

#include "os/process.h"

// What commands say to the person. All text is made printable on its way out, so names and words
// from carts can be passed as they are. Each function adds the final line feed.
namespace tcart::cli {

enum class Style { Plain, Bold, Dim, Good, Warning, Bad };

using os::environment;
using os::is_terminal;

// Printable `text`, in colour if `stream` is a terminal and NO_COLOR is not set.
std::string styled(std::string_view text, Style style, std::FILE* stream = stdout);

void print_line(std::string_view text);     // To standard output.
void print_note(std::string_view text);     // To standard error, as are the rest.
void print_warning(std::string_view text);  // "tcart: warning: text"
void print_error(std::string_view text);    // "tcart: error: text"

// Shows the result of describe(), with its "error:" in colour.
void print_diagnostic(std::string_view description);

// Writes text that styled() has already made printable, and adds nothing.
void print_styled(std::string_view text, std::FILE* stream = stdout);

// Throws InputError if anything written to standard output did not arrive.
void finish_standard_output();

// A line on standard error that is rewritten in place. It shows only on a terminal, and only once
// the work has taken a noticeable time. Printing anything, or destroying it, clears it. Updates are
// cheap, and may come from any thread.
class Progress {
 public:
  explicit Progress(std::string label);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void update(size_t done, size_t total);  // "label 3/10"
  void update(std::string_view detail);    // "label detail"

 private:
  std::string label_;
  bool enabled_;
  std::chrono::steady_clock::time_point next_showing_;
};

}  // namespace tcart::cli
