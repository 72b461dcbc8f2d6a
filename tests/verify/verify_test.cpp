#include "verify/verify.h"

#include "io/input.h"
#include "support/catch.h"
#include "verify/github.h"
#include "verify/test_archive.h"

namespace tcart::verify {
namespace {

constexpr std::string_view kOnePixel = "if(n==37)pset(100,3,7)\n";

std::string moving_dot(std::string_view extra = {}) {
  return "n=0\n::_::cls(1)pset(n,64,8)\n" + std::string(extra) + "n+=1flip()goto _";
}

TEST_CASE("one wrong pixel in one frame is found and placed") {
  const OneCart archive;
  REQUIRE(archive.update(moving_dot()) == Status::Recorded);
  CHECK(archive.check(moving_dot()).status == Status::Passed);
  CHECK(archive.check(moving_dot(kOnePixel)).problems_text() ==
        "frame 37 (1.23 s) is the first wrong one (1 of 600 differ)\n"
        "1 pixel differs, at (100, 3): expected colour 1, got 7");
}

TEST_CASE("kept pictures show a difference when the recorded code no longer can") {
  const OneCart archive;
  archive.update(moving_dot());
  golden::Golden golden = archive.goldens.read("a.lua").value();
  golden.code = "cls(2)";
  archive.goldens.write("a.lua", golden);
  const archive::Mismatch mismatch =
      archive.check(moving_dot("if(n>40)pset(1,2,7)\n")).mismatch.value();
  CHECK(mismatch.first.frame() == 41);
  CHECK(mismatch.shown.frame() == 599);
  CHECK(mismatch.pixels.value().count == 1);
  CHECK_FALSE(archive.check(moving_dot(kOnePixel)).mismatch.value().pixels);
}

TEST_CASE("an update touches only what changed, and never records a crash") {
  const OneCart archive;
  CHECK(archive.update(moving_dot("if(n==50)f()\n")) == Status::Failed);
  CHECK(archive.fault(moving_dot()) == Fault::MissingGolden);
  archive.update(moving_dot());
  const std::string recorded = archive.golden();
  CHECK(archive.update(moving_dot("-- a remark\n")) == Status::Passed);
  CHECK(archive.update("x=") == Status::Failed);
  CHECK(archive.update("f()") == Status::Failed);
  CHECK(archive.golden() == recorded);
  CHECK(archive.update(moving_dot(kOnePixel)) == Status::Updated);
}

TEST_CASE("a damaged golden file is replaced by an update, but a newer one is not") {
  const OneCart archive;
  archive.folder.put("golden/a.lua.golden", "tcart golden 3\n");
  CHECK(archive.update("cls(1)") == Status::Failed);
  CHECK(archive.golden() == "tcart golden 3\n");
  archive.folder.put("golden/a.lua.golden", "tcart golden 1\n");
  CHECK(archive.fault("cls(1)") == Fault::BadGolden);
  CHECK(archive.update("cls(1)") == Status::Updated);
}

TEST_CASE("an update follows no link out of the golden folder") {
  const OneCart archive;
  std::filesystem::create_directory(archive.goldens.path());
  std::filesystem::create_symlink(archive.folder.put("notes", "mine"),
                                  archive.goldens.file_of("a.lua"));
  CHECK(archive.check("cls(1)", true).problems.at(0).fault == Fault::Unwritable);
  CHECK(archive.folder.get("notes") == "mine");
}

TEST_CASE("a cart fits as it is or once minified") {
  const OneCart archive;
  archive.folder.put("tcart.toml", "limit = 12");
  CHECK_FALSE(archive.check("cls(1)\n").fit.value().minified);
  CHECK(archive.update("-- a blue screen\ncls( 1 )") == Status::Recorded);
  CHECK(archive.fault(moving_dot()) == Fault::Length);
}

TEST_CASE("rules from tcart.toml are enforced") {
  const OneCart archive;
  archive.update(moving_dot());
  archive.folder.put("tcart.toml", "seed = 3");
  CHECK(archive.fault(moving_dot()) == Fault::Settings);

  archive.folder.put("tcart.toml", "must_loop = true");
  CHECK(archive.fault("::_::cls()print(t())flip()goto _") == Fault::Loop);
  CHECK(archive.update(moving_dot("n%=9")) == Status::Updated);

  archive.folder.put("tcart.toml", "skip = true");
  CHECK(archive.check("x=").status == Status::Skipped);
}

TEST_CASE("an expected failure must fail, and is never recorded") {
  const OneCart archive;
  archive.folder.put("tcart.toml", "expect_failure = true");
  CHECK(archive.check("f()").status == Status::ExpectedFailure);
  CHECK(archive.update("cls(1)") == Status::Failed);
  CHECK(archive.golden().empty());
}

TEST_CASE("an expected failure accepts only the kinds of fault that were recorded") {
  const OneCart archive;
  archive.folder.put("tcart.toml", "expect_failure = 'known'\nlimit = 9\nseconds = 1");
  CHECK(archive.update("f()") == Status::ExpectedFailure);
  CHECK(archive.check("g()").status == Status::ExpectedFailure);
  CHECK(archive.check("x=").problems.back().message ==
        "is expected to fail with crash, but not with syntax");

  CHECK(archive.update("circ(64,64,9)") == Status::ExpectedFailure);
  CHECK(archive.check("circ(64,64,9)").status == Status::ExpectedFailure);
  CHECK(archive.check("circ(64,64,8)").status == Status::Failed);
  CHECK(archive.check("f()").status == Status::Failed);

  archive.folder.put("tcart.toml", "seconds = 1");
  CHECK(archive.check("circ(64,64,9)").status == Status::Passed);
  CHECK(archive.update("circ(64,64,9)") == Status::Updated);
  CHECK(archive.goldens.read("a.lua").value().faults.empty());
}

TEST_CASE("an expected difference leaves the good recording alone") {
  const OneCart archive;
  archive.update(moving_dot());
  archive.folder.put("tcart.toml", "expect_failure = true");
  CHECK(archive.update(moving_dot(kOnePixel)) == Status::ExpectedFailure);
  CHECK(archive.check(moving_dot(kOnePixel)).status == Status::ExpectedFailure);
  CHECK(archive.check("f()").status == Status::Failed);
  CHECK(archive.goldens.read("a.lua").value().code == moving_dot());
}

TEST_CASE("a recording lasts 20 s, or to the end of a loop's first round") {
  const OneCart archive;
  const auto recorded = [&](const std::string& code) {
    archive.update(code);
    return archive.goldens.read("a.lua").value().length();
  };
  CHECK(recorded(moving_dot("n%=9")) == 1200);
  CHECK(archive.fault(moving_dot("n%=9 if(t()>19)pset(1,1,7)\n")) == Fault::Frames);
  CHECK(archive.fault(moving_dot("n%=9 if(t()>5)f()\n")) == Fault::Crash);

  const std::string slow = "n=0::_::cls(1)?n\nn+=1 if(n==900)n=150\n";
  CHECK(recorded(slow + "flip()goto _") == 1800);
  CHECK(archive.check(slow + "if(n==890)cls(2)\nflip()goto _").mismatch.value().first.frame() ==
        889);
  CHECK(recorded("cls(1)") == 1200);
}

TEST_CASE("an edit is followed past the recording") {
  const OneCart archive;
  archive.update(moving_dot("n%=9"));
  CHECK(archive.fault(moving_dot("n%=9 if(t()%30>25)pset(1,1,7)\n")) == Fault::Frames);
  CHECK(archive.check(moving_dot("n%=9 if(t()>40)f()\n")).problems.at(0).message ==
        "crashes in frame 1200 (40.00 s)");
}

TEST_CASE("a short recording does not stand for the default one") {
  const OneCart archive;
  archive.folder.put("tcart.toml", "seconds = 4");
  archive.update(moving_dot());
  archive.folder.put("tcart.toml", "");
  CHECK(archive.fault(moving_dot()) == Fault::Settings);
}

TEST_CASE("output, sound and saved data are compared too") {
  const OneCart archive;
  const auto at_9 = [](const std::string& code) { return moving_dot("if(n==9)" + code + "\n"); };
  archive.update(at_9("printh(1)printh(2)"));
  CHECK(archive.check(at_9("printh(1)printh(3)")).problems_text() ==
        "the output differs from frame 9 (0.30 s)\nexpected printh(\"2\"), got printh(\"3\")");
  CHECK(archive.fault(moving_dot()) == Fault::Output);
  archive.update(at_9("cartdata'a'dset(0,1)"));
  CHECK(archive.fault(at_9("cartdata'a'dset(0,2)")) == Fault::SavedData);
  archive.update(at_9("print('\\ac',0,-9)"));
  CHECK(archive.fault(at_9("print('\\ad',0,-9)")) == Fault::Sound);
}

TEST_CASE("a cart that draws nothing is not recorded") {
  const OneCart archive;
  for (const char* code :
       {"", "-- a remark", "x=1", "cls()", "printh(1)function draw()cls(1)end"}) {
    CHECK(archive.check(code, true).problems.at(0).fault == Fault::Blank);
  }
  CHECK(archive.check("function _drw()cls(1)end")
            .problems_text()
            .find("nothing calls '_drw'; did you mean '_draw'?") != std::string::npos);
  CHECK(archive.update("function _draw()end") == Status::Skipped);
  CHECK(archive.update("size=3 function dot()pset(1,1,7)end") == Status::Skipped);
  CHECK(archive.update("function _draw()pset(-1,1,7)end") == Status::Failed);
  CHECK(archive.golden().empty());
  CHECK(archive.check("printh(1)", true).reason == "it draws nothing");
  CHECK(archive.check("printh(1)").status == Status::Passed);
}

TEST_CASE("a version 1 file passes as recorded, until an update migrates it") {
  const OneCart archive;
  const std::string old = io::read_file(TCART_TESTS_DIR "/golden/version1.golden", 1 << 20);
  archive.folder.put("golden/a.lua.golden", old);
  const std::string code = "poke(0,0x98)poke(64,0x7a)n=0\n::_::cls(1)spr(0,n,10)n+=1\n";
  CHECK(archive.check(code + "printh(n)if(n>20)f()\nflip()goto _").status == Status::Passed);
  CHECK(archive.fault(code + "if(n>9)cls()\nflip()goto _") == Fault::Frames);
  CHECK(archive.golden() == old);

  CHECK(archive.check(code + "flip()goto _", true).reason == "from format 1");
  CHECK(archive.golden().starts_with("tcart golden 2\nticks 1200\n"));
  CHECK(archive.fault(code + "printh(n)flip()goto _") == Fault::Output);
}

TEST_CASE("names and messages stay text in a GitHub log") {
  CHECK(annotation("/w/a,b:%.lua", {Fault::Crash, "one\n::error::two"}, "/w") ==
        "::error file=a%2Cb%3A%25.lua,title=tcart verify (crash)::"
        "/w/a,b:%25.lua: one%0A::error::two");
  CHECK(without_commands("###[error]##[x]") == "### [error]## [x]");
}

}  // namespace
}  // namespace tcart::verify
