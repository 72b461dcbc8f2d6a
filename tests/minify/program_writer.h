#pragma once

#include <algorithm>
#include <cctype>
#include <fstream>
#include <map>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "base/p8scii.h"

namespace tcart::minify::testing {

// Writes random programs by the grammar in programs.grammar, which also explains the notation.
class ProgramWriter {
 public:
  explicit ProgramWriter(uint32_t seed) : random_(seed) {}

  // P8SCII.
  std::string write(std::string_view pattern) { return from_utf8(expand(pattern)); }
  size_t below(size_t bound) { return random_() % bound; }

 private:
  struct Alternative {
    std::string pattern;
    bool simple = true;
    int weight = 1;
  };
  struct Choice {
    int most_nesting = 1;
    std::vector<Alternative> alternatives;
  };
  using Grammar = std::map<std::string, Choice, std::less<>>;

  static constexpr std::string_view kWith = "WITH_";

  static Grammar read_grammar() {
    Grammar rules;
    Choice* choice = nullptr;
    std::ifstream file(TCART_TESTS_DIR "/minify/programs.grammar");
    for (std::string line; std::getline(file, line);) {
      if (line.empty() || line[0] == '#') continue;
      if (line[0] != ' ') {
        choice = &rules[line.substr(0, line.find(' '))];
        choice->most_nesting = std::stoi(line.substr(line.find(' ')));
        continue;
      }
      Alternative alternative{.pattern = {}, .simple = line.starts_with("  . ")};
      line.erase(0, alternative.simple ? 4 : 2);
      const size_t digits = line.find_first_not_of("0123456789");
      if (digits > 0 && digits != std::string::npos && line.substr(digits, 2) == "* ") {
        alternative.weight = std::stoi(line);
        line.erase(0, digits + 2);
      }
      alternative.pattern = line;
      choice->alternatives.push_back(std::move(alternative));
    }
    return rules;
  }

  static const Grammar& grammar() {
    static const Grammar rules = read_grammar();
    return rules;
  }

  static std::string_view word_at(std::string_view pattern, size_t at) {
    return pattern.substr(at, pattern.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ_", at) - at);
  }

  static size_t next_word(std::string_view pattern, size_t from) {
    return pattern.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ", from);
  }

  bool can_expand(std::string_view pattern) {
    for (size_t at = next_word(pattern, 0); at != std::string_view::npos;) {
      const std::string word(word_at(pattern, at));
      const bool known = word == "NEW" || word.starts_with(kWith) || grammar().contains(word) ||
                         !added_[word].empty() ||
                         pattern.find(std::string(kWith) + word + '=') < at;
      if (!known) return false;
      at = next_word(pattern, at + word.size());
    }
    return true;
  }

  std::string choose(const std::string& name) {
    if (name == "NEW") return "n" + std::to_string(++names_);
    std::vector<const std::string*> patterns;
    const int nesting = ++nesting_[name];
    if (const auto choice = grammar().find(name); choice != grammar().end()) {
      for (const Alternative& each : choice->second.alternatives) {
        if ((each.simple || nesting < choice->second.most_nesting) && can_expand(each.pattern))
          patterns.insert(patterns.end(), each.weight, &each.pattern);
      }
    }
    for (const std::string& added : added_[name]) patterns.push_back(&added);
    std::string text = expand(std::string(*patterns.at(below(patterns.size()))));
    --nesting_[name];
    return text;
  }

  std::string expand(std::string_view pattern) {
    std::map<std::string, std::string> repeated;
    return expand(pattern, repeated);
  }

  std::string expand(std::string_view pattern, std::map<std::string, std::string>& repeated) {
    std::string out;
    std::vector<std::string> extended;
    for (size_t at = 0; at < pattern.size();) {
      const size_t start = std::min(next_word(pattern, at), pattern.size());
      out += pattern.substr(at, start - at);
      const std::string word(word_at(pattern, start));
      at = start + word.size();
      if (word.starts_with(kWith)) {
        const size_t end = pattern.find(' ', at);
        std::string text = expand(pattern.substr(at + 1, end - at - 1), repeated);
        added_[extended.emplace_back(word.substr(kWith.size()))].push_back(std::move(text));
        at = end + 1;
      } else if (at < pattern.size() && std::isdigit(pattern[at]) != 0) {
        const auto [text, is_new] = repeated.try_emplace(word + pattern[at++]);
        if (is_new) text->second = choose(word);
        out += text->second;
      } else if (!word.empty()) {
        out += choose(word);
      }
    }
    for (const std::string& name : extended) added_[name].pop_back();
    return out;
  }

  std::mt19937 random_;
  std::map<std::string, std::vector<std::string>> added_;
  std::map<std::string, int> nesting_;
  int names_ = 0;
};

inline std::string random_cart(uint32_t seed) { return ProgramWriter(seed).write("PROGRAM"); }
inline std::string random_sketch(uint32_t seed) { return ProgramWriter(seed).write("SKETCH"); }

}  // namespace tcart::minify::testing
