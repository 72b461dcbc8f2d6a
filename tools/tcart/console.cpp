#include "console.h"

#include <fmt/core.h>

#include <cerrno>
#include <mutex>
#include <system_error>
#include <utility>

#include "base/diagnostic.h"
#include "io/printable.h"

namespace tcart::cli {
namespace {

using namespace std::chrono_literals;

std::mutex console_mutex;
bool progress_showing = false;
int flush_error = EIO;

std::string_view escape_parameters(Style style) {
  switch (style) {
    case Style::Plain: return "0";
    case Style::Bold: return "1";
    case Style::Dim: return "2";
    case Style::Good: return "32";
    case Style::Warning: return "1;33";
    case Style::Bad: return "1;31";
  }
  return "0";
}

[[noreturn]] void fail_to_write(int error) {
  throw InputError("cannot write to standard output: " + std::generic_category().message(error));
}

void clear_progress() {
  if (std::exchange(progress_showing, false)) os::write_text("\r\x1b[K", stderr);
}

bool write_in_order(std::string_view text, std::FILE* stream) {
  const std::lock_guard lock(console_mutex);
  clear_progress();
  // A log of both streams then has them in order.
  if (stream != stdout && std::fflush(stdout) != 0) flush_error = errno;
  return os::write_text(text, stream);
}

// It reports the last error of all, so it raises none of its own.
void print_labelled(std::string_view label, Style style, std::string_view text) {
  write_in_order(fmt::format("tcart: {} {}\n", styled(label, style, stderr), io::printable(text)),
                 stderr);
}

}  // namespace

std::string styled(std::string_view text, Style style, std::FILE* stream) {
  if (style == Style::Plain || !environment("NO_COLOR").empty() || !os::takes_escapes(stream)) {
    return io::printable(text);
  }
  return fmt::format("\x1b[{}m{}\x1b[0m", escape_parameters(style), io::printable(text));
}

void print_styled(std::string_view text, std::FILE* stream) {
  if (!write_in_order(text, stream) && stream == stdout) fail_to_write(errno);
}

void finish_standard_output() {
  if (std::fflush(stdout) != 0) fail_to_write(errno);
  if (std::ferror(stdout)) fail_to_write(flush_error);
}

void print_line(std::string_view text) { print_styled(io::printable(text) + '\n'); }
void print_note(std::string_view text) { print_styled(io::printable(text) + '\n', stderr); }
void print_warning(std::string_view text) { print_labelled("warning:", Style::Warning, text); }
void print_error(std::string_view text) { print_labelled("error:", Style::Bad, text); }

void print_diagnostic(std::string_view description) {
  constexpr std::string_view kLabel = "error:";
  if (description.ends_with('\n')) description.remove_suffix(1);
  const size_t label = description.find(kLabel);
  if (label == std::string_view::npos) return print_note(description);
  print_styled(styled(description.substr(0, label), Style::Bold, stderr) +
                   styled(kLabel, Style::Bad, stderr) +
                   io::printable(description.substr(label + kLabel.size())) + '\n',
               stderr);
}

Progress::Progress(std::string label)
    : label_(std::move(label)),
      enabled_(os::takes_escapes(stderr)),
      next_showing_(std::chrono::steady_clock::now() + 250ms) {}

Progress::~Progress() {
  const std::lock_guard lock(console_mutex);
  clear_progress();
}

void Progress::update(size_t done, size_t total) {
  if (enabled_) update(fmt::format("{}/{}", done, total));
}

void Progress::update(std::string_view detail) {
  if (!enabled_) return;
  const std::lock_guard lock(console_mutex);
  const auto now = std::chrono::steady_clock::now();
  if (now < next_showing_) return;
  next_showing_ = now + 80ms;
  // Wrapping is off while it is written: a line that wrapped could not be rewritten.
  const std::string line = io::printable_line(fmt::format("{} {}", label_, detail));
  os::write_text(fmt::format("\r\x1b[?7l{}\x1b[K\x1b[?7h", line), stderr);
  progress_showing = true;
}

}  // namespace tcart::cli
