#include "cart/includes.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "cart/lexical_context.h"

namespace tcart {
namespace {

namespace fs = std::filesystem;

std::optional<Include> parse_include(std::string_view line) {
  constexpr std::string_view kWord = "#include";
  line = trim(line);
  if (line.size() <= kWord.size() || lower_case(line.substr(0, kWord.size())) != kWord ||
      (line[kWord.size()] != ' ' && line[kWord.size()] != '\t')) {
    return std::nullopt;
  }
  std::string rest(line.substr(kWord.size()));
  rest.resize(std::min({rest.size(), rest.find(" --"), rest.find(" //")}));
  std::replace(rest.begin(), rest.end(), '\\', '/');
  line = trim(rest);
  if (line.size() > 2 && line.starts_with('"') && line.ends_with('"')) {
    line = line.substr(1, line.size() - 2);
  }
  if (const size_t colon = line.rfind(':'); colon != std::string_view::npos) {
    // The editor numbers its 16 tabs in hex.
    const std::string_view digits = line.substr(colon + 1);
    const char* end = digits.data() + digits.size();
    int tab = 0;
    const auto read = std::from_chars(digits.data(), end, tab, digits.size() == 1 ? 16 : 10);
    if (read.ec == std::errc() && read.ptr == end) {
      return Include{std::string(line.substr(0, colon)), tab};
    }
  }
  return Include{std::string(line), std::nullopt};
}

}  // namespace

std::vector<Include> find_includes(std::string_view code) {
  std::vector<Include> includes;
  ContextTracker tracker;
  size_t followed = 0;
  for (std::string_view rest = code; !rest.empty();) {
    const size_t begin = code.size() - rest.size();
    std::optional<Include> include = parse_include(take_line(rest));
    if (!include) continue;
    while (followed < begin) tracker.follow(code.substr(0, ++followed));
    if (tracker.context() != Context::Code) continue;
    followed = code.size() - rest.size();
    include->line = code.substr(begin, followed - begin);
    includes.push_back(*std::move(include));
  }
  return includes;
}

fs::path resolve_include(const std::string& name, const fs::path& folder, const fs::path& root) {
  std::error_code error;
  const fs::path real_root = fs::canonical(root, error);
  const fs::path real_folder = error ? fs::path() : fs::canonical(folder, error);
  fs::path path = error ? fs::path() : fs::weakly_canonical(real_folder / name, error);

  // One message whether or not the file exists, so that a cart learns nothing about the outside.
  const fs::path within = path.lexically_relative(real_root);
  if (error || within.empty() || *within.begin() == "..") {
    throw InputError(
        fmt::format("it is outside {}; a tcart.toml or git repository marks the top of an archive",
                    root == "." ? "this folder" : root.string()));
  }
  // weakly_canonical() leaves links unresolved beyond a part that does not exist.
  if (fs::canonical(path, error) != path) throw InputError("there is no such file");
  if (!fs::is_regular_file(path, error)) throw InputError("it is not an ordinary file");
  for (const fs::path& part : path.lexically_relative(real_folder)) {
    if (part != ".." && part.string().starts_with('.')) throw InputError("it is a hidden file");
  }
  return path;
}

std::optional<std::string_view> find_tab(std::string_view code, int tab) {
  const char* begin = code.data();
  while (!code.empty()) {
    const std::string_view line = take_line(code);
    if (trim(line) != "-->8") continue;
    if (tab-- == 0) return std::string_view(begin, line.data());
    begin = code.data();
  }
  if (tab != 0) return std::nullopt;
  return std::string_view(begin, code.data());
}

}  // namespace tcart
