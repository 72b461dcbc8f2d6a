#include "archive/config.h"

#include <fmt/core.h>
#include <fnmatch.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "archive/paths.h"
#include "base/spelling.h"
#include "io/input.h"
#include "io/printable.h"
#include "platforms/platform.h"

namespace tcart::archive {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxConfigBytes = size_t{4} << 20;
constexpr size_t kMaxLineBytes = 2000;

bool is_glob(std::string_view pattern) {
  return pattern.find_first_of("*?[") != std::string_view::npos;
}

bool matches(const std::string& pattern, const std::string& cart) {
  if (cart.starts_with(pattern)) {
    if (cart.size() == pattern.size() || cart[pattern.size()] == '/') return true;
  }
  return is_glob(pattern) && fnmatch(pattern.c_str(), cart.c_str(), FNM_LEADING_DIR) == 0;
}

std::string at(const fs::path& file, const toml::source_region& place, std::string_view message) {
  return io::printable_line(
      fmt::format("{}:{}:{}: {}", file.string(), place.begin.line, place.begin.column, message));
}

// One `key = value`.
class Setting {
 public:
  Setting(const fs::path& file, const toml::key& key, const toml::node& value)
      : file_(file), key_(key), value_(value) {}

  [[noreturn]] void refuse(std::string_view wanted) const {
    throw InputError(at(file_, value_.source(), fmt::format("'{}' takes {}", key_.str(), wanted)));
  }

  double number(double least, double most) const {
    const std::optional<double> value = value_.value<double>();
    if (!value || !(*value >= least && *value <= most)) {
      refuse(fmt::format("a number from {} to {}", least, most));
    }
    return *value;
  }

  int count() const {
    const int64_t value = value_.value_exact<int64_t>().value_or(-1);
    if (value < 0 || value > std::numeric_limits<int>::max()) refuse("a whole number, 0 or more");
    return static_cast<int>(value);
  }

  std::string choice(const std::vector<std::string>& choices) const {
    std::string word = value_.value_or(std::string());
    if (std::find(choices.begin(), choices.end(), word) == choices.end()) {
      refuse(alternatives(choices) + did_you_mean(word, choices));
    }
    return word;
  }

  Mark mark() const {
    if (const auto reason = value_.value_exact<std::string>()) {
      // A quoted "false" would otherwise be a reason, and switch it on.
      if (!reason->empty() && *reason != "false") return {true, *reason};
    }
    if (!value_.is_boolean()) refuse("true, false (neither in quotes) or a reason");
    return {value_.value_or(false)};
  }

  LoopRule loop_rule() const {
    if (value_.is_boolean()) return value_.value_or(false) ? LoopRule::Exact : LoopRule::Free;
    if (value_.value_or(std::string_view()) != "near") refuse("true, false or \"near\"");
    return LoopRule::Near;
  }

  runtime::Date date() const {
    const auto both = value_.value_exact<toml::date_time>();
    const auto day = both ? both->date : value_.value_exact<toml::date>();
    if (!day) refuse("a date without quotes, such as 2024-03-01 or 2024-03-01T12:30:00");
    const toml::time time = both ? both->time : toml::time{};
    return {day->year, day->month, day->day, time.hour, time.minute, time.second};
  }

  fs::path script() const {
    const std::string name = value_.value_or(std::string());
    fs::path script = file_.parent_path() / name;
    if (!lies_within(script, file_.parent_path()) || !fs::is_regular_file(script)) {
      refuse("the path of an input script that is in the archive");
    }
    return script;
  }

