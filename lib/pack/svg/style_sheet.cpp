#include "pack/svg/style_sheet.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/diagnostic.h"
#include "pack/svg/scanner.h"
#include "pack/svg/support.h"

namespace tcart::pack::svg {
namespace {

constexpr size_t kNotFound = std::string_view::npos;
// Of rules that are tried on the same elements.
constexpr size_t kMaxRivalRules = 1000;
constexpr size_t kMaxNotUnderstood = 8;  // On one element.

// The parts that are not blank, trimmed.
std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const size_t end = std::min(text.find_first_of(separators), text.size());
    if (const std::string_view part = trimmed(text.substr(0, end)); !part.empty()) {
      parts.push_back(part);
    }
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

std::vector<std::string_view> classes_of(pugi::xml_node element) {
  return split(element.attribute("class").value(), " \t\r\n");
}

std::string without_comments(std::string_view css) {
  std::string result;
  for (size_t start = 0; (start = css.find("/*")) != kNotFound;) {
    result += css.substr(0, start);
    const size_t end = css.find("*/", start + 2);
    css = end == kNotFound ? "" : css.substr(end + 2);
  }
  return result += css;
}

size_t closing_brace(std::string_view css, size_t opening) {
  int depth = 0;
  for (size_t i = opening; i < css.size(); ++i) {
    depth += int(css[i] == '{') - int(css[i] == '}');
    if (depth == 0) return i;
  }
  return css.size();
}

void apply(Properties& properties, std::string_view block, bool important) {
  if (important && block.find('!') == kNotFound) return;
  for (const std::string_view declaration : split(block, ";")) {
    const size_t colon = declaration.find(':');
    if (colon == kNotFound) continue;
    const std::string_view value = declaration.substr(colon + 1);
    const size_t mark = value.find('!');
    if ((mark != kNotFound) != important) continue;
    properties.set(trimmed(declaration.substr(0, colon)), trimmed(value.substr(0, mark)));
  }
}

}  // namespace

std::string_view tag_of(pugi::xml_node element) {
  const std::string_view name = element.name();
  return name.starts_with("svg:") || name.starts_with("ns0:") ? name.substr(4) : name;
}

std::string_view Properties::operator[](std::string_view name) const {
  for (auto entry = entries_.rbegin(); entry != entries_.rend(); ++entry) {
    if (entry->first.size() == name.size() && lower_case(entry->first) == lower_case(name)) {
      return entry->second == "inherit" ? "" : entry->second;
    }
  }
  return {};
}

void Properties::set(std::string_view name, std::string_view value) {
  if (is_understood(name, value)) {
    entries_.emplace_back(name, value);
    std::erase_if(not_understood_, [&](const Entry& entry) { return entry.first == name; });
    return;
  }
  // Figma follows each colour with the same in a wider gamut.
  if (value.starts_with("color(") && !(*this)[name].empty()) return;
  if (not_understood_.size() < kMaxNotUnderstood) not_understood_.emplace_back(name, value);
  // An unknown paint still shows, in grey.
  if ((name == "fill" || name == "stroke") && (*this)[name].empty())
    entries_.emplace_back(name, value);
}

bool StyleSheet::Step::matches(pugi::xml_node element) const {
  if (!tag.empty() && tag != "*" && tag != tag_of(element)) return false;
  if (!id.empty() && id != element.attribute("id").value()) return false;
  return std::all_of(classes.begin(), classes.end(), [&](const std::string& wanted) {
    const std::vector<std::string_view> held = classes_of(element);
    return std::find(held.begin(), held.end(), wanted) != held.end();
  });
}

// Each run of steps joined by `>` takes the nearest ancestor that fits it.
bool StyleSheet::Rule::matches(pugi::xml_node element) const {
  for (size_t left = steps.size(); element.type() == pugi::node_element;) {
    size_t step = left;
    pugi::xml_node above = element;
    bool fits = true;
    do {
      fits = above.type() == pugi::node_element && steps[--step].matches(above);
      above = above.parent();
    } while (fits && step > 0 && steps[step].direct_child);
    if (fits && step == 0) return true;
    if (!fits && left == steps.size()) return false;
    if (fits) left = step;
    element = fits ? above : element.parent();
  }
  return false;
}

bool StyleSheet::add_rule(std::string_view selector) {
  if (selector.find_first_of(":[+~\\(") != kNotFound) return false;
  Rule rule = {.steps = {}, .block = blocks_.size() - 1};
  for (const std::string_view children : split(selector, ">")) {
    bool direct_child = true;
    for (std::string_view compound : split(children, " \t\r\n")) {
      Step& step = rule.steps.emplace_back();
      step.direct_child = std::exchange(direct_child, false);
      while (!compound.empty()) {
        const std::string_view part = compound.substr(0, compound.find_first_of(".#", 1));
        compound.remove_prefix(part.size());
        if (part[0] == '#') {
          step.id = part.substr(1);
          rule.specificity += 256;
        } else if (part[0] == '.') {
          step.classes.emplace_back(part.substr(1));
          rule.specificity += 16;
        } else {
          step.tag = part;
          rule.specificity += int(part != "*");
        }
      }
    }
  }
  if (rule.steps.empty()) return false;
  const std::vector<std::string>& classes = rule.steps.back().classes;
  std::string key = classes.empty() ? "" : classes.front();
  if (rules_.count(key) >= kMaxRivalRules) {
    throw InputError(fmt::format("more than {} style rules compete", kMaxRivalRules));
  }
  rules_.emplace(std::move(key), std::move(rule));
  return true;
}

std::vector<std::string> StyleSheet::add(std::string_view css) {
  std::vector<std::string> ignored;
  const std::string text = without_comments(css);
  for (std::string_view rest = text; !trimmed(rest).empty();) {
    const size_t open = std::min(rest.find_first_of("{;"), rest.size());
    const bool has_block = open < rest.size() && rest[open] == '{';
    const size_t close = has_block ? closing_brace(rest, open) : open;
    const std::string_view prelude = trimmed(rest.substr(0, open));
    if (prelude.starts_with('@')) {
      if (!prelude.starts_with("@font-face")) ignored.emplace_back(prelude);
    } else if (has_block) {
      blocks_.emplace_back(rest.substr(open + 1, close - open - 1));
      for (const std::string_view selector : split(prelude, ",")) {
        if (!add_rule(selector)) ignored.emplace_back(selector);
      }
    }
    rest.remove_prefix(std::min(close + 1, rest.size()));
  }
  return ignored;
}

Properties StyleSheet::properties_of(pugi::xml_node element) const {
  Properties properties;
  for (const pugi::xml_attribute attribute : element.attributes()) {
    properties.set(attribute.name(), trimmed(attribute.value()));
  }

  std::vector<std::string_view> keys = classes_of(element);
  keys.emplace_back();
  std::vector<std::pair<int, size_t>> matched;  // Specificity and block, which is CSS's order.
  for (const std::string_view key : keys) {
    for (auto [entry, end] = rules_.equal_range(key); entry != end; ++entry) {
      const Rule& rule = entry->second;
      if (rule.matches(element)) matched.emplace_back(rule.specificity, rule.block);
    }
  }
  std::sort(matched.begin(), matched.end());
  for (const bool important : {false, true}) {
    for (const auto& match : matched) apply(properties, blocks_[match.second], important);
    apply(properties, element.attribute("style").value(), important);
  }
  return properties;
}

}  // namespace tcart::pack::svg
