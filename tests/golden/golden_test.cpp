#include "golden/golden.h"

#include <random>

#include "golden/folder.h"
#include "golden/lzw.h"
#include "golden/recording.h"
#include "io/input.h"
#include "support/catch.h"
#include "support/scratch_folder.h"

namespace tcart::golden {
namespace {

// Never regenerate this file: it stands for every golden file that users have committed.
std::string version_1_sample() {
  return io::read_file(TCART_TESTS_DIR "/golden/version1.golden", kMaxGoldenBytes);
}

std::string complaint(const std::string& text) {
  return test::message_of<GoldenError>([&] { parse_golden(text); });
}

TEST_CASE("LZW gives the codes that the format defines") {
  CHECK(lzw_encode(std::vector<uint8_t>{1, 1, 1, 2, 1, 1, 2}) == "ABAgACAh");
  for (const char* bad : {"A", "Ag", "ABAh", "A!", "ABAB", "ABABABAB"}) {
    CHECK_FALSE(lzw_decode(bad, 3));
  }
}

TEST_CASE("LZW gives back what it was given") {
  std::mt19937 random(1);
  for (const unsigned colours : {1U, 2U, 5U, 32U}) {
    for (const size_t count : {0U, 1U, 77U, 40000U}) {
      std::vector<uint8_t> symbols(count);
      for (uint8_t& symbol : symbols) symbol = random() % colours;
      CHECK((lzw_decode(lzw_encode(symbols), count) == symbols));
    }
  }
}

TEST_CASE("a golden file holds any code and data") {
  const Track track = {Digest{1}, Digest{1}, Digest{0xffffffff}};
  Golden golden{conditions_of({}), true, {"crash", "loop"}, {track, Track(3), track, Track(3)}};
  for (int byte = 0; byte < 256; ++byte) golden.code += static_cast<char>(byte);
  golden.code += GENERATE("", " \n\n|end 0\n<<<<<<< `", "\n", " ");
  Rom rom{};
  rom.back() = 0xa5;
  golden.packed_rom = pack(rom);
  CHECK((parse_golden(format_golden(golden)) == golden));
  CHECK((unpack_rom(golden.packed_rom) == rom));
}

TEST_CASE("the version 1 sample opens, and is still what its cart draws") {
  const Golden golden = parse_golden(version_1_sample());
  CHECK(golden.length() == 30);
  REQUIRE(golden.pictures.size() == 5);
  const Frame first = unpack_frame(golden.pictures.front().packed).value();
  CHECK(first.at(0, 0) == 1);
  CHECK(first.at(0, 10) == 8);
  CHECK(digest_of(first) == golden.tracks.pictures.front());

  CHECK_FALSE(golden.tracks.is_whole());

  const Golden again =
      make_golden(golden.code, unpack_rom(golden.packed_rom).value(), {},
                  record(recorded_program(golden).value(), {}, 30, ticks_to_keep(30)));
  CHECK((again.tracks.pictures == golden.tracks.pictures));
  CHECK((again.pictures == golden.pictures));
}

// Never regenerate this one either.
TEST_CASE("the version 2 sample is still written byte for byte") {
  const std::string sample =
      io::read_file(TCART_TESTS_DIR "/golden/version2.golden", kMaxGoldenBytes);
  const Golden golden = parse_golden(sample);
  const trace::Trace trace = record(recorded_program(golden).value(), {}, 30, ticks_to_keep(30));
  for (const TrackField& field : kTrackFields) {
    CHECK((golden.tracks.*field.track != Track(30)));
  }
  CHECK(format_golden(make_golden(golden.code, unpack_rom(golden.packed_rom).value(), {}, trace)) ==
        sample);
}

TEST_CASE("carts above the golden folder collide with none below") {
  const test::ScratchFolder folder;
  const Folder goldens(folder / "tests/golden");
  CHECK(goldens.key_of(folder.put("a.lua", "")) == "_up/a.lua");
  CHECK(goldens.key_of(folder.put("tests/_up/a.lua", "")) == "__up/a.lua");
  CHECK(std::filesystem::equivalent(goldens.cart_of("_up/a.lua"), folder / "a.lua"));
  CHECK(std::filesystem::equivalent(goldens.cart_of("__up/a.lua"), folder / "tests/_up/a.lua"));
}

TEST_CASE("a golden file survives git and editors") {
  std::string saved = "\xef\xbb\xbf";
  for (const char c : version_1_sample()) saved += c == '\n' ? " \r\n" : std::string(1, c);
  saved.resize(saved.size() - 3);
  CHECK((parse_golden(saved) == parse_golden(version_1_sample())));
}

TEST_CASE("any damage to a golden file is noticed") {
  const std::string sample = version_1_sample();
  for (size_t at = 0; at + 1 < sample.size(); at += 7) {
    std::string changed = sample;
    changed[at] = changed[at] == '0' ? '1' : '0';
    CHECK_FALSE(complaint(changed).empty());
    CHECK_FALSE(complaint(sample.substr(0, at)).empty());
  }
  CHECK(complaint("tcart golden 1\n<<<<<<< HEAD\n") == "is damaged (it holds a merge conflict)");
  CHECK_THROWS_AS(parse_golden("tcart golden 3\nanything"), ForeignGoldenError);
}

TEST_CASE("packed data with a blank is refused, whatever the checksum says") {
  Golden golden = parse_golden(version_1_sample());
  golden.packed_rom = "AI AJ";
  CHECK_THROWS_AS(parse_golden(format_golden(golden)), GoldenError);
}

TEST_CASE("input scripts that mean the same are the same condition") {
  const runtime::Controls left{.buttons = 1};
  CHECK(conditions_of({.input = {{0, {}}}}) == conditions_of({}));
  CHECK(conditions_of({.input = {{2, left}, {5, left}}}) == conditions_of({.input = {{2, left}}}));
  CHECK(conditions_of({.input = {{2, left}}}) != conditions_of({.input = {{3, left}}}));
}

}  // namespace
}  // namespace tcart::golden