 private:
  const fs::path& file_;
  const toml::key& key_;
  const toml::node& value_;
};

[[noreturn]] void refuse_key(const fs::path& file, const toml::key& key, bool top_level) {
  std::vector<std::string> known = {"target", "limit", "seconds",   "seed", "input",
                                    "cpu",    "date",  "must_loop", "skip", "expect_failure"};
  if (top_level) known.emplace_back("carts");
  std::string advice = did_you_mean(key.str(), known);
  if (key == "length" || key == "frames") advice = "; did you mean 'seconds'?";
  if (advice.empty()) advice = fmt::format("; use {}", alternatives(known));
  throw InputError(at(file, key.source(), fmt::format("unknown key '{}'{}", key.str(), advice)));
}

RuleChanges read_changes(Config& config, const toml::table& table, bool top_level) {
  RuleChanges changes;
  for (const auto& [key, value] : table) {
    const Setting setting(config.file, key, value);
    if (key == "target") {
      changes.target = setting.choice(platforms::platform_names());
    } else if (key == "limit") {
      changes.limit = setting.count();
    } else if (key == "seconds") {
      changes.length = runtime::ticks_in(setting.number(kMinSeconds, kMaxSeconds));
    } else if (key == "seed") {
      changes.seed = Fix{static_cast<int32_t>(std::lround(setting.number(-32768, 32767) * 65536))};
    } else if (key == "input") {
      const fs::path& script = config.scripts.emplace_back(setting.script());
      changes.input =
          runtime::parse_input_script(io::read_file(script, kMaxConfigBytes), script.string());
    } else if (key == "cpu") {
      const bool real = setting.choice({"pico8", "unlimited"}) == "pico8";
      changes.cpu = real ? runtime::Cpu::Pico8 : runtime::Cpu::Unlimited;
    } else if (key == "date") {
      changes.date = setting.date();
    } else if (key == "must_loop") {
      changes.must_loop = setting.loop_rule();
    } else if (key == "skip") {
      changes.skip = setting.mark();
    } else if (key == "expect_failure") {
      changes.expect_failure = setting.mark();
    } else if (!top_level || key != "carts") {
      refuse_key(config.file, key, top_level);
    }
  }
  return changes;
}

void read_sections(Config& config, const toml::node& carts) {
  const auto refuse = [&](const toml::node& node) {
    throw InputError(at(config.file, node.source(),
                        "write a cart's settings under its quoted path: [carts.\"orbit.lua\"]"));
  };
  if (!carts.is_table()) refuse(carts);
  std::vector<std::pair<const toml::key*, const toml::node*>> written;
  for (const auto& [key, value] : *carts.as_table()) written.emplace_back(&key, &value);
  std::sort(written.begin(), written.end(), [](const auto& a, const auto& b) {
    return a.first->source().begin < b.first->source().begin;
  });
  for (const auto& [key, value] : written) {
    if (!value->is_table()) refuse(*value);
    for (const auto& inner : *value->as_table()) {
      if (inner.second.is_table()) refuse(*value);  // [carts.orbit.lua] nests at the dot.
    }
    const std::string pattern = tidy_path(key->str()).generic_string();
    std::error_code ignored;
    if (!is_glob(pattern) && !fs::exists(config.file.parent_path() / pattern, ignored)) {
      config.warnings.push_back(
          at(config.file, key->source(), fmt::format("there is no cart or folder '{}'", pattern)));
    }
    config.sections.push_back(
        {pattern == "." ? "*" : pattern, read_changes(config, *value->as_table(), false)});
  }
}

toml::table parse_toml(const fs::path& file) {
  const std::string text = io::read_file(file, kMaxConfigBytes);
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
    throw InputError(fmt::format("'{}' is UTF-16; save it as UTF-8", file.string()));
  }
  // toml++ recurses once for each dot in a key, and has no limit of its own for that.
  for (size_t start = 0, line = 1; start < text.size(); ++line) {
    const size_t end = std::min(text.find('\n', start), text.size());
    if (end - start > kMaxLineBytes) {
      throw InputError(fmt::format("{}:{}: the line is over the limit of {} bytes", file.string(),
                                   line, kMaxLineBytes));
    }
    start = end + 1;
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    const bool unquoted = error.description().find("value type") != std::string_view::npos;
    throw InputError(at(file, error.source(), error.description()) +
                     (unquoted ? "; text needs straight quotes, as in \"x\"" : ""));
  }
}

}  // namespace

void Config::apply_to(Rules& rules, const std::string& cart) const {
  archive_wide.apply_to(rules);
  for (const Section& section : sections) {
    if (matches(section.pattern, cart)) section.changes.apply_to(rules);
  }
}

Config load_config(const fs::path& file) {
  if (!lies_within(file, file.parent_path())) {
    throw InputError(fmt::format("'{}' links to a file outside the archive", file.string()));
  }
  Config config;
  config.file = file;
  const toml::table table = parse_toml(file);
  config.archive_wide = read_changes(config, table, true);
  if (const toml::node* carts = table.get("carts")) read_sections(config, *carts);
  return config;
}

}  // namespace tcart::archive
