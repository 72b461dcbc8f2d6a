#include "sweep/sweep.h"

#include "image/picture.h"
#include "support/catch.h"
#include "sweep/sheet.h"

namespace tcart::sweep {
namespace {

using Texts = std::vector<std::string>;

// The code with brackets around each place.
std::string marked(std::string code, std::string_view expression) {
  const std::vector<Span> places = find_expression(code, expression);
  for (auto place = places.rbegin(); place != places.rend(); ++place) {
    code.insert(place->end, "]").insert(place->begin, "[");
  }
  return code;
}

TEST_CASE("an expression is found by meaning, and only as a whole value") {
  CHECK(marked("a=0.10 b=2.1 c='.1' --.1", ".1") == "a=[0.10] b=2.1 c='.1' --.1");
  CHECK(marked("a=t( )/4+t()/4", "t()/4") == "a=[t( )/4]+[t()/4]");
  CHECK(marked("a=1+2*3", "1+2") == "a=1+2*3");
  CHECK(marked("rnd() a=rnd()", "rnd()") == "rnd() a=[rnd()]");
  CHECK(marked("w,k=1,5+1 a=k*k", "k") == "w,k=1,[5+1] a=k*k");
  CHECK(marked("k=0 k+=1 a=k", "k") == "k=0 k+=1 a=[k]");
  CHECK(marked("function f(k) return k end", "k") == "function f(k) return [k] end");
  CHECK_THROWS_AS(marked("a=1", "1+"), InputError);
}

TEST_CASE("values come from a list or a range") {
  CHECK(listed_values("-1, mid(a,b,c),'x,y'") == Texts{"-1", "mid(a,b,c)", "'x,y'"});
  CHECK(range_values("1:4") == Texts{"1", "2", "3", "4"});
  CHECK(range_values(".3:-.1:.1") == Texts{"0.3", "0.2", "0.1", "0", "-0.1"});
  CHECK(range_values("0:1").at(1) == "0.125");
  CHECK(range_values("5:5") == Texts{"5"});
  for (const char* bad : {"1", "1:", "a:b", "1:2:0", "1:2:3:4", "0:999:1", "0:nan", "0:40000"}) {
    CAPTURE(bad);
    CHECK_THROWS_AS(range_values(bad), InputError);
  }
  CHECK_THROWS_AS(listed_values("1 cls()"), InputError);
}

TEST_CASE("each value stands as a whole in the place") {
  const std::string code = "x=3y=2 cls(x*y-1)";
  const auto colours = [&](std::string_view expression, const Texts& values) {
    std::vector<int> shown;
    for (const auto& frames :
         play_each(code, {}, {}, {{find_expression(code, expression), values}}, {0, 1})) {
      shown.push_back(frames.at(0).at(0, 0));
    }
    return shown;
  };
  CHECK(colours("3", {"0x1", "4"}) == std::vector{1, 7});
  CHECK(colours("1", {"-2", "1+1"}) == std::vector{8, 4});
  CHECK_THROWS_WITH(colours("3", {"1", "nil"}), Catch::Matchers::EndsWith("(with the value nil)"));
  CHECK_THROWS_AS(play_each(code, {}, {}, {Variation{{}, {"1", "2"}}}, {0, kMostPictures}),
                  InputError);
}

TEST_CASE("two variations make a grid") {
  const std::string code = "cls(2*3)";
  const Variation first = {find_expression(code, "3"), {"1", "2"}};
  const Variation second = {find_expression(code, "2"), {"3", "4", "5"}};
  std::vector<int> shown;
  for (const auto& frames : play_each(code, {}, {}, {first, second}, {0, 1})) {
    shown.push_back(frames.at(0).at(0, 0));
  }
  CHECK(shown == std::vector{3, 4, 5, 6, 8, 10});
  CHECK_THROWS_AS(play_each(code, {}, {}, {first, first}, {0, 1}), InputError);
}

TEST_CASE("a sheet shows each picture whole, above its label") {
  Sheet sheet("title", {"1", "", std::string(99, 'w'), "4", "5"}, 0);
  CHECK(sheet.picture().size == image::Size{400, 298});
  Frame frame;
  frame.pixels.fill(9);
  sheet.show(4, frame);
  CHECK(same(crop(sheet.picture(), sheet.area_of(4)), frame));
  const auto label_colours = [&](size_t cell) {
    const image::Rect area = sheet.area_of(cell);
    return colours_of(crop(sheet.picture(), {area.x, area.y + 130, {128, 8}})).count();
  };
  CHECK(label_colours(0) == 2);
  CHECK(label_colours(1) == 1);
  CHECK(label_colours(2) == 2);
}

}  // namespace
}  // namespace tcart::sweep
