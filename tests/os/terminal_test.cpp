#include "os/terminal.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "support/catch.h"

namespace tcart::os {
namespace {

constexpr std::string_view kEntered = "ready";
constexpr std::string_view kHasLeft = "\x1b[?25h\x1b[?1049l";

// A child process that holds a Terminal on a pseudo-terminal until something is typed.
class Occupant {
 public:
  Occupant() : master_(posix_openpt(O_RDWR | O_NOCTTY)) {
    REQUIRE((grantpt(master_) == 0 && unlockpt(master_) == 0));
    slave_ = open(ptsname(master_), O_RDWR | O_NOCTTY);
    child_ = fork();
    REQUIRE(child_ >= 0);
    if (child_ == 0) occupy();
    await(kEntered);
  }
  Occupant(const Occupant&) = delete;
  Occupant& operator=(const Occupant&) = delete;
  ~Occupant() {
    close(slave_);
    close(master_);
  }

  void send(int signal) const { kill(child_, signal); }
  void type() const { REQUIRE(write(master_, "q", 1) == 1); }

  void await(std::string_view wanted) const {
    std::string seen;
    for (char byte = 0; !seen.ends_with(wanted) && read(master_, &byte, 1) == 1;) seen += byte;
    REQUIRE(seen.ends_with(wanted));
  }

  int status() const {
    int status = 0;
    waitpid(child_, &status, WUNTRACED);
    return status;
  }

  bool echoes() const {
    termios settings = {};
    tcgetattr(slave_, &settings);
    return (settings.c_lflag & ECHO) != 0;
  }

 private:
  [[noreturn]] void occupy() const {
    alarm(60);      // Ends a child that a failed test has left behind.
    setpgid(0, 0);  // Suspending does nothing to an orphaned group, as the test's own may be.
    const rlimit no_core = {0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGABRT, SIGTSTP})
      std::signal(signal, SIG_DFL);
    setenv("TERM", "xterm", 1);
    dup2(slave_, STDIN_FILENO);
    dup2(slave_, STDOUT_FILENO);
    {
      Terminal terminal;
      do {
        if (terminal.take_disturbance()) terminal.write(kEntered);
      } while (terminal.read(std::chrono::milliseconds(20)) == "");
    }
    _exit(0);
  }

  int master_;
  int slave_ = -1;
  pid_t child_ = -1;
};

}  // namespace

TEST_CASE("the terminal is given back on a normal end") {
  const Occupant occupant;
  CHECK_FALSE(occupant.echoes());
  occupant.type();
  occupant.await(kHasLeft);
  CHECK(occupant.status() == 0);
  CHECK(occupant.echoes());
}

TEST_CASE("the terminal is given back when a signal ends the process") {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGABRT}) {
    const Occupant occupant;
    occupant.send(signal);
    occupant.await(kHasLeft);
    const int status = occupant.status();
    CHECK(WTERMSIG(status) == signal);
    CHECK(occupant.echoes());
  }
}

TEST_CASE("the terminal is given back while the process is suspended") {
  const Occupant occupant;
  occupant.send(SIGTSTP);
  occupant.await(kHasLeft);
  const int status = occupant.status();
  CHECK(WIFSTOPPED(status));
  CHECK(occupant.echoes());
  occupant.send(SIGCONT);
  occupant.await(kEntered);
  CHECK_FALSE(occupant.echoes());
  occupant.type();
  occupant.await(kHasLeft);
  CHECK(occupant.status() == 0);
}

}  // namespace tcart::os
