#include "helpers.h"
#include "support/catch.h"

using namespace tcart;
namespace fs = std::filesystem;

namespace {

struct Folder : test::ScratchFolder {
  Folder() {
    put("outside.lua", "secret=1");
    put("carts/lib/a b.lua", "\ufeffa=1\r\nb=)");
    put("carts/tabs.p8", "__lua__\nt0=1\n-->8\nt1=1\n-->8\nt2=1\n__gfx__\n77");
  }

  Cart load(const std::string& code, const fs::path& root = {}) const {
    return load_cart(put("carts/main.lua", code), root);
  }

  bool refuses(const std::string& code, std::string_view reason) const {
    return test::message_of<InputError>([&] { load(code); }).find(reason) != std::string::npos;
  }
};

}  // namespace

TEST_CASE("#include takes a file, a cart's code or one tab") {
  const Folder folder;
  CHECK(folder.load("#include tabs.p8:1\nx=1").code == "t1=1\nx=1");
  CHECK(folder.load(" #INCLUDE tabs.p8").code == "t0=1\n-->8\nt1=1\n-->8\nt2=1");
  CHECK(folder.load("#include tabs.p8").rom.is_blank());
  CHECK(folder.refuses("#include tabs.p8:3", "no such tab"));
  CHECK(folder.refuses("\n#include gone.lua",
                       "main.lua:2:1: cannot include 'gone.lua': there is no"));
}

TEST_CASE("places in included code name their own file") {
  const Folder folder;
  const Cart cart = folder.load("x=1\n#include lib\\a b.lua\ny=2");
  REQUIRE(cart.code == "x=1\na=1\nb=)\ny=2");
  CHECK(locate(cart, 10).file.ends_with("lib/a b.lua"));
  CHECK(locate(cart, 10).line == 2);
  CHECK(locate(cart, 10).column == 3);
  CHECK(locate(cart, 12).file.ends_with("main.lua"));
  CHECK(locate(cart, 12).line == 3);
  CHECK(source_files(cart).size() == 2);
}

TEST_CASE("#include stays under its root") {
  const Folder folder;
  fs::create_symlink("../outside.lua", folder.path() / "carts/link.lua");
  fs::create_directory_symlink("..", folder.path() / "carts/up");
  folder.put("carts/.env", "key=1");
  CHECK(folder.refuses("#include ../outside.lua", "it is outside"));
  CHECK(folder.refuses("#include ../absent.lua", "it is outside"));
  CHECK(folder.refuses("#include " + (folder.path() / "outside.lua").string(), "it is outside"));
  CHECK(folder.refuses("#include link.lua", "it is outside"));
  CHECK(folder.refuses("#include up/outside.lua", "it is outside"));
  CHECK(folder.refuses("#include absent/../link.lua", "cannot include"));
  CHECK(folder.refuses("#include .env", "hidden"));
  CHECK(folder.refuses("#include lib", "not an ordinary file"));
  CHECK(folder.load("#include link.lua", folder.path()).code == "secret=1");
  CHECK(refusal_of("#include x.lua").ends_with("this cart has no folder"));
}

TEST_CASE("#include reaches the whole of an archive") {
  const Folder folder;
  folder.put(GENERATE("tcart.toml", ".git/HEAD"), "");
  CHECK(folder.load("#include ../outside.lua").code == "secret=1");
  CHECK(folder.refuses("#include ../../beyond.lua", "it is outside"));
}

TEST_CASE("#include in a comment or a string is left as it is") {
  const Folder folder;
  for (const char* code : {"--[[\n#include gone.lua\n--]]", "s=[[\n#include gone.lua\n]]",
                           "s=[=[]]\n#include gone.lua\n]=]", "s='\\\n#include gone.lua'"}) {
    CHECK(folder.load(code).code == code);
    CHECK(included_files(folder / "carts/main.lua").empty());
  }
  for (const std::string before : {"--[[]]\n", "---[[\n", "s='[['\n", "-- [[\n"}) {
    CHECK(folder.load(before + "#include tabs.p8:1").code == before + "t1=1");
    CHECK(included_files(folder / "carts/main.lua") == std::vector{folder / "carts/tabs.p8"});
  }
}

TEST_CASE("#include does not recurse, and is bounded") {
  const Folder folder;
  CHECK(folder.load("#include main.lua").code == "#include main.lua");
  std::string many;
  for (int i = 0; i < 300; ++i) many += "#include tabs.p8\n";
  CHECK(folder.refuses(many, "at most 256 files"));
}
