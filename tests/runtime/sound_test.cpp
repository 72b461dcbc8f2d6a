#include <sha1.h>

#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#include "recording.h"
#include "support/catch.h"

namespace tcart::runtime {
namespace {

constexpr size_t kSamplesPerSecond = 22050;
constexpr const char* kRandomNotes = R"(
srand(1)
function notes(i,waves,effects,filters,from,to,custom)
 for n=0,11 do
  poke2(0x3200+68*i+2*n,rnd(40)\1+12|rnd(waves)<<6|rnd(8)\1<<9|rnd(effects)<<12|(custom or 0)<<15)
 end
 poke(0x3240+68*i,filters,rnd(9)+3,from,to)
end
tones=split"0,1,2,3,4,5,7" all_effects=split"0,1,2,3,4,5,6,7"
)";

struct Listened {
  std::vector<int16_t> samples;
  std::vector<uint64_t> digests;
};

Listened listen_to(const std::string& code, Ticks length = 90, bool hears = true) {
  Listened heard;
  const auto on_tick = [&](const Tick& tick) {
    heard.samples.insert(heard.samples.end(), tick.samples.begin(), tick.samples.end());
    heard.digests.push_back(tick.sound);
    return Flow::Continue;
  };
  const Program program(kRandomNotes + code + "\nwhile(1)flip()", {});
  REQUIRE_FALSE(run(program, {}, length, {.on_tick = on_tick, .hears = hears}).error);
  return heard;
}

// Of one second from the first sound, since the web player starts it at the edge of a block.
std::string digest_of_second(const std::vector<int16_t>& samples) {
  const auto first = std::ranges::find_if(samples, [](int16_t sample) { return sample != 0; });
  REQUIRE(samples.end() - first >= ptrdiff_t{kSamplesPerSecond});
  char digest[SHA1_DIGEST_STRING_LENGTH];
  SHA1Data(reinterpret_cast<const uint8_t*>(&*first), 2 * kSamplesPerSecond, digest);
  return {digest, 8};
}

int loudest(const Listened& heard, double from_seconds, double to_seconds) {
  const auto at = [&](double seconds) {
    return heard.samples.begin() + static_cast<ptrdiff_t>(seconds * kSamplesPerSecond);
  };
  return *std::max_element(at(from_seconds), at(to_seconds));
}

}  // namespace

TEST_CASE("each kind of sound has the samples that PICO-8 0.2.7 gives") {
  const struct {
    const char *name, *code, *digest;
  } cases[] = {
      {"waves", "notes(0,tones,{0}) sfx(0)", "7397a938"},
      {"effects", "notes(0,tones,all_effects) sfx(0)", "7cf54d15"},
      {"buzz", "notes(0,tones,{0},4) sfx(0)", "770089e5"},
      {"detune 1", "notes(0,tones,{0},8) sfx(0)", "8f3c15c2"},
      {"detune 2 with buzz", "notes(0,tones,{0},20) sfx(0)", "64be2184"},
      {"reverb and dampen", "notes(0,tones,{0},24+144) sfx(0)", "4e1d5b68"},
      {"noise", "notes(0,{6},all_effects) sfx(0)", "7a74674f"},
      {"noise with buzz", "notes(0,{6},{0},4) sfx(0)", "fce80264"},
      {"drums", "notes(0,{6},{3}) poke(0x3241,24) sfx(0)", "0d148bec"},
      {"instruments of noise",
       "notes(1,{6},{0,1,4,5},0,0,4) notes(8,{1},{0,5},0,0,0,1) poke(0x3461,12) sfx(8)",
       "aa3d8c9c"},
      {"white noise", "notes(0,{6},{0},2) sfx(0)", "f656051d"},
      {"instruments", "notes(1,tones,all_effects,0,0,4) notes(8,{1},all_effects,0,0,0,1) sfx(8)",
       "d7db6680"},
      {"drawn waves", "notes(1,tones,{0},8,128) notes(8,{1},all_effects,0,0,0,1) sfx(8)",
       "603f9a79"},
      {"loops and lengths",
       "notes(0,tones,{0},0,2,5) notes(1,tones,{1}) sfx(0,2,1,9) sfx(1,-1,0,5)", "7448da3b"},
      {"a loud mix", "for i=0,3 do notes(i,{0},{0},8) sfx(i) end", "d4dd3c9e"},
      {"music",
       "for i=0,2 do notes(i,tones,{0,5},0,4) end poke(0x3100,128,1,67,68,2,193,67,68) music(0)",
       "08013181"},
      {"hardware", "poke(0x5f40,16,1,16,1) notes(0,tones,{0}) sfx(0)", "f34ce794"},
      {"printed notes", R"(print"\as6i2v7x2ce-g.<<c4")", "0d0876e2"},
      {"samples", "for i=0,999 do poke(i,rnd(256)) end serial(0x808,0,1000)", "001ba22a"},
  };
  for (const auto& [name, code, digest] : cases) {
    INFO(name);
    CHECK(digest_of_second(listen_to(code).samples) == digest);
  }
}

