#include "os/subprocess.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <system_error>
#include <utility>

extern char** environ;

namespace tcart::os {

Subprocess::Subprocess(std::vector<std::string> words, const std::filesystem::path& log) {
  // Unlike a pipe, a socket can report that its reader has gone without raising SIGPIPE.
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);

  std::vector<char*> arguments(words.size() + 1);
  for (size_t at = 0; at < words.size(); ++at) arguments[at] = words[at].data();
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.empty() ? "/dev/null" : log.c_str(),
                                   O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t process = -1;
  const int error =
      posix_spawnp(&process, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[0]);
  if (error != 0) {
    close(ends[1]);
    throw std::system_error(error, std::generic_category());
  }
  process_ = process;
  input_ = ends[1];
}

Subprocess::~Subprocess() {
  if (input_ < 0) return;
  kill(process_, SIGKILL);
  finish();
}

bool Subprocess::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    if (sent > 0) bytes.remove_prefix(sent);
  }
  return true;
}

size_t Subprocess::offer(std::string_view bytes) {
  // macOS does not honour MSG_DONTWAIT when sending.
  const int flags = fcntl(input_, F_GETFL);
  fcntl(input_, F_SETFL, flags | O_NONBLOCK);
  const ssize_t sent = send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  fcntl(input_, F_SETFL, flags);
  return sent < 0 ? 0 : sent;
}

bool Subprocess::finish() {
  close(std::exchange(input_, -1));
  int status = 0;
  while (waitpid(process_, &status, 0) < 0) {
    if (errno != EINTR) return false;
  }
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

}  // namespace tcart::os
