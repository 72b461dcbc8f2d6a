#include "pages/line_diff.h"

#include <random>

#include "support/catch.h"

namespace tcart::pages {
namespace {

std::string without(const std::vector<DiffLine>& lines, DiffLine::Kind kind) {
  std::string text;
  for (const DiffLine& line : lines) {
    if (line.kind != kind) text.append(line.text) += '\n';
  }
  return text;
}

TEST_CASE("a diff holds both texts") {
  std::mt19937 random(1);
  const auto text = [&](size_t lines) {
    std::string made;
    while (lines-- > 0) made += std::string(random() % 4, 'a') + '\n';
    return made;
  };
  for (int i = 0; i < 200; ++i) {
    const std::string before = text(i == 0 ? 5000 : random() % 9);
    const std::string after = text(i == 0 ? 5000 : random() % 9);
    const std::vector<DiffLine> lines = diff_lines(before, after);
    CHECK((without(lines, DiffLine::Kind::Added) == before));
    CHECK((without(lines, DiffLine::Kind::Removed) == after));
  }
}

TEST_CASE("a diff keeps the lines between two changes") {
  CHECK(diff_lines("a\nb\nc\nd", "x\nb\nc\ny").size() == 6);
}

TEST_CASE("a diff's table marks the change within a line, and leaves out what is far from one") {
  const std::string html = diff_table("far\n1\n2\n3\n?\"<█\"", "far\n1\n2\n3\n?\"<▒\"");
  CHECK(html.find("&lt;<mark>█</mark>&quot;") != std::string::npos);
  CHECK(html.find("<td>5</td><td>+</td>") != std::string::npos);
  CHECK(html.find("far") == std::string::npos);
  CHECK(diff_table("same", "same").empty());
}

}  // namespace
}  // namespace tcart::pages
