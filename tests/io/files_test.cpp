#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>

#include "base/diagnostic.h"
#include "io/input.h"
#include "io/output.h"
#include "support/catch.h"
#include "support/scratch_folder.h"

namespace tcart::io {
namespace {

namespace fs = std::filesystem;
using test::message_of;
using test::ScratchFolder;

// The status of a child process that exits with what `action` returns.
template <class Action>
int status_of_child(Action action) {
  const pid_t child = fork();
  if (child == 0) _exit(action());
  int status = 0;
  waitpid(child, &status, 0);
  return status;
}

TEST_CASE("a file is read whole, up to its limit") {
  const ScratchFolder folder;
  const std::string bytes = std::string(40000, 'x') + std::string(2, '\0');
  const fs::path file = folder.put("a", bytes);
  CHECK(read_file(file, bytes.size()) == bytes);
  CHECK(message_of<InputError>([&] { read_file(file, 2048); }).ends_with("limit of 2 KB"));
  CHECK(message_of<InputError>([] { read_file("/dev/zero", 100); }).ends_with("of 100 bytes"));
  CHECK(message_of<InputError>([&] { read_file(folder.path(), 9); }).ends_with("is a folder"));
  CHECK_THROWS_AS(read_file(folder / "none", 9), InputError);
}

void write_text(const fs::path& path, std::string_view text) {
  write_file({.path = path, .kind = FileKind::Text}, text);
}

TEST_CASE("an output appears only when it is committed") {
  const ScratchFolder folder;
  folder.put("a", "old");
  {
    OutputFile abandoned(Output{folder / "a", FileKind::Text});
    abandoned.write(std::string(100000, 'x'));
  }
  CHECK(folder.get("a") == "old");
  CHECK(folder.entries() == 1);
  write_text(folder / "a", "new");
  CHECK(folder.get("a") == "new");
  CHECK(folder.entries() == 1);
}

TEST_CASE("an output keeps its permissions and its links") {
  const ScratchFolder folder;
  const auto mode = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(folder.put("real", "old"), mode);
  fs::create_symlink("real", folder / "link");
  fs::create_symlink("later", folder / "dangling");
  write_text(folder / "link", "new");
  write_text(folder / "dangling", "made");
  CHECK(fs::is_symlink(folder / "link"));
  CHECK(folder.get("real") == "new");
  CHECK(fs::status(folder / "real").permissions() == mode);
  CHECK(folder.get("later") == "made");
}

TEST_CASE("an output that cannot be written names the cause") {
  const ScratchFolder folder;
  const auto cause = [](const fs::path& path) {
    return message_of<InputError>([&] { write_text(path, "x"); });
  };
  fs::create_symlink("loop", folder / "loop");
  CHECK(cause(folder / "none/a").ends_with("its folder does not exist"));
  CHECK(cause(folder.path()).ends_with("it is a folder"));
  CHECK(cause(folder / "loop").starts_with("cannot write"));
  CHECK(cause("").ends_with("is empty"));
}

TEST_CASE("an input is recognised under any name") {
  const ScratchFolder folder;
  const fs::path input = folder.put("in", "x");
  fs::create_symlink("in", folder / "soft");
  fs::create_hard_link(input, folder / "hard");
  read_file(input, 1);
  read_file("/dev/null", 1);
  for (const char* name : {"in", "./in", "soft", "hard"}) {
    CHECK_THROWS_AS(write_file({folder / name, FileKind::Text, true}, "y"), InputError);
  }
  CHECK(folder.get("in") == "x");
  CHECK_NOTHROW(write_text(folder.put("other", "x"), "y"));
  CHECK_NOTHROW(write_text("/dev/null", "y"));
}

TEST_CASE("a signal leaves the old file and no other") {
  const int signal = GENERATE(SIGINT, SIGTERM, SIGPIPE);
  const ScratchFolder folder;
  folder.put("a", "old");
  const int status = status_of_child([&] {
    std::signal(signal, SIG_DFL);  // A shell's background job ignores SIGINT.
    clean_up_on_signals();
    OutputFile file(Output{folder / "a", FileKind::Text});
    file.write("new");
    return std::raise(signal);
  });
  CHECK(WIFSIGNALED(status));
  CHECK(WTERMSIG(status) == signal);
  CHECK(folder.get("a") == "old");
  CHECK(folder.entries() == 1);
}

TEST_CASE("running out of room leaves the old file and no other") {
  const ScratchFolder folder;
  folder.put("a", "old");
  CHECK(
      0 == status_of_child([&] {
        clean_up_on_signals();
        const rlimit small{10, 10};
        setrlimit(RLIMIT_FSIZE, &small);
        return message_of<InputError>([&] { write_text(folder / "a", "over ten bytes"); }).empty();
      }));
  CHECK(folder.get("a") == "old");
  CHECK(folder.entries() == 1);
}

TEST_CASE("only a dead process's temporary file counts as abandoned") {
  const ScratchFolder folder;
  status_of_child([&] {
    const OutputFile file(Output{folder / "a", FileKind::Text});
    return std::raise(SIGKILL);
  });
  const OutputFile live(Output{folder / "b", FileKind::Text});
  folder.put("c.tmp", "x");
  REQUIRE(folder.entries() == 3);
  for (const auto& entry : fs::directory_iterator(folder.path())) remove_if_abandoned(entry.path());
  CHECK(folder.entries() == 2);
}

}  // namespace
}  // namespace tcart::io
