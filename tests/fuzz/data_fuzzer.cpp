// The smaller formats. The first byte chooses one, and any other byte starts a golden file.
// After G, a golden file is given the checksum that mutation would never find.
#include <fmt/core.h>

#include <memory>

#include "cart/compression.h"
#include "fuzzer.h"
#include "golden/golden.h"
#include "machine/text.h"
#include "runtime/runtime.h"
#include "terminal/keys.h"

namespace tcart::fuzz {
namespace {

template <class Error, class Action>
void allowing(Action action) {
  try {
    action();
  } catch (const Error&) {
    return;
  }
}

void test_compression(std::string_view code) {
  if (code.find('\0') != std::string_view::npos) return;  // Stored code ends at a zero.
  require(decompress_code(compress_code(code)) == code, "compressed code comes back");
}

void test_settings(std::string_view text) {
  allowing<InputError>([&] { runtime::parse_date(text); });
  allowing<InputError>([&] { runtime::parse_seed(text); });
  allowing<InputError>([&] {
    runtime::Ticks last = 0;
    for (const runtime::ControlChange& change : runtime::parse_input_script(text, "script")) {
      require(change.tick >= last, "a script is in order of time");
      last = change.tick;
    }
  });
}

// Twice, so that the second meets whatever the first has poked.
void test_control_codes(std::string_view text) {
  const auto machine = std::make_unique<machine::Machine>(Rom{});
  machine::print(*machine, text, machine::Scrolling::On, [] {});
  machine::print(*machine, text, machine::Scrolling::Off, [] {});
  Frame frame;
  machine::display(*machine, frame);
}

void test_keys(std::string_view bytes) {
  terminal::KeyDecoder decoder;
  decoder.feed(bytes.substr(0, bytes.size() / 2));
  decoder.feed(bytes.substr(bytes.size() / 2));
}

void test_golden(std::string_view text) {
  golden::Golden golden;
  try {
    golden = golden::parse_golden(text);
  } catch (const golden::GoldenError&) {
    return;
  }
  golden::unpack_rom(golden.packed_rom);
  for (const golden::KeptPicture& picture : golden.pictures) golden::unpack_frame(picture.packed);
  require(golden::parse_golden(format_golden(golden)) == golden, "a golden file can be rewritten");
}

}  // namespace

void test(std::string_view input) {
  if (input.empty()) return;
  const std::string_view rest = input.substr(1);
  switch (input.front()) {
    case 'C': return test_compression(rest);
    case 'D': return allowing<InputError>([&] { decompress_code(rest); });
    case 'F': return void(golden::unpack_frame(rest));
    case 'I': return test_settings(rest);
    case 'K': return test_keys(rest);
    case 'P': return test_control_codes(rest);
    case 'G': return test_golden(fmt::format("{}end {:016x}\n", rest, golden::hash(rest)));
    default: return test_golden(input);
  }
}

}  // namespace tcart::fuzz
