#include "base/diagnostic.h"
#include "io/archive_root.h"
#include "io/input.h"
#include "io/output.h"
#include "io/output_folder.h"
#include "support/catch.h"
#include "support/scratch_folder.h"

namespace tcart::io {
namespace {

namespace fs = std::filesystem;
using test::message_of;
using test::ScratchFolder;

void write_set(const fs::path& path, const std::vector<std::string>& names,
               const std::string& bytes, const std::string& job = "job", bool force = false) {
  OutputFolder folder(path, job, force);
  for (const std::string& name : names) folder.add(name, bytes);
  folder.commit();
}

TEST_CASE("a named file is replaced only by its own kind") {
  const ScratchFolder folder;
  Output output{.path = folder.put("a.gif", "circ(64,64,9)"), .kind = FileKind::Gif};
  CHECK(message_of<InputError>([&] { write_file(output, "GIF89a"); }).ends_with("give --force"));
  CHECK_FALSE(withdraw(output));
  CHECK(folder.get("a.gif") == "circ(64,64,9)");
  output.force = true;
  write_file(output, "GIF89a");
  output.force = false;
  write_file(output, "GIF89a again");
  output.loss = [](std::string_view) { return "it has a tune"; };
  CHECK_THROWS_AS(write_file(output, "GIF89a"), InputError);
  output.loss = {};
  CHECK(withdraw(output));
  CHECK(folder.entries() == 0);
}

TEST_CASE("a file's kind comes from its bytes") {
  const auto kind = [](std::string_view name, std::string_view bytes) {
    return kind_of(name, bytes, bytes.size());
  };
  CHECK(kind("a.txt", "\xef\xbb\xbfpico-8 cartridge //") == FileKind::P8);
  CHECK(kind("a", "<?xml version='1.0'?>\n<!-- > --><testsuites>") == FileKind::JUnit);
  CHECK(kind("a.xml", "<?xml version='1.0'?><project>") != FileKind::JUnit);
  CHECK(kind("a.gif", std::string("\1\0", 2)) == FileKind::Binary);
}

TEST_CASE("a folder of outputs changes as a whole") {
  const ScratchFolder folder;
  write_set(folder / "out", {"a", "deep/b"}, "1");
  write_set(folder / "out", {"other"}, "1", "other job");
  folder.put("out/mine", "x");
  {
    OutputFolder failed(folder / "out", "job");
    failed.add("a", "2");
  }
  CHECK(folder.get("out/a") == "1");
  write_set(folder / "out", {"a"}, "3");
  CHECK(folder.get("out/a") == "3");
  CHECK_FALSE(fs::exists(folder / "out/deep"));
  OutputFolder(folder / "out", "job").withdraw();
  CHECK_FALSE(fs::exists(folder / "out/a"));
  CHECK(folder.get("out/other") == "1");
  CHECK(folder.get("out/mine") == "x");
}

TEST_CASE("a folder of outputs keeps what a person wrote or changed") {
  const ScratchFolder folder;
  write_set(folder.path(), {"a", "b"}, "1");
  folder.put("b", "edited");
  folder.put("index.html", "mine");
  CHECK_THROWS_AS(write_set(folder.path(), {"a", "index.html"}, "2"), InputError);
  CHECK_THROWS_AS(write_set(folder.path(), {"a", "b"}, "2"), InputError);
  CHECK(folder.get("a") == "1");
  write_set(folder.path(), {"index.html"}, "2", "job", true);
  CHECK(folder.get("index.html") == "2");
  CHECK(folder.get("b") == "edited");
  read_file(folder / "index.html", 1);
  CHECK_THROWS_AS(write_set(folder.path(), {"index.html"}, "3", "job", true), InputError);
}

TEST_CASE("an archive's root is its tcart.toml, or else its repository") {
  const ScratchFolder folder;
  folder.put("tcart.toml", "");
  folder.put("repo/.git", "");
  CHECK(archive_root(folder / "repo/a/b") == folder / "repo");
  folder.put("repo/a/tcart.toml", "");
  folder.put("repo/a/b/tcart.toml", "");
  CHECK(archive_root(folder / "repo/a/b") == folder / "repo/a");
  CHECK(archive_root(folder / "repo/..") == folder.path());
}

}  // namespace
}  // namespace tcart::io
