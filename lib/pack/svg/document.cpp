#include "pack/svg/document.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/diagnostic.h"
#include "pack/svg/reader.h"
#include "pack/svg/scanner.h"

namespace tcart::pack::svg {
namespace {

constexpr size_t kNowhere = std::string_view::npos;
constexpr size_t kMaxWarnings = 100;

// Illustrator can save styles as entities, which pugixml leaves alone.
std::map<std::string, std::string, std::less<>> declared_entities(std::string_view doctype) {
  constexpr std::string_view kOpening = "<!ENTITY";
  std::map<std::string, std::string, std::less<>> entities;
  for (size_t at = 0; (at = doctype.find(kOpening, at)) != kNowhere;) {
    at += kOpening.size();
    const size_t open = doctype.find_first_of("\"'", at);
    const size_t close = open == kNowhere ? open : doctype.find(doctype[open], open + 1);
    if (close == kNowhere) break;
    entities.emplace(trimmed(doctype.substr(at, open - at)),
                     doctype.substr(open + 1, close - open - 1));
    at = close;
  }
  return entities;
}

template <class Visit>
void for_each_element(pugi::xml_node element, int depth, Visit&& visit) {
  if (depth > kMaxDepth) {
    throw InputError(fmt::format("elements are nested more than {} deep", kMaxDepth));
  }
  visit(element);
  for (const pugi::xml_node child : element.children()) {
    if (child.type() == pugi::node_element) for_each_element(child, depth + 1, visit);
  }
}

}  // namespace

Document::Document(std::string_view text) : text_(text) {
  if (text.starts_with("\x1f\x8b")) throw InputError("this is compressed; save it as plain SVG");
  const pugi::xml_parse_result parsed = xml_.load_buffer(
      text.data(), text.size(), pugi::parse_default | pugi::parse_doctype | pugi::parse_pi);
  if (!parsed) {
    throw InputError(fmt::format("line {}: this is not well-formed SVG: {}", line_at(parsed.offset),
                                 lower_case(parsed.description())));
  }
  if (tag_of(root()) != "svg") {
    throw InputError(fmt::format("this is not SVG: its root element is <{:.40}>", root().name()));
  }
  for (const pugi::xml_node node : xml_.children()) {
    if (node.type() == pugi::node_doctype) entities_ = declared_entities(node.value());
    if (std::string_view(node.name()) == "xml-stylesheet") {
      warn(root(), "a style sheet in another file is not applied");
    }
  }
  for_each_element(root(), 0, [&](pugi::xml_node element) {
    if (!entities_.empty()) expand_entities(element);
    index(element);
  });
}

// One level only, so that a small file cannot expand without end.
void Document::expand_entities(pugi::xml_node element) {
  constexpr size_t kLongestName = 64;
  for (pugi::xml_attribute attribute : element.attributes()) {
    std::string_view rest = attribute.value();
    std::string expanded;
    for (size_t at = 0; (at = rest.find('&')) != kNowhere;) {
      expanded += rest.substr(0, at);
      rest.remove_prefix(at + 1);
      const std::string_view name = rest.substr(0, rest.substr(0, kLongestName).find(';'));
      const auto entity = entities_.find(name);
      if (entity == entities_.end()) {
        expanded += '&';
        continue;
      }
      expanded_bytes_ += entity->second.size();
      if (expanded_bytes_ > kMaxFileBytes) throw InputError("its entities expand too far");
      expanded += entity->second;
      rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    }
    if (!expanded.empty()) attribute.set_value(expanded.append(rest).c_str());
  }
}

void Document::index(pugi::xml_node element) {
  if (const pugi::xml_attribute id = element.attribute("id")) by_id_.emplace(id.value(), element);
  if (tag_of(element) != "style") return;
  std::string css;
  for (const pugi::xml_node piece : element.children()) css += piece.value();
  for (const std::string& rule : sheet_.add(css)) {
    warn(element, fmt::format("the style rule '{:.40}' is not applied", rule));
  }
}

int Document::line_at(ptrdiff_t offset) const {
  const std::string_view before = text_.substr(0, size_t(std::max<ptrdiff_t>(offset, 0)));
  return int(std::count(before.begin(), before.end(), '\n')) + 1;
}

pugi::xml_node Document::find(std::string_view reference) const {
  const size_t mark = reference.find_first_not_of("url(\"' ");
  if (mark == kNowhere || reference[mark] != '#') return {};
  const std::string_view id = reference.substr(mark + 1);
  const auto found = by_id_.find(id.substr(0, id.find_first_of("\"') ")));
  return found == by_id_.end() ? pugi::xml_node() : found->second;
}

pugi::xml_node Document::linked_from(pugi::xml_node element) const {
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const std::string_view name = attribute.name();
    if (name == "href" || name.ends_with(":href")) return find(attribute.value());
  }
  return {};
}

void Document::warn(pugi::xml_node element, const std::string& message) {
  const std::string& kept = warnings_.size() < kMaxWarnings ? message : "there is more like this";
  const auto same = std::find_if(warnings_.begin(), warnings_.end(),
                                 [&](const Warning& warning) { return warning.message == kept; });
  if (same == warnings_.end()) {
    warnings_.push_back({kept, element});
  } else {
    ++same->count;
  }
}

std::vector<std::string> Document::warnings() const {
  std::vector<std::string> lines;
  for (const Warning& warning : warnings_) {
    const std::string_view id = warning.first.attribute("id").value();
    lines.push_back(fmt::format(
        "line {}: <{:.40}{}>{}: {}", line_at(warning.first.offset_debug()), tag_of(warning.first),
        id.empty() ? "" : fmt::format(" id=\"{:.40}\"", id),
        warning.count > 1 ? fmt::format(" and {} more", warning.count - 1) : "", warning.message));
  }
  return lines;
}

}  // namespace tcart::pack::svg
