#include "os/terminal.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <utility>

#include "base/diagnostic.h"
#include "os/escapes.h"
#include "os/process.h"

namespace tcart::os {
namespace {

constexpr std::array kEndingSignals = {SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGPIPE,
                                       SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGABRT,
                                       SIGSEGV, SIGBUS,  SIGFPE,  SIGILL};
constexpr std::array kNoticedSignals = {SIGTSTP, SIGCONT, SIGWINCH};

// Signal handlers can reach only globals.
struct Shared {
  int keyboard = 0;
  termios original = {};
  volatile sig_atomic_t taken = 0;
  std::array<volatile sig_atomic_t, NSIG> pending = {};
  std::array<struct sigaction, NSIG> previous = {};
};
constinit Shared shared;

void write_all(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(STDOUT_FILENO, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(size_t(written));
    } else if (errno == EAGAIN) {
      tcdrain(STDOUT_FILENO);
    } else if (errno != EINTR) {
      return;  // The terminal has gone, which the next read reports.
    }
  }
}

void give_back() {
  if (shared.taken == 0) return;
  write_all(escapes::kLeave);
  tcsetattr(shared.keyboard, TCSAFLUSH, &shared.original);
  shared.taken = 0;
}

// The signal is blocked until this returns, and then meets the handler that it had before.
void end_on(int signal) {
  give_back();
  sigaction(signal, &shared.previous[signal], nullptr);
  raise(signal);
}

void notice(int signal) { shared.pending[signal] = 1; }

bool take_pending(int signal) {
  if (shared.pending[signal] == 0) return false;
  shared.pending[signal] = 0;
  return true;
}

void handle(int signal, void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  sigemptyset(&action.sa_mask);
  sigaction(signal, nullptr, &shared.previous[signal]);
  if (shared.previous[signal].sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
}

void restore_handlers() {
  for (const int signal : kEndingSignals) sigaction(signal, &shared.previous[signal], nullptr);
  for (const int signal : kNoticedSignals) sigaction(signal, &shared.previous[signal], nullptr);
}

}  // namespace

Terminal::Terminal() {
  if (!takes_escapes(stdout)) throw InputError(kNoTerminal);
  // Standard input may have held the cart.
  shared.keyboard = isatty(STDIN_FILENO) != 0 ? dup(STDIN_FILENO) : open("/dev/tty", O_RDONLY);
  if (tcgetattr(shared.keyboard, &shared.original) != 0) {
    throw InputError(kNoKeyboard);
  }
  for (const int signal : kEndingSignals) handle(signal, end_on);
  for (const int signal : kNoticedSignals) handle(signal, notice);
  take_over();
}

Terminal::~Terminal() {
  give_back();
  restore_handlers();
  close(shared.keyboard);
}

void Terminal::disown() {
  if (shared.taken == 0) return;
  shared.taken = 0;
  restore_handlers();
}

// Ctrl-C and Ctrl-Z stay signals, so that they work however busy the cart is.
void Terminal::take_over() {
  termios raw = shared.original;
  raw.c_lflag &= ~tcflag_t(ICANON | ECHO | IEXTEN);
  raw.c_iflag &= ~tcflag_t(IXON);
  raw.c_cc[VMIN] = 1;
  raw.c_cc[VTIME] = 0;
  // In the background, this stops the process until it is in the foreground.
  while (tcsetattr(shared.keyboard, TCSANOW, &raw) != 0 && errno == EINTR) continue;
  if (shared.taken == 0) {
    shared.taken = 1;
    write_all(escapes::kEnter);
  }
  if (mouse_) write_all(escapes::kMouseOn);
  disturbed_ = true;
}

TerminalSize Terminal::size() const {
  winsize window = {};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0 || window.ws_row == 0) {
    return {80, 24};
  }
  return {window.ws_col, window.ws_row};
}

void Terminal::write(std::string_view bytes) { write_all(bytes); }

// By select, because poll does not work on terminals in macOS.
std::optional<std::string> Terminal::read(std::chrono::milliseconds patience) {
  fd_set readable;
  FD_ZERO(&readable);
  FD_SET(shared.keyboard, &readable);
  timeval limit = {time_t(patience.count() / 1000), suseconds_t(patience.count() % 1000 * 1000)};
  std::string typed;
  if (select(shared.keyboard + 1, &readable, nullptr, nullptr, &limit) > 0) {
    typed.resize(4096);
    const ssize_t count = ::read(shared.keyboard, typed.data(), typed.size());
    if (count == 0 || (count < 0 && errno != EINTR && errno != EAGAIN)) return std::nullopt;
    typed.resize(count < 0 ? 0 : size_t(count));
  }
  attend_to_signals();
  return typed;
}

void Terminal::report_mouse(bool wanted) {
  if (std::exchange(mouse_, wanted) != wanted)
    write_all(wanted ? escapes::kMouseOn : escapes::kMouseOff);
}

void Terminal::suspend() {
  if (shared.previous[SIGTSTP].sa_handler == SIG_IGN) return;
  give_back();
  sigaction(SIGTSTP, &shared.previous[SIGTSTP], nullptr);
  raise(SIGTSTP);
  handle(SIGTSTP, notice);
  take_over();
}

void Terminal::attend_to_signals() {
  if (take_pending(SIGTSTP)) suspend();
  // After SIGSTOP, the shell will have put its own settings back.
  if (take_pending(SIGCONT)) take_over();
  if (take_pending(SIGWINCH)) disturbed_ = true;
}

}  // namespace tcart::os
