#include "verify/plan.h"

#include "support/catch.h"
#include "verify/test_archive.h"

namespace tcart::verify {
namespace {

namespace fs = std::filesystem;
using Keys = std::vector<std::string>;

struct ManyCarts : OneCart {
  ManyCarts() {
    folder.put("tcart.toml", "seconds = 1");
    folder.put("jam/a.lua", "cls(1)");
    folder.put("jam/b.lua", "cls(2)");
    folder.put("old/c.lua", "cls(3)");
    verify_all(true);
  }

  std::string verify_all(bool update) const {
    const Verifier verifier{goldens, {}, update};
    const Plan planned = plan(".");
    if (update) verifier.move_golden_files(planned);
    archive::Tally tally;
    for (const Task& task : planned.tasks) tally.add(verifier.verify(task).status);
    return tally.text();
  }
};

TEST_CASE("a cart is in exactly one shard") {
  std::array<int, 3> sizes{};
  for (int i = 0; i < 300; ++i) {
    int holders = 0;
    for (int index = 1; index <= 3; ++index) {
      if (!Shard{index, 3}.holds(std::to_string(i))) continue;
      ++holders;
      ++sizes.at(index - 1);
    }
    CHECK(holders == 1);
  }
  for (const int size : sizes) CHECK(size > 70);
  for (const char* bad : {"", "1", "0/2", "3/2", "1/0", "1/2x", "-1/2", "1/99999999999"}) {
    CHECK_THROWS_AS(Shard::parse(bad), InputError);
  }
}

TEST_CASE("an orphan is a golden file of ours, under the folder named, whose cart is gone") {
  const ManyCarts archive;
  fs::remove(archive.folder / "jam/b.lua");
  fs::remove_all(archive.folder / "old");
  archive.folder.put("golden/jam/notes.lua.golden", "a person's notes");
  CHECK(archive.plan("jam").orphans == Keys{"jam/b.lua"});
  CHECK(archive.plan("jam/a.lua").orphans.empty());
  CHECK(archive.plan(".").orphans == Keys{"jam/b.lua", "old/c.lua"});
}

TEST_CASE("files are no orphans for being seen from the wrong folder") {
  ManyCarts archive;
  archive.goldens = golden::Folder(archive.folder / GENERATE("golden/jam", "."));
  const Plan plan = archive.plan(".");
  CHECK(plan.orphans.empty());
  for (const Task& task : plan.tasks) CHECK(task.moved_from.empty());
}

TEST_CASE("a recorded cart that is not reached fails") {
  const ManyCarts archive;
  fs::rename(archive.folder / "old", archive.folder / ".old");
  fs::create_directory_symlink(GENERATE(".old", "unmounted"), archive.folder / "old");
  CHECK(archive.verify_all(false) == "3 carts: 1 failed, 2 passed");
  CHECK(archive.verify_all(true) == "3 carts: 1 failed, 2 passed");
  CHECK(archive.plan(".").orphans.empty());
  CHECK(archive.plan("jam").tasks.size() == 2);
  archive.folder.put("tcart.toml", "seconds = 1\n[carts.old]\nskip = true");
  CHECK(archive.verify_all(false) == "3 carts: 2 passed, 1 skipped");
}

TEST_CASE("a moved cart takes its golden file with it") {
  const ManyCarts archive;
  const std::string recorded = archive.folder.get("golden/old/c.lua.golden");
  fs::remove_all(archive.folder / "old");
  archive.folder.put("jam/new.lua", GENERATE("cls(3)", "-- since edited\ncls(3)"));
  CHECK(archive.plan("jam").tasks.back().moved_from == "old/c.lua");
  CHECK(archive.plan(".").orphans.empty());
  CHECK(archive.verify_all(false) == "3 carts: 1 failed, 2 passed");
  CHECK(archive.verify_all(true) == "3 carts: 2 passed, 1 updated");
  CHECK(archive.folder.get("golden/jam/new.lua.golden") == recorded);
  CHECK_FALSE(fs::exists(archive.folder / "golden/old"));
}

TEST_CASE("another cart does not take a gone one's golden file") {
  const ManyCarts archive;
  fs::remove_all(archive.folder / "old");
  archive.folder.put("jam/c.lua", "cls(4)");
  CHECK(archive.verify_all(true) == "3 carts: 2 passed, 1 recorded");
  CHECK(archive.plan(".").orphans == Keys{"old/c.lua"});
}

TEST_CASE("an included file is left out, unless it is recorded as a cart") {
  const ManyCarts archive;
  archive.folder.put("lib.lua", "x=1");
  archive.folder.put("game.p8", "#include jam/a.lua\n#include lib.lua");
  CHECK(archive.verify_all(true) == "4 carts: 3 passed, 1 recorded");
  CHECK(archive.plan(".").parts.size() == 1);
}

}  // namespace
}  // namespace tcart::verify
