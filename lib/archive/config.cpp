#include "archive/config.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "archive/glob.h"
#include "base/plain_text.h"
#include "base/spelling.h"
#include "io/archive_root.h"
#include "io/input.h"
#include "io/paths.h"
#include "io/printable.h"
#include "platforms/platform.h"

namespace tcart::archive {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxConfigBytes = size_t{4} << 20;
constexpr size_t kMaxLineBytes = 2000;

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
    const fs::path root = io::archive_root(file_.parent_path()).value_or(file_.parent_path());
    if (!io::lies_within(script, root) || !fs::is_regular_file(script)) {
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

using Scripts = std::map<fs::path, std::shared_ptr<const runtime::InputScript>>;

std::shared_ptr<const runtime::InputScript> load_script(const fs::path& file, Scripts& loaded) {
  auto& script = loaded[file];
  if (!script) {
    script = std::make_shared<runtime::InputScript>(
        runtime::parse_input_script(io::read_file(file, kMaxConfigBytes), file.string()));
  }
  return script;
}

RuleChanges read_changes(const fs::path& file, const toml::table& table, bool top_level,
                         Scripts& scripts) {
  RuleChanges changes;
  for (const auto& [key, value] : table) {
    const Setting setting(file, key, value);
    if (key == "target") {
      changes.target = setting.choice(platforms::platform_names());
    } else if (key == "limit") {
      changes.limit = setting.count();
    } else if (key == "seconds") {
      changes.length = runtime::ticks_in(setting.number(kMinSeconds, kMaxSeconds));
    } else if (key == "seed") {
      changes.seed = Fix{static_cast<int32_t>(std::lround(setting.number(-32768, 32767) * 65536))};
    } else if (key == "input") {
      changes.input = load_script(setting.script(), scripts);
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
      refuse_key(file, key, top_level);
    }
  }
  return changes;
}

std::vector<Section> read_sections(const fs::path& file, const toml::node& carts,
                                   Scripts& scripts) {
  const auto refuse = [&](const toml::node& node) {
    throw InputError(at(file, node.source(),
                        "write a cart's settings under its quoted path: [carts.\"orbit.lua\"]"));
  };
  if (!carts.is_table()) refuse(carts);
  std::vector<std::pair<const toml::key*, const toml::node*>> written;
  for (const auto& [key, value] : *carts.as_table()) written.emplace_back(&key, &value);
  std::sort(written.begin(), written.end(), [](const auto& a, const auto& b) {
    return a.first->source().begin < b.first->source().begin;
  });
  std::vector<Section> sections;
  for (const auto& [key, value] : written) {
    if (!value->is_table()) refuse(*value);
    for (const auto& inner : *value->as_table()) {
      if (inner.second.is_table()) refuse(*value);  // [carts.orbit.lua] nests at the dot.
    }
    const std::string pattern = io::tidy_path(key->str()).generic_string();
    sections.push_back({pattern == "." ? "*" : pattern, at(file, key->source(), ""),
                        read_changes(file, *value->as_table(), false, scripts)});
  }
  return sections;
}

toml::table parse_toml(const fs::path& file) {
  const std::string text = plain_text(io::read_file(file, kMaxConfigBytes), file.string());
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

Config::Config(const fs::path& file) : folder_(io::absolute_path(file).parent_path()) {
  if (!io::lies_within(file, folder_)) {
    throw InputError(fmt::format("'{}' links to a file outside the archive", file.string()));
  }
  const toml::table table = parse_toml(file);
  Scripts scripts;
  for_all_ = read_changes(file, table, true, scripts);
  if (const toml::node* carts = table.get("carts"))
    sections_ = read_sections(file, *carts, scripts);
  for (size_t i = 0; i < sections_.size(); ++i) {
    by_prefix_[literal_prefix(sections_[i].pattern)].push_back(i);
  }
}

std::vector<size_t> Config::sections_for(const fs::path& cart) const {
  if (sections_.empty()) return {};
  const std::string path = cart.lexically_relative(folder_).generic_string();
  std::vector<size_t> matching;
  for (size_t length = 0; length <= path.size(); ++length) {
    const auto found = by_prefix_.find(std::string_view(path).substr(0, length));
    if (found == by_prefix_.end()) continue;
    std::copy_if(found->second.begin(), found->second.end(), std::back_inserter(matching),
                 [&](size_t i) { return covers(sections_[i].pattern, path); });
  }
  std::sort(matching.begin(), matching.end());
  return matching;
}

void Config::apply_to(Rules& rules, const fs::path& cart) const {
  for_all_.apply_to(rules);
  for (const size_t i : sections_for(cart)) sections_[i].changes.apply_to(rules);
}

std::vector<std::string> Config::idle_sections(const std::vector<fs::path>& carts) const {
  std::vector<bool> used(sections_.size());
  for (const fs::path& cart : carts) {
    if (!io::begins_with(cart, folder_)) continue;
    for (const size_t i : sections_for(cart)) used[i] = true;
  }
  std::vector<std::string> warnings;
  for (size_t i = 0; i < sections_.size(); ++i) {
    const Section& section = sections_[i];
    std::error_code ignored;
    if (used[i] || fs::exists(folder_ / section.pattern, ignored)) continue;
    const bool is_glob = literal_prefix(section.pattern) != section.pattern;
    warnings.push_back(fmt::format("{}{} '{}'", section.place,
                                   is_glob ? "no cart matches" : "there is no cart or folder",
                                   io::printable_line(section.pattern)));
  }
  return warnings;
}

}  // namespace tcart::archive
