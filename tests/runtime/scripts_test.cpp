#include <filesystem>
#include <fstream>

#include "recording.h"
#include "support/catch.h"

namespace tcart::runtime {

// Each `-- expect: LINE` in a script is a line that PICO-8 0.2.7 prints for it. Those
// named fast_* must not need the Lua engine.
TEST_CASE("both engines print what each script expects") {
  constexpr std::string_view kMark = "-- expect:";
  for (const auto& entry : std::filesystem::directory_iterator(TCART_TESTS_DIR "/scripts")) {
    INFO(entry.path().filename().string());
    std::ifstream file(entry.path());
    std::string code;
    std::vector<std::string> expected;
    for (std::string line; std::getline(file, line); code += line + '\n') {
      const size_t at = line.find(kMark);
      if (at != std::string::npos) {
        expected.push_back(line.substr(std::min(line.size(), at + kMark.size() + 1)));
      }
    }
    const Recording recording = record_both(code, 10 * kTicksPerSecond);
    REQUIRE(!expected.empty());
    if (entry.path().stem().string().starts_with("fast_")) CHECK(recording.engine == Engine::Fast);
    CHECK(recording.printed == expected);
    CHECK(recording.error.value_or(Diagnostic{}).message.empty());
  }
}

}  // namespace tcart::runtime
