#include "cart_output.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/ascii.h"
#include "cart/losses.h"
#include "cart/save.h"
#include "console.h"
#include "io/input.h"
#include "io/ledger.h"
#include "io/output.h"
#include "post/label.h"
#include "syntax/parser.h"

namespace tcart::cli {
namespace {

namespace fs = std::filesystem;
using io::FileKind;

// How much of a cart's data a format holds.
enum class Holds : uint8_t { Code, Sprites, All };

struct CartFormat {
  std::string_view name;  // Also the extension.
  FileKind kind;
  Holds holds;
  std::string (*encode)(const Cart&);  // Null for plain code.

  bool is_binary() const { return kind == FileKind::CartPng || kind == FileKind::Rom; }
};

constexpr std::array kCartFormats = {
    CartFormat{"lua", FileKind::Text, Holds::Code, nullptr},
    CartFormat{"p8", FileKind::P8, Holds::All, encode_p8},
    CartFormat{"png", FileKind::CartPng, Holds::All, encode_p8_png},
    CartFormat{"rom", FileKind::Rom, Holds::All, encode_rom},
    CartFormat{"tiny-rom", FileKind::Rom, Holds::Code, encode_tiny_rom},
    CartFormat{"url", FileKind::Link, Holds::Sprites,
               [](const Cart& cart) { return education_link(cart) + '\n'; }},
};

const CartFormat* named_format(const CartOutput& output) {
  const std::string path = lower_case(output.path);
  for (const CartFormat& format : kCartFormats) {
    if (output.format ? *output.format == format.name
                      : path.ends_with(fmt::format(".{}", format.name))) {
      return &format;
    }
  }
  return nullptr;
}

const CartFormat& format_for(const CartOutput& output) {
  const CartFormat* format = named_format(output);
  return format ? *format : kCartFormats.front();
}

Rom data_held(const Cart& cart, const CartFormat& format) {
  if (format.holds == Holds::All) return cart.rom;
  Rom held{};
  if (format.holds == Holds::Sprites) std::copy_n(cart.rom.begin(), kSpriteBytes, held.begin());
  return held;
}

// Sprites that were edited in the source may replace those that tcart copied from it, so a copy
// with data is recorded, under the name of its source.
std::optional<io::Ledger> ledger_of_copy(const fs::path& path, const Cart& cart) {
  const std::vector<fs::path> sources = source_files(cart);
  std::error_code error;
  if (sources.empty() || !fs::is_regular_file(fs::symlink_status(path, error))) return std::nullopt;
  const fs::path folder = path.has_parent_path() ? path.parent_path() : ".";
  return io::Ledger(folder, fmt::format("{} from {}", path.filename().string(),
                                        fs::relative(sources[0], folder, error).generic_string()));
}

std::string data_loss(const std::string& path, std::string_view old, const Rom& kept) {
  try {
    const std::string lost = lost_data(read_cart_data(path, std::string(old)), kept);
    return lost.empty() ? lost : fmt::format("its {} would be lost", lost);
  } catch (const InputError&) {
    return "it is damaged, and may hold sprites, map or sound";
  }
}

// A packed string is one word.
bool is_code_or_one_word(const std::string& path, std::string_view text) {
  if (lower_case(path).ends_with(".lua")) return true;
  if (trim(text).find_first_of(" \n") == std::string_view::npos) return true;
  try {
    return !syntax::parse(read_cart(path, std::string(text)).code).empty();
  } catch (const CartError&) {
    return false;
  } catch (const InputError&) {
    return false;
  }
}

io::Output file_for(const CartOutput& output, const Cart& cart) {
  const CartFormat& format = format_for(output);
  const auto loss = [&output, &cart, &format](std::string_view old) -> std::string {
    if (!format.encode && !is_code_or_one_word(output.path, old)) return "it is not PICO-8 code";
    const std::optional<io::Ledger> ledger = ledger_of_copy(output.path, cart);
    if (ledger && ledger->is_unchanged(fs::path(output.path).filename().string())) {
      return {};
    }
    return data_loss(output.path, old, data_held(cart, format));
  };
  return {.path = output.path, .kind = format.kind, .force = output.force, .loss = loss};
}

void record_copy(const fs::path& path, const Cart& cart, const Rom& held, std::string_view bytes) {
  std::optional<io::Ledger> ledger = ledger_of_copy(path, cart);
  if (!ledger) return;
  ledger->clear();
  if (!lost_data(held, {}).empty()) ledger->add(path.filename().string(), bytes);
  ledger->save();
}

Exit render_label(Cart& cart, const CartOutput& output) {
  std::optional<runtime::Ticks> time;
  if (output.label_seconds) time = ticks_in(*output.label_seconds);
  try {
    cart.label = post::label_of({cart.code, cart.rom}, output.label_run.settings(), time);
  } catch (const CartError& error) {
    print_diagnostic(describe(cart, error.diagnostic()));
    return Exit::CartFailed;
  }
  return Exit::Success;
}

}  // namespace

std::vector<std::string> cart_format_names() {
  std::vector<std::string> names;
  names.reserve(kCartFormats.size());
  for (const CartFormat& format : kCartFormats) names.emplace_back(format.name);
  return names;
}

bool CartOutput::has_known_format() const { return named_format(*this) != nullptr; }

bool CartOutput::is_cartridge() const { return format_for(*this).encode != nullptr; }

void CartOutput::check(const Cart& cart) const {
  if (format_for(*this).is_binary() && io::is_standard_stream(path) && is_terminal(stdout)) {
    throw InputError("will not write a binary file to the terminal; name a file, or use a pipe");
  }
  io::check(file_for(*this, cart));
}

Exit CartOutput::write(Cart cart, const std::string& text) const {
  check(cart);
  const CartFormat& chosen = format_for(*this);
  if (label_seconds || (chosen.kind == FileKind::CartPng && !cart.label)) {
    if (render_label(cart, *this) != Exit::Success) return Exit::CartFailed;
  }
  std::string bytes;
  try {
    bytes = chosen.encode ? chosen.encode(cart) : text;
  } catch (const DoesNotFit& error) {
    print_error(fmt::format("{}: {}", cart.name, error.what()));
    return Exit::CartFailed;
  }
  const Rom held = data_held(cart, chosen);
  if (io::is_standard_stream(path) && is_terminal(stdout)) {
    print_styled(styled(bytes, Style::Plain));  // With its control codes spelled out.
  } else {
    io::write_file(file_for(*this, cart), bytes);
    if (!io::is_standard_stream(path)) record_copy(path, cart, held, bytes);
  }
  if (const std::string lost = lost_data(cart.rom, held); !lost.empty()) {
    print_warning(fmt::format("this holds the code{}, not the cart's {}; a .p8 file holds all",
                              chosen.holds == Holds::Sprites ? " and sprites" : "", lost));
  }
  return Exit::Success;
}

}  // namespace tcart::cli
