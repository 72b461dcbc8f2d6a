#include "os/process.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace tcart::os {
namespace {

constexpr std::array kInterruptions = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE};

void (*last_act)() = nullptr;
thread_local sigset_t mask_before_blocking;

sigset_t interruptions() {
  sigset_t set;
  sigemptyset(&set);
  for (const int signal : kInterruptions) sigaddset(&set, signal);
  return set;
}

void clean_up_and_end(int signal) {
  last_act();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
  sigset_t raised;
  sigemptyset(&raised);
  sigaddset(&raised, signal);
  pthread_sigmask(SIG_UNBLOCK, &raised, nullptr);
  _exit(128 + signal);  // The first process of a container outlives its own signal.
}

}  // namespace

std::vector<std::string> start_up(int argc, char** argv) { return {argv + 1, argv + argc}; }

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) == 1; }

bool takes_escapes(std::FILE* stream) {
  return is_terminal(stream) && environment("TERM") != "dumb";
}

bool write_text(std::string_view text, std::FILE* stream) {
  return text.empty() || std::fwrite(text.data(), text.size(), 1, stream) == 1;
}

ProcessId process_id() { return static_cast<ProcessId>(getpid()); }

bool is_running(ProcessId process) {
  return kill(static_cast<pid_t>(process), 0) == 0 || errno != ESRCH;
}

void on_interruption(void (*clean_up)()) {
  last_act = clean_up;
  struct sigaction action {};
  action.sa_handler = clean_up_and_end;
  action.sa_mask = interruptions();
  for (const int signal : kInterruptions) {
    struct sigaction previous {};
    sigaction(signal, &action, &previous);
    // What nohup or a shell has switched off stays off.
    if (previous.sa_handler == SIG_IGN && signal != SIGPIPE) sigaction(signal, &previous, nullptr);
  }
  std::signal(SIGXFSZ, SIG_IGN);  // A file size limit then fails the write, as a full disk does.
}

Uninterrupted::Uninterrupted() {
  const sigset_t blocked = interruptions();
  pthread_sigmask(SIG_BLOCK, &blocked, &mask_before_blocking);
}

Uninterrupted::~Uninterrupted() { pthread_sigmask(SIG_SETMASK, &mask_before_blocking, nullptr); }

int core_count() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

}  // namespace tcart::os
