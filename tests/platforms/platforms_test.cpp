#include <random>

#include "platforms/hazards.h"
#include "platforms/links.h"
#include "support/catch.h"

using namespace tcart;
using namespace tcart::platforms;

namespace {

std::string hazards(Platform platform, std::string_view text) {
  std::string list;
  for (const Hazard& hazard : find_hazards(platform, text)) {
    list.append(list.empty() ? "" : "; ").append(name_of(hazard.kind)).append(" ") += hazard.text;
  }
  return list;
}

}  // namespace

// The figures for X agree with twitter-text 3.1.0.
TEST_CASE("X weighs most glyphs and every emoji sequence as two") {
  CHECK(text_length(Platform::X, "a\n¹²³‖¥ˇ") == 8);
  CHECK(text_length(Platform::X, "⁶▒あ𝘢") == 8);
  CHECK(text_length(Platform::X, "⬇⬇\ufe0f🇸🇪👩\u200d💻") == 8);
  CHECK(text_length(Platform::X, "e\u0301") == 1);
}

TEST_CASE("the other platforms count graphemes, and PICO-8 bytes") {
  CHECK(text_length(Platform::Bluesky, "⁶⬇\ufe0f𝘢p.cx") == 7);
  CHECK(text_length(Platform::Mastodon, "p.cx https://example.com/a/long/path/indeed") == 28);
  CHECK(text_length(Platform::Pico8, "⁶⬇\ufe0f𝘢🔥") == 7);
}

TEST_CASE("an accidental link costs 23 on X") {
  CHECK(text_length(Platform::X, "f(p.cx)") == 26);
  CHECK(hazards(Platform::X, "f(p.cx/2+y,a.top)for i=0,1.do") == "link p.cx/2+y,a.top; link 1.do");
  CHECK(hazards(Platform::X, "x=a-p.id/f(1)*") == "link a-p.id/f(1)");
  CHECK(hazards(Platform::X, "x=♥q.life") == "link q.life");
  CHECK(hazards(Platform::X, "f(p.x,p.dx,p_q.cx,p.cx+1,1/p.cx,p.cx2,a..to)").empty());
}

TEST_CASE("a Bluesky link follows a space or a parenthesis") {
  CHECK(hazards(Platform::Bluesky, "f(p.cx+2)g() x=p.cx") == "link p.cx+2)g()");
}

TEST_CASE("mentions and tags are found") {
  CHECK(hazards(Platform::X, "x=@a+@0 for i=1,#t do?$b y= $c z=x%#u") ==
        "mention @a; mention @0; hashtag #t; cashtag $c; hashtag #u");
  CHECK(hazards(Platform::X, "x=@(a)*@b+#1&#t").empty());
  CHECK(hazards(Platform::Bluesky, "f(@a,#t) #pico8") == "hashtag #pico8");
  CHECK(hazards(Platform::Mastodon, "x=@a+@b ::ok::::_::") == "mention @b; custom emoji :ok:");
}

TEST_CASE("each platform has tags of its own") {
  CHECK(hazards(Platform::Mastodon, "i=1,#t do? #u") == "hashtag #u");
  CHECK(hazards(Platform::Bluesky, "x= $a") == "cashtag $a");
  CHECK(hazards(Platform::Postcart, "x= $a+@b+p.cx #t").empty());
  CHECK(platform_named("twitter") == Platform::X);
}

TEST_CASE("Bluesky's loss of blank lines matters only in a long string") {
  CHECK(hazards(Platform::Bluesky, "s=[=[a]]\n \n\nb]=]") == "blank lines [=[");
  CHECK(hazards(Platform::Bluesky, "s=[[a\n\nb]]\n\n\n--[[\n\n\n]]").empty());
}

TEST_CASE("the domain list is searched to both ends") {
  for (const char* name : {"aaa", "do", "com", "zw"}) CHECK(is_top_level_domain(name));
  for (const char* name : {"", "a", "aa", "dx", "co m", "zz"})
    CHECK_FALSE(is_top_level_domain(name));
}

TEST_CASE("the quick count of P8SCII agrees with the count of its text") {
  std::mt19937 random(1);
  constexpr std::string_view kParts = "...cxdo1/( ";
  for (int i = 0; i < 1500; ++i) {
    std::string code(random() % 12, ' ');
    for (char& byte : code) {
      byte = random() % 4 == 0 ? static_cast<char>(14 + random() % 242)
                               : kParts[random() % kParts.size()];
    }
    const std::string text = to_utf8(code, Capitals::Italic);
    INFO(text);
    for (const PlatformFacts& facts : kPlatforms) {
      REQUIRE(code_length(facts.platform, code) == text_length(facts.platform, text));
      REQUIRE(has_link(facts.platform, code) == hazards(facts.platform, text).starts_with("link"));
    }
  }
}
