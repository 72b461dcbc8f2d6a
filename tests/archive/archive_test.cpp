#include "archive/archive.h"

#include "archive/glob.h"
#include "archive/parts.h"
#include "support/catch.h"
#include "support/scratch_folder.h"

namespace tcart::archive {
namespace {

using Names = std::vector<std::string>;
using test::ScratchFolder;

std::string config_error(const std::string& toml) {
  const ScratchFolder folder;
  const std::string file = folder.put("tcart.toml", toml);
  return test::message_of<InputError>([&] { Config{file}; }).erase(0, file.size());
}

TEST_CASE("carts are found once each, in order") {
  const ScratchFolder folder;
  for (const char* name :
       {"b/a.lua", "a.p8", "a.lua", "A b.P8.PNG", "a.png", ".git/c.lua", "._a.p8"}) {
    folder.put(name, "");
  }
  std::filesystem::create_directory_symlink(".", folder / "again");
  Names names;
  const Archive archive({folder / "b/../b/", folder.path()});
  for (const Entry& cart : archive.carts()) {
    names.push_back(
        std::filesystem::path(cart.path).lexically_relative(folder.path()).generic_string());
  }
  CHECK(names == Names{"A b.P8.PNG", "a.lua", "a.p8", "b/a.lua"});
}

TEST_CASE("a pattern covers a path, a folder on it, or what it matches") {
  for (const char* pattern : {"jam", "jam/b/a1.p8", "*.p8", "j?m", "jam/*/a[0-9].p8", "*/[!a]", "*",
                              "**/a1.p8", "**/jam", "jam/**/b", "jam/**", "*a*a*8"}) {
    CHECK(covers(pattern, "jam/b/a1.p8"));
  }
  for (const char* pattern :
       {"ja", "b", "*.p", "jam/[!b]/*", "**/1.p8", "jam/b/a1.p8?", "jam/[b"}) {
    CHECK_FALSE(covers(pattern, "jam/b/a1.p8"));
  }
}

TEST_CASE("a file that a cart includes is a part") {
  const ScratchFolder folder;
  folder.put("tcart.toml", "");
  folder.put("game.p8", "#include lib/a.lua\n#include missing.lua\n--[[\n#include lib/b.lua\n]]");
  folder.put("lib/a.lua", "");
  folder.put("lib/b.lua", "");
  folder.put("self.p8", "#include self.p8:1\n-->8\ncls(1)");
  const auto parts_among = [&](const std::string& path) {
    const Archive archive({folder / path});
    Parts parts(archive.carts());
    parts.look_around(archive.carts());
    Names names;
    for (const Entry& cart : archive.carts()) {
      if (parts.contains(cart))
        names.push_back(std::filesystem::path(cart.path).filename().string());
    }
    return names;
  };
  CHECK(parts_among(".") == Names{"a.lua"});
  CHECK(parts_among("lib") == Names{"a.lua"});
  CHECK(parts_among("lib/a.lua").empty());
}

TEST_CASE("later settings win, and the command line wins over all") {
  const ScratchFolder folder;
  for (const char* name : {"a.lua", "jam/[1].lua", "jam/b.p8", "jam2/c.lua"}) folder.put(name, "");
  folder.put("tcart.toml", R"(
limit = 560
seconds = 2
[carts."jam/"]
target = "bluesky"
seed = 1.5
[carts."*.p8"]
seed = -2
must_loop = true
[carts."jam/[1].lua"]
skip = "slow"
)");
  const std::vector<Entry> carts = Archive({folder.path()}).carts();
  CHECK(carts[0].rules({}).limit == 560);
  CHECK(carts[0].rules({}).length == 120);
  CHECK_FALSE(carts[1].rules({}).limit);
  CHECK(carts[1].rules({}).settings.seed.raw() == 0x18000);
  CHECK(carts[1].rules({}).skip.reason == "slow");
  CHECK(carts[2].rules({}).settings.seed.floor() == -2);
  CHECK(carts[2].rules({}).must_loop == LoopRule::Exact);
  CHECK(carts[3].rules({}).target == "x");
  RuleChanges overrides;
  overrides.limit = 0;
  CHECK(carts[1].rules(overrides).limit == 0);
}

TEST_CASE("a nested tcart.toml adds to those above it, however the cart is named") {
  const ScratchFolder folder;
  folder.put("tcart.toml", "limit = 1\nseconds = 2\n[carts.'inner/deep']\nmust_loop = true");
  folder.put("inner/tcart.toml", "\xef\xbb\xbflimit = 2\r\n");
  folder.put("inner/deep/a.lua", "");
  const Archive archive({folder / GENERATE(".", "inner", "inner/deep/a.lua")});
  const Rules rules = archive.carts().at(0).rules({});
  CHECK(rules.limit == 2);
  CHECK(rules.length == 120);
  CHECK(rules.must_loop == LoopRule::Exact);
}

TEST_CASE("a table that applies to no cart of the archive gets a warning") {
  const ScratchFolder folder;
  folder.put("tcart.toml", "[carts.'jam/*.p8']\n[carts.'jma/*']\n[carts.'b.lua']");
  folder.put("jam/c.p8", "");
  const Names warnings = Archive({folder.put("a.lua", "")}).warnings();
  REQUIRE(warnings.size() == 2);
  CHECK(warnings[0].ends_with("tcart.toml:2:8: no cart matches 'jma/*'"));
  CHECK(warnings[1].ends_with("there is no cart or folder 'b.lua'"));
}

TEST_CASE("each of many carts finds its own table") {
  const ScratchFolder folder;
  std::string toml;
  for (int i = 0; i < 3000; ++i) {
    toml += "[carts.'" + std::to_string(i) + (i % 2 == 0 ? ".lua" : ".*") + "']\n";
    toml += "limit = " + std::to_string(i) + "\n";
  }
  const Config config(folder.put("tcart.toml", toml));
  int wrong = 0;
  for (int i = 0; i < 3000; ++i) {
    Rules rules;
    config.apply_to(rules, folder / (std::to_string(i) + ".lua"));
    wrong += rules.limit == i ? 0 : 1;
  }
  CHECK(wrong == 0);
}

TEST_CASE("a faulty tcart.toml names the place and the way out") {
  CHECK(config_error("\nlimt = 1") == ":2:1: unknown key 'limt'; did you mean 'limit'?");
  CHECK(config_error("[carts.'a.lua']\nmust-loop = true").ends_with("did you mean 'must_loop'?"));
  CHECK(config_error("length = 1").ends_with("did you mean 'seconds'?"));
  CHECK(config_error("target = 'blusky'").ends_with("did you mean 'bluesky'?"));
  CHECK(config_error("seconds = nan") == ":1:11: 'seconds' takes a number from 0.01 to 600");
  CHECK(config_error("limit = -1").ends_with("0 or more"));
  CHECK(config_error("skip = 'false'").ends_with("or a reason"));
  CHECK(config_error("input = '../elsewhere'").ends_with("in the archive"));
  CHECK(config_error("[carts.a.lua]").ends_with("[carts.\"orbit.lua\"]"));
  CHECK(config_error("target = “x”").ends_with("straight quotes, as in \"x\""));
  CHECK(config_error("\xff\xfel").ends_with("save it as UTF-8"));
  CHECK(config_error(std::string(9999, 'a')) == ":1: the line is over the limit of 2000 bytes");
  CHECK(config_error("limit = ").starts_with(":1:"));
}

}  // namespace
}  // namespace tcart::archive
