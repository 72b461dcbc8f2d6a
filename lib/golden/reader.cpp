#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "golden/golden.h"

namespace tcart::golden {
namespace {

constexpr std::string_view kMagic = "tcart golden ";

[[noreturn]] void damaged(std::string_view cause) {
  throw GoldenError(fmt::format("is damaged ({})", cause));
}

// Removes and returns the text before `separator`, or all of it.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

uint32_t number(std::string_view digits, int base = 10) {
  uint32_t value = 0;
  const char* const end = digits.data() + digits.size();
  const std::from_chars_result read = std::from_chars(digits.data(), end, value, base);
  if (read.ec != std::errc{} || read.ptr != end) damaged("a number is malformed");
  return value;
}

// Undoes what git and editors do: a byte-order mark, CRLF, and space around the ends of lines.
std::string normalised(std::string_view text) {
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  std::string clean;
  clean.reserve(text.size());
  while (!text.empty()) {
    const std::string_view line = take_until(text, '\n');
    const size_t last = line.find_last_not_of(" \t\r");
    if (last != std::string_view::npos) clean.append(line.substr(0, last + 1)) += '\n';
  }
  return clean;
}

void check_sum(std::string_view text) {
  if (text.find("\n<<<<<<<") != std::string_view::npos) damaged("it holds a merge conflict");
  const size_t last_line = text.rfind("\nend ") + 1;
  if (last_line == 0) damaged("it is cut short");
  if (text.substr(last_line) != fmt::format("end {:016x}\n", hash(text.substr(0, last_line)))) {
    damaged("its checksum is wrong");
  }
}

class Reader {
 public:
  explicit Reader(std::string_view text) : rest_(text) {}

  bool at(std::string_view name) const { return rest_.starts_with(name); }

  // The rest of a line that begins with `name`.
  std::string_view field(std::string_view name) {
    std::string_view line = take_until(rest_, '\n');
    if (take_until(line, ' ') != name) damaged(fmt::format("'{}' is missing", name));
    return line;
  }

  // The lines that begin with a bar, without it.
  std::string block(std::string_view separator) {
    std::string text;
    for (bool first = true; at("|"); first = false) {
      if (!first) text += separator;
      text += take_until(rest_, '\n').substr(1);
    }
    return text;
  }

  std::string packed() {
    std::string text = block("");
    if (std::any_of(text.begin(), text.end(), [](uint8_t byte) { return byte <= ' '; })) {
      damaged("its packed data holds a blank");
    }
    return text;
  }

 private:
  std::string_view rest_;
};

std::string unescape_code(std::string_view text) {
  std::string code(take_until(text, '`'));
  while (!text.empty()) {
    const std::string_view piece = take_until(text, '`');
    if (piece.size() < 2) damaged("its code is malformed");
    code += static_cast<char>(number(piece.substr(0, 2), 16));
    code += piece.substr(2);
  }
  return code;
}

Track expand_digests(std::string_view runs, size_t ticks) {
  Track digests;
  while (!runs.empty()) {
    std::string_view run = take_until(runs, ' ');
    const Digest digest{number(take_until(run, '*'), 16)};
    const size_t count = run.empty() ? 1 : number(run);
    if (count > ticks - digests.size()) damaged("it has too many digests");
    digests.insert(digests.end(), count, digest);
  }
  if (digests.size() != ticks) damaged("it has too few digests");
  return digests;
}

void check_version(std::string_view text) {
  if (text.empty()) damaged("it is empty");
  if (text.starts_with("version https://git-lfs")) {
    throw ForeignGoldenError("is a Git LFS pointer; fetch its content with 'git lfs pull'");
  }
  if (!text.starts_with(kMagic)) damaged("it does not begin with 'tcart golden'");
  text.remove_prefix(kMagic.size());
  const uint32_t version = number(take_until(text, '\n'));
  if (version == 0) damaged("its version is 0");
  if (version > kGoldenVersion) {
    throw ForeignGoldenError(
        fmt::format("has the newer format {}, and this tcart reads up to {}; upgrade tcart",
                    version, kGoldenVersion));
  }
}

}  // namespace

bool looks_golden(std::string_view text) { return normalised(text).starts_with(kMagic); }

Golden parse_golden(std::string_view text) {
  const std::string clean = normalised(text);
  check_version(clean);
  check_sum(clean);

  Reader reader(clean);
  Golden golden;
  reader.field("tcart");
  const uint32_t ticks = number(reader.field("ticks"));
  if (ticks > kMaxGoldenTicks) damaged("it is too long");
  for (size_t i = 0; i < kConditionNames.size(); ++i) {
    golden.conditions[i] = reader.field(kConditionNames[i]);
  }
  if (reader.at("length")) golden.default_length = reader.field("length") == "default";
  while (reader.at("fault")) golden.faults.emplace_back(reader.field("fault"));
  reader.field("code");
  golden.code = unescape_code(reader.block("\n"));
  if (reader.at("data")) {
    reader.field("data");
    golden.packed_rom = reader.packed();
  }
  for (const auto& [name, track] : kTrackFields) {
    if (!reader.at(name)) continue;
    reader.field(name);
    golden.tracks.*track = expand_digests(reader.block(" "), ticks);
  }
  if (golden.tracks.pictures.size() != ticks) damaged("'digests' is missing");
  for (uint32_t earliest = 0; reader.at("picture");) {
    const uint32_t tick = number(reader.field("picture"));
    if (tick < earliest || tick >= ticks) damaged("a picture is out of place");
    golden.pictures.push_back({static_cast<Ticks>(tick), reader.packed()});
    earliest = tick + 1;
  }
  reader.field("end");
  return golden;
}

}  // namespace tcart::golden
