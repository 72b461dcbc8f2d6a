#pragma once

#include <map>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace tcart::pack::svg {

// An element's name without the prefix that some programs give the SVG namespace.
std::string_view tag_of(pugi::xml_node element);

// An element's attributes, with its CSS properties laid over them. Nothing is inherited here.
class Properties {
 public:
  // Empty if it is not set, or is set to "inherit".
  std::string_view operator[](std::string_view name) const;
  // As in CSS, a value that is not understood leaves an earlier one standing.
  void set(std::string_view name, std::string_view value);

  using Entry = std::pair<std::string_view, std::string_view>;
  const std::vector<Entry>& not_understood() const { return not_understood_; }

 private:
  std::vector<Entry> entries_;  // The last one wins.
  std::vector<Entry> not_understood_;
};

// The rules of a document's <style> elements. It must outlive the Properties that it gives.
class StyleSheet {
 public:
  // Returns the selectors and at-rules that cannot be applied.
  std::vector<std::string> add(std::string_view css);
  Properties properties_of(pugi::xml_node element) const;

 private:
  // One compound selector, such as `path.a#b`.
  struct Step {
    std::string tag, id;
    std::vector<std::string> classes;
    bool direct_child = false;  // Of the element that the previous step matches.

    bool matches(pugi::xml_node element) const;
  };
  struct Rule {
    std::vector<Step> steps;
    int specificity = 0;
    size_t block = 0;  // In `blocks_`.

    bool matches(pugi::xml_node element) const;
  };

  bool add_rule(std::string_view selector);

  std::vector<std::string> blocks_;
  std::multimap<std::string, Rule, std::less<>> rules_;  // By a class of their last step, or "".
};

}  // namespace tcart::pack::svg
