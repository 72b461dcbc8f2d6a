#include "os/background_job.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <span>
#include <utility>

#include "os/terminal.h"

namespace tcart::os {
namespace {

constexpr int kLowestPriority = 19;

[[noreturn]] void work_and_exit(const std::function<void(const BackgroundJob::Report&)>& work,
                                int pipe) {
  Terminal::disown();
  setpriority(PRIO_PROCESS, 0, kLowestPriority);
  try {
    work([&](std::string_view line) {
      const std::string bytes = std::string(line) + '\n';
      if (write(pipe, bytes.data(), bytes.size()) < 0) _exit(1);
    });
  } catch (...) {
    _exit(1);  // Unwinding any further would run the parent's destructors.
  }
  _exit(0);
}

}  // namespace

struct BackgroundJob::Worker {
  pid_t child = -1;
  int pipe = -1;
  std::string unfinished;
};

BackgroundJob::BackgroundJob(const std::function<void(const Report&)>& work)
    : worker_(std::make_unique<Worker>()) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return;
  worker_->child = fork();
  if (worker_->child == 0) {
    close(ends[0]);
    work_and_exit(work, ends[1]);
  }
  close(ends[1]);
  worker_->pipe = ends[0];
  fcntl(worker_->pipe, F_SETFL, O_NONBLOCK);
}

BackgroundJob::~BackgroundJob() {
  if (worker_->child > 0) {
    kill(worker_->child, SIGKILL);
    while (waitpid(worker_->child, nullptr, 0) < 0 && errno == EINTR) continue;
  }
  if (worker_->pipe >= 0) close(worker_->pipe);
}

const std::optional<std::string>& BackgroundJob::latest() {
  std::array<char, 1024> buffer{};
  for (ssize_t count = 0; (count = read(worker_->pipe, buffer.data(), buffer.size())) > 0;) {
    for (const char byte : std::span(buffer).first(size_t(count))) {
      if (byte == '\n') {
        latest_ = std::exchange(worker_->unfinished, {});
      } else {
        worker_->unfinished += byte;
      }
    }
  }
  return latest_;
}

}  // namespace tcart::os
