#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace tcart::os {

struct TerminalSize {
  int columns = 0;
  int rows = 0;

  friend bool operator==(TerminalSize, TerminalSize) = default;
};

// Takes over the terminal on standard output, and gives it back as it was: when destroyed, when a
// signal ends the process, and for as long as the process is suspended. There can be only one.
class Terminal {
 public:
  // Throws InputError if there is no terminal.
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  TerminalSize size() const;
  void write(std::string_view bytes);
  // What is typed within `patience`, which may be nothing. None if the terminal has gone.
  std::optional<std::string> read(std::chrono::milliseconds patience);
  void report_mouse(bool wanted);

  // As Ctrl-Z does, where the system has that. Returns when the process is continued.
  void suspend();
  // Whether, since the last call, a resize or a suspension has spoilt what was on the screen.
  bool take_disturbance() { return std::exchange(disturbed_, false); }

  // For a forked child, whose end must leave the terminal alone.
  static void disown();

 private:
  static constexpr const char* kNoTerminal =
      "play needs a terminal; to write pictures to a file, use 'tcart render'";
  static constexpr const char* kNoKeyboard = "play cannot read the terminal's keyboard";

  void take_over();
  void attend_to_signals();

  bool mouse_ = false;
  bool disturbed_ = false;
};

}  // namespace tcart::os
