#include <fmt/core.h>

#include <algorithm>

#include "golden/golden.h"

namespace tcart::golden {
namespace {

constexpr size_t kRunsPerLine = 8;
constexpr size_t kPackedLineLength = 96;

void append_digests(std::string& text, const Track& digests) {
  size_t runs = 0;
  for (auto run = digests.begin(); run != digests.end(); ++runs) {
    const auto end = std::find_if(run, digests.end(), [&](Digest next) { return next != *run; });
    text += runs % kRunsPerLine == 0 ? "\n|" : " ";
    text += fmt::format("{:08x}", static_cast<uint32_t>(*run));
    if (end - run > 1) text += fmt::format("*{}", end - run);
    run = end;
  }
  text += '\n';
}

// A space at the end of a line is escaped too, as editors and commit hooks would remove it.
void append_code(std::string& text, std::string_view code) {
  text += '|';
  for (size_t i = 0; i < code.size(); ++i) {
    const auto byte = static_cast<uint8_t>(code[i]);
    const bool ends_line = i + 1 == code.size() || code[i + 1] == '\n';
    if (byte == '\n') {
      text += "\n|";
    } else if (byte < ' ' || byte > '~' || byte == '`' || (byte == ' ' && ends_line)) {
      text += fmt::format("`{:02x}", byte);
    } else {
      text += code[i];
    }
  }
  text += '\n';
}

void append_packed(std::string& text, std::string_view heading, std::string_view packed) {
  text += fmt::format("{}\n", heading);
  for (size_t start = 0; start < packed.size(); start += kPackedLineLength) {
    text += fmt::format("|{}\n", packed.substr(start, kPackedLineLength));
  }
}

}  // namespace

std::string format_golden(const Golden& golden) {
  std::string text = fmt::format("tcart golden {}\nticks {}\n", kGoldenVersion, golden.length());
  for (size_t i = 0; i < kConditionNames.size(); ++i) {
    text += fmt::format("{} {}\n", kConditionNames[i], golden.conditions[i]);
  }
  text += fmt::format("length {}\n", golden.default_length ? "default" : "given");
  for (const std::string& fault : golden.faults) text += fmt::format("fault {}\n", fault);
  text += "code\n";
  append_code(text, golden.code);
  if (!golden.packed_rom.empty()) append_packed(text, "data", golden.packed_rom);
  for (const auto& [name, track] : kTrackFields) {
    if ((golden.tracks.*track).empty()) continue;
    text += name;
    append_digests(text, golden.tracks.*track);
  }
  for (const KeptPicture& picture : golden.pictures) {
    append_packed(text, fmt::format("picture {}", picture.tick), picture.packed);
  }
  text += fmt::format("end {:016x}\n", hash(text));
  return text;
}

}  // namespace tcart::golden
