#include <fmt/format.h>

#include <utility>

#include "base/p8scii.h"
#include "base/plain_text.h"
#include "cart/binary_file.h"
#include "cart/cart.h"
#include "cart/education_link.h"
#include "cart/includes.h"
#include "cart/p8_file.h"
#include "cart/repair.h"
#include "cart/source.h"
#include "io/archive_root.h"
#include "io/input.h"

namespace tcart {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxIncludes = 256;

// Puts the file's data into `cart`, leaves the file as text, and gives the part that is code.
std::string_view read_contents(SourceFile& file, Cart& cart) {
  if (is_binary_cart(file.name, file.text)) {
    return file.text = to_utf8(read_binary_cart(file.name, file.text, cart));
  }
  file.text = plain_text(file.text, file.name);
  if (is_clipboard_cart(file.text)) {
    return file.text = to_utf8(read_clipboard_cart(file.name, file.text, cart));
  }
  if (is_education_link(file.text)) {
    try {
      return file.text = to_utf8(read_education_link(file.text, cart.rom));
    } catch (const InputError& error) {
      throw InputError(fmt::format("cannot read {}: {}", file.name, error.what()));
    }
  }
  if (file.text.find('\0') != std::string::npos) {
    throw InputError(fmt::format("{} is not UTF-8 text, a .p8.png or a .rom", file.name));
  }
  if (lower_case(file.name).ends_with(".png")) {
    throw InputError(fmt::format("{} is not a PNG file", file.name));
  }
  file.allows_raw_glyphs = has_p8_header(file.text);
  return read_p8_sections(file, cart);
}

fs::path folder_of(const fs::path& cart) {
  return cart.has_parent_path() ? cart.parent_path() : ".";
}

class Loader {
 public:
  // With no root, nothing may be included. The archive that the cart is in takes its place.
  explicit Loader(fs::path root = {}) : root_(std::move(root)) {
    // Views of the files' texts must outlive the adding of more.
    files_.reserve(kMaxIncludes + 1);
  }

  Cart load(SourceFile file) {
    Cart cart{.name = file.name, .code = {}};
    const std::string_view code = read_contents(files_.emplace_back(std::move(file)), cart);
    const char* begin = code.data();
    for (const Include& include : find_includes(code)) {
      add_piece(0, {begin, include.line.data()});
      add_include(include);
      begin = include.line.data() + include.line.size();
    }
    add_piece(0, {begin, code.data() + code.size()});

    DecodedCode decoded = decode_repaired(files_, pieces_);
    cart.code = decoded.code;
    files_.shrink_to_fit();
    cart.source = std::make_shared<Source>(Source{std::move(files_), std::move(decoded)});
    return cart;
  }

 private:
  void add_piece(size_t file, std::string_view code) {
    code_bytes_ += code.size();
    if (code_bytes_ > kMaxCodeBytes) {
      throw InputError(fmt::format("{} has more than {} MiB of code, which is the limit",
                                   files_[0].name, kMaxCodeBytes >> 20));
    }
    const auto begin = static_cast<uint32_t>(code.data() - files_[file].text.data());
    if (code.empty()) return;
    pieces_.push_back(
        {static_cast<uint32_t>(file), begin, begin + static_cast<uint32_t>(code.size())});
  }

  void add_include(const Include& include) {
    std::optional<std::string_view> code;
    try {
      code = read_include(include.name);
      if (include.tab) code = find_tab(*code, *include.tab);
      if (!code) throw InputError("it has no such tab");
    } catch (const InputError& error) {
      refuse(files_[0], static_cast<size_t>(trim(include.line).data() - files_[0].text.data()),
             fmt::format("cannot include '{:.200}': {}", include.name, error.what()));
    }
    add_piece(files_.size() - 1, *code);
  }

  std::string_view read_include(const std::string& name) {
    if (root_.empty()) throw InputError("this cart has no folder");
    if (files_.size() > kMaxIncludes) {
      throw InputError(fmt::format("a cart may include at most {} files", kMaxIncludes));
    }
    const fs::path folder = files_[0].path.parent_path();
    const fs::path path =
        resolve_include(name, folder_of(files_[0].path), io::archive_root(folder).value_or(root_));
    std::string bytes = io::read_file(path, kMaxCartFileBytes);
    included_bytes_ += bytes.size();
    if (included_bytes_ > 4 * kMaxCartFileBytes) throw InputError("too much is included already");
    Cart unused;
    files_.push_back({(folder / name).lexically_normal().string(), path, std::move(bytes)});
    return read_contents(files_.back(), unused);
  }

  fs::path root_;
  std::vector<SourceFile> files_;
  std::vector<Piece> pieces_;
  size_t code_bytes_ = 0;
  size_t included_bytes_ = 0;
};

}  // namespace

Cart load_cart(const fs::path& path, const fs::path& include_root) {
  const bool piped = io::is_standard_stream(path);
  if (is_education_link(path.string())) return read_cart("<link>", path.string());
  return Loader(include_root.empty() ? folder_of(path) : include_root)
      .load({piped ? "<stdin>" : path.string(), piped ? fs::path() : path,
             io::read_file(path, kMaxCartFileBytes)});
}

Cart read_cart(std::string name, std::string bytes) {
  return Loader().load({std::move(name), {}, std::move(bytes)});
}

Rom read_cart_data(std::string name, std::string bytes) {
  SourceFile file{std::move(name), {}, std::move(bytes)};
  Cart cart;
  read_contents(file, cart);
  return cart.rom;
}

std::vector<fs::path> included_files(const fs::path& path) {
  std::vector<fs::path> paths;
  try {
    const std::string bytes = io::read_file(path, kMaxCartFileBytes);
    if (is_binary_cart(path.string(), bytes)) return {};
    const std::string text = plain_text(bytes, path.string());
    for (const Include& include : find_includes(text)) {
      paths.push_back((path.parent_path() / include.name).lexically_normal());
    }
  } catch (const InputError&) {
    return {};  // Loading the cart says what is wrong with it.
  }
  return paths;
}

}  // namespace tcart