TEST_CASE("a slide into silence is heard, unless it is the last note") {
  const auto slide_is_heard = [](int note) {
    const std::string slide = "poke2(0x3200+2*" + std::to_string(note) + ",0x1000)";
    const Listened heard = listen_to("for i=0,31 do poke2(0x3200+2*i,i<" + std::to_string(note) +
                                     " and 0xa12 or 0) end " + slide + " poke(0x3241,4) sfx(0)");
    const double start = (note * 4 + 1) * 183.0 / kSamplesPerSecond;
    return loudest(heard, start, start + 0.02) > 0;
  };
  CHECK(slide_is_heard(30));
  CHECK_FALSE(slide_is_heard(31));
}

TEST_CASE("brown noise glides between its levels, as PICO-8's does but for rounding") {
  const std::vector<int16_t> samples =
      listen_to("poke2(0x3200,56|6<<6|7<<9) poke(0x3240,146,16) sfx(0,1)").samples;
  auto got = std::ranges::find_if(samples, [](int16_t sample) { return sample != 0; }) + 100;
  for (const int wanted : {-1796, -1090, -384, 320, 613, 906, 1200, 1493, 1785, 2079, 2372, 2665})
    CHECK(std::abs(*got++ - wanted) <= 3);
}

TEST_CASE("samples are made only for an observer that hears, and change nothing else") {
  const std::string code = "poke(0x5f40,1) notes(0,tones,all_effects) flip() flip() sfx(0)";
  const Listened deaf = listen_to(code, 60, false), hearing = listen_to(code, 60);
  CHECK(deaf.samples.empty());
  CHECK(hearing.samples.size() == kSamplesPerSecond);
  CHECK(deaf.digests == hearing.digests);
}

TEST_CASE("a tick's digest is of what is heard, however the cart brings it about") {
  const auto digests = [](const std::string& code) { return listen_to(code, 20, false).digests; };
  const std::vector<uint64_t> tune = digests(R"(print"\as4cce")");
  CHECK(digests(R"(sfx(9,0) print"\a5s2c3ccceev0g")") == tune);
  for (const char* other : {R"(print"\as4ccf")", R"(print"\as4ccv4e")", R"(print"\as4cci0e")",
                            R"(print"\as5cce")", R"(flip()print"\as4cce")"}) {
    CHECK(digests(other) != tune);
  }
  CHECK(digests(R"(print"\av0ceg")") == std::vector<uint64_t>(20));
  // Golden files hold it.
  CHECK(tune.front() == 0x545bca0ef8bb8d21);
}

TEST_CASE("music fades in and out, and gives way to a sound effect on its channel") {
  const std::string drone = R"(print"\a0l01i3v7c" sfx(-1) poke(0x3100,128,193,66,67) )";
  const Listened in = listen_to(drone + "music(0,1000)");
  CHECK(std::abs(loudest(in, 0.4, 0.5) - 6046 / 2) < 100);
  CHECK(loudest(in, 1.1, 1.5) == 6046);
  const Listened out = listen_to(drone + "music(0) music(-1,1000)");
  CHECK(std::abs(loudest(out, 0.5, 0.6) - 6046 / 2) < 100);
  CHECK(loudest(out, 1.1, 1.5) == 0);
  const Listened covered =
      listen_to(drone + "music(0) poke2(0x3244,0x2d8) poke(0x3285,60) sfx(1,0)");
  CHECK(loudest(covered, 0.1, 0.4) == 863);
  CHECK(loudest(covered, 0.6, 1) == 6046);
}

TEST_CASE("stat() follows the sequencer at 183 samples a step") {
  const std::string second = " for i=1,30 do flip() end ";
  const auto printed = [](const std::string& code) { return record_both(code, 200).printed; };
  using Lines = std::vector<std::string>;
  CHECK(printed(R"(print"\as8l04cccc")" + second + "printh(stat(46)..' '..stat(50))") ==
        Lines{"63 3"});
  CHECK(printed("poke(0x3100,128,193,66,67) poke(0x3241,1) music(0)" + second +
                "printh(stat(54)..' '..stat(55)..' '..stat(56))") == Lines{"0 3 25"});
  CHECK(printed("while(stat(108)<6000)serial(0x808,0,100)\n" + second + "printh(stat(108))") ==
        Lines{"465"});
}

TEST_CASE("sound stops when the cart ends or starts again") {
  std::vector<uint64_t> digests;
  run({R"(print"\al01c" flip())", {}}, {}, 4, {.on_tick = [&](const Tick& tick) {
        digests.push_back(tick.sound);
        return Flow::Continue;
      }});
  CHECK(digests[1] != 0);
  CHECK(digests[2] == 0);
  CHECK(record_both(R"(printh(stat(46)) print"\al01c" run())", 12).printed ==
        std::vector<std::string>{"-1", "-1"});
}

}  // namespace tcart::runtime
