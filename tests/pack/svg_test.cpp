#include <cmath>

#include "base/diagnostic.h"
#include "helpers.h"
#include "pack/vectorise.h"

namespace tcart::pack::testing {
namespace {

// Before optimising, so in the file's order.
std::string file_points(const std::string& file, svg::Fit fit = svg::Fit::Stretch) {
  std::vector<std::string> warnings;
  return points_of(outline(svg::read(file, fit), warnings));
}

std::string points(const std::string& elements) {
  return file_points(page("<g fill='none' stroke='red'>" + elements + "</g>"));
}

Frame painted(const std::string& elements) {
  return pack_svg(page(elements), {.extended = true, .background = kBlack}, {}).picture;
}

int colour_of(const std::string& attributes, const std::string& before = "") {
  return painted(before + "<g class='outer'><rect width='9' height='9' " + attributes + "/></g>")
      .at(4, 4);
}

bool warns(const std::string& elements, const std::string& words) {
  const std::vector<std::string> warnings = svg::read(page(elements)).warnings;
  return warnings.size() == 1 && warnings[0].find(words) != std::string::npos;
}

}  // namespace

TEST_CASE("path data") {
  CHECK(points("<path d='M1 2L30,4 5 60z'/>") == "1,2 30,4 5,60 1,2");
  CHECK(points("<path d='m10 10 5 0h5v5H1V2m1 1l1e1-.5'/>") ==
        "10,10 15,10 20,10 20,15 1,15 1,2|2,3 12,2");
  CHECK(points("<path d='M10 10h9v9zl-5-5'/>") == "10,10 19,10 19,19 10,10|10,10 5,5");
  CHECK(points("<path d='M1.5.5L9 9 oops'/>") == "1,0 9,9");
  CHECK(points("<path d='M10 50a20 20 0 0140 0'/>") ==
        points("<path d='M10 50A1 1 0 0 1 50 50'/>"));
  CHECK(points("<path d='M9 50q20-40 40 0t40 0'/>") ==
        points("<path d='M9 50q20-40 40 0q20 40 40 0'/>"));
  CHECK(points("<path d='M9 50c0-9 9-20 40 0s9 9 40 0'/>") ==
        points("<path d='M9 50c0-9 9-20 40 0c31 20 9 9 40 0'/>"));
}

TEST_CASE("lengths in em follow the font size") {
  const std::string square = points("<rect x='8' y='8' width='32' height='32'/>");
  for (const std::string font : {"font-size='4'", "font-size='25%'", "style='font:700 4px/2 a'"}) {
    CHECK(points("<g " + font + "><rect x='2em' y='4ex' width='8em' height='8em'/></g>") == square);
  }
}

TEST_CASE("a stroke has the shape of its nib") {
  const auto red = [](const std::string& attributes) {
    return painted("<path fill='none' stroke='#ff004d' " + attributes + "/>");
  };
  const std::string peak = "d='M20 110L64 50L108 110' stroke-width='24'";
  CHECK(red(peak).at(64, 36) == 8);
  CHECK(red(peak + " stroke-miterlimit='1'").at(64, 36) == kBlack);
  CHECK(count_of(red("d='M4 10V110' stroke-width='3' transform='scale(8,1)'"), 8) == 24 * 100);
  CHECK(count_of(red("d='M4 10.5H8' stroke-width='3' transform='scale(8,1)'"), 8) == 32 * 3);
  const Frame dot =
      red("d='M16 64h0' stroke-width='20' stroke-linecap='round' transform='scale(4,1)'");
  CHECK(dot.at(100, 64) == 8);
  CHECK(dot.at(100, 71) == kBlack);
  CHECK(count_of(red("d='M1 6H11' stroke-width='20' transform='scale(10)' "
                     "vector-effect='non-scaling-stroke'"),
                 8) == 100 * 20);
}

TEST_CASE("a clone's offset moves its clip path") {
  const Frame frame = painted(
      "<defs><clipPath id='c'><rect width='30' height='30'/></clipPath>"
      "<rect id='r' width='60' height='60' fill='#ff004d'/></defs>"
      "<use href='#r' x='50' y='50' clip-path='url(#c)'/>");
  CHECK(count_of(frame, 8) == 900);
  CHECK(frame.at(79, 79) == 8);
}

TEST_CASE("a switch takes its first child in English or in no language") {
  CHECK(
      points("<switch><title/><path systemLanguage='xx' d='M1 1H9'/><path d='M2 2H9'/></switch>") ==
      "2,2 9,2");
  CHECK(points("<path systemLanguage='fr, en-GB' d='M1 1H9'/>") == "1,1 9,1");
}

TEST_CASE("a value that is not understood gives way to an earlier one, and is named") {
  CHECK(colour_of("style='fill:#ffa300;fill:color(display-p3 1 .6 0)'") == 9);
  CHECK(colour_of("style='FILL:#ffa300;fill:var(--a)'") == 9);
  for (const std::string style : {"fill:var(--a)", "width:calc(1px + 2%)", "stroke-width:1,5",
                                  "rotate:9deg", "stroke-linejoin:arcs", "x:3vw"}) {
    CHECK(warns("<rect width='9' height='9' style='" + style + "'/>", "is not understood"));
  }
}

TEST_CASE("arcs take the side and size that their flags ask for") {
  const auto reaches = [](const std::string& flags, int y) {
    const Frame frame =
        painted("<path stroke='#fff' fill='none' d='M40 64a30 30 0 " + flags + " 48 0'/>");
    return frame.at(64, y - 1) + frame.at(64, y) + frame.at(64, y + 1) > 0;
  };
  CHECK(reaches("0 1", 52));
  CHECK(reaches("0 0", 76));
  CHECK(reaches("1 1", 16));
  CHECK(reaches("1 0", 112));
}

TEST_CASE("circles of every size stay within a pixel or so, in few points") {
  for (const int radius : {2, 5, 11, 30, 63}) {
    const Packed packed =
        pack_svg(page("<circle cx='64' cy='64' r='" + std::to_string(radius) + "'/>"), {}, {});
    double worst = 0;
    for (int pixel = 0; pixel < kScreenPixels; ++pixel) {
      if (packed.picture.pixels[pixel] == kBlack) continue;
      const int x = pixel % kScreenSize - 64, y = pixel / kScreenSize - 64;
      worst = std::max(worst, std::abs(std::hypot(x, y) - radius));
    }
    CHECK(worst < 1.3);
    CHECK(count_of(packed.picture, kWhite) >= radius * 5);
    CHECK(packed.points <= 40);
  }
}

TEST_CASE("basic shapes and transforms") {
  CHECK(points("<rect x='1' y='2' width='10' height='50%'/>") == "1,2 11,2 11,66 1,66 1,2");
  CHECK(points("<line x1='1in' x2='3pt' y2='4px'/>") == "96,0 4,4");
  CHECK(points("<polygon points='1,1 9,1 9,9'/><polyline points='2 2 5 5'/>") ==
        "1,1 9,1 9,9 1,1|2,2 5,5");
  CHECK(points("<g transform='translate(10)scale(2,3)'><path transform='rotate(90 5 5)' d='M5 "
               "5h4'/></g>") == "20,15 20,27");
  CHECK(points("<path transform='matrix(1 0 0 1 3 4) skewX(45)' d='M0 0v9'/>") == "3,4 12,13");
  CHECK(points("<path style='transform:rotate(.25turn);transform-origin:center' d='M64 64h9'/>") ==
        "64,64 64,73");
}

TEST_CASE("the viewBox maps to the whole screen") {
  const std::string wide =
      "<svg width='9mm' viewBox='-100 0 200 100'><path stroke='red' d='M-100 0L100 100'/></svg>";
  CHECK(file_points(wide) == "0,0 127,127");
  CHECK(file_points(wide, svg::Fit::KeepAspect) == "0,32 127,96");
  CHECK(
      file_points(
          "<svg:svg width='1in' height='1in'><svg:path stroke='red' d='M0 0L48 24'/></svg:svg>") ==
      "0,0 64,32");
  CHECK(file_points("<svg viewBox='0 0 33.866666 33.866668'><path stroke='red' d='M2.6458333 "
                    "2.645833H33.867'/></svg>") == "10,10 127,10");
}

TEST_CASE("clones, symbols and hidden things") {
  CHECK(points("<defs><path id='a' d='M0 0h5'/></defs><use xlink:href='#a' x='3' "
               "transform='scale(2)'/>") == "6,0 16,0");
  CHECK(points("<symbol id='s' viewBox='0 0 2 2'><path d='M0 0L1 1'/></symbol>"
               "<use href='#s' x='10' width='40' height='20'/>") == "20,0 30,10");
  CHECK(points("<g style='display:none'><path d='M0 0h5'/><text/></g>").empty());
  CHECK(points("<g opacity='0'><path d='M0 0h5'/></g><path stroke-width='0' d='M0 0h5'/>").empty());
  CHECK(
      points(
          "<g visibility='hidden'><path d='M0 0h5'/><path visibility='visible' d='M1 1h5'/></g>") ==
      "1,1 6,1");
  CHECK(points("<switch><foreignObject requiredExtensions='x'/><path d='M0 0h5'/></switch>") ==
        "0,0 5,0");
}

TEST_CASE("lines are clipped, not squashed") {
  CHECK(points("<path d='M-100 -50L100 50'/>") == "0,0 100,50");
  CHECK(points("<path d='M100 10h99v20h-99'/>") == "100,10 127,10|127,30 100,30");
  CHECK(points("<path d='M-9 -9h300'/>").empty());
  const std::string window = "<clipPath id='c'><rect x='10' width='20' height='30'/></clipPath>";
  CHECK(count_of(painted(window + "<path clip-path='url(#c)' fill='red' d='M0 20h99v99H0'/>"), 8) ==
        200);
  const int line =
      count_of(painted(window + "<path clip-path='url(#c)' stroke='red' d='M0 5h99'/>"), 8);
  CHECK((line >= 20 && line <= 22));
}

TEST_CASE("a mask clips to its light parts") {
  const auto masked = [](const std::string& attributes) {
    return count_of(painted("<mask id='m' " + attributes +
                            "><path fill='#fff' d='M0 0h20v20H0'/><path d='M5 5h5v5H5'/></mask>"
                            "<path mask='url(#m)' fill='red' d='M0 0h99v99H0'/>"),
                    8);
  };
  CHECK(masked("") == 375);
  CHECK(masked("style='mask-type:alpha'") == 400);
}

TEST_CASE("colours and the cascade") {
  for (const char* red : {"#f04", "#FF004D", "rgb(255,0,77)", "rgb(100% 0% 30% / 1)",
                          "hsl(342,100%,50%)", "Crimson", "#e33b26"}) {
    CHECK(colour_of(std::string("fill='") + red + "'") == 8);
  }
  CHECK(colour_of("color='lime' fill='currentColor'") == 11);
  CHECK(colour_of("fill='red' style='fill : lime'") == 11);
  CHECK(colour_of("class='a b' fill='red'",
                  "<style>/* } */.c,.b{fill:lime}rect{fill:red}</style>") == 11);
  CHECK(colour_of("id='i' class='a'", "<style><![CDATA[#i{fill:lime}.a{fill:red}]]></style>") ==
        11);
  CHECK(colour_of(
            "",
            "<style>svg .outer>rect{fill:lime}svg>rect,.other rect{fill:red!important}</style>") ==
        11);
  CHECK(colour_of("style='fill:red'", "<style>rect{fill:lime !important}</style>") == 11);
  CHECK(colour_of("fill='url(#b)'",
                  "<linearGradient id='a'><stop style='stop-color:lime'/></linearGradient>"
                  "<radialGradient id='b' xlink:href='#a'/>") == 11);
  CHECK(
      file_points("<!DOCTYPE svg [<!ENTITY st0 'fill:none;stroke:red'>]><svg viewBox='0 0 128 128'>"
                  "<path style='&st0;' d='M0 0h5v5'/></svg>") == "0,0 5,0 5,5");
}

TEST_CASE("fills follow their rule, and wide strokes keep their width") {
  const std::string nested = " fill='red' d='M0 0h30v30H0zM10 10h10v10H10z'/>";
  CHECK(count_of(painted("<path fill-rule='evenodd'" + nested), 8) == 800);
  CHECK(count_of(painted("<path" + nested), 8) == 900);
  CHECK(count_of(painted("<rect x='10' y='10' width='20' height='20' fill='none' stroke='red' "
                         "stroke-width='4'/>"),
                 8) == 24 * 24 - 16 * 16);
  CHECK(count_of(painted("<circle cx='64' cy='64' r='500' fill='red'/>"), 8) == kScreenPixels);
}

TEST_CASE("black art gets a white page, and a page colour gets no outline") {
  CHECK(
      pack_svg(page("<circle cx='9' cy='9' r='5'/>"), {.extended = true}, {}).picture.at(99, 99) ==
      kWhite);
  CHECK(file_points(page("<rect width='128' height='128' fill='white'/>")).empty());
}

TEST_CASE("whatever cannot be drawn is named") {
  CHECK(warns("\n<text id='title'>a</text><text/>",
              "line 2: <text id=\"title\"> and 1 more: text cannot"));
  CHECK(warns("<g filter='url(#f)'/>", "filter"));
  CHECK(warns("<g style='mask:url(#m)'/>", "mask"));
  CHECK(warns("<image href='a.png'/>", "image"));
  CHECK(warns("<foreignObject/>", "foreignObject"));
  CHECK(warns("<use href='other.svg#a'/>", "not in this file"));
  CHECK(warns("<g id='a'><use href='#a'/></g>", "itself"));
  CHECK(warns("<path d='M0 0h9' marker-end='url(#m)'/>", "markers"));
  CHECK(warns("<path d='M0 0h9' stroke='red' stroke-dasharray='2'/>", "dashes"));
  CHECK(warns("<path d='M0 0h9' opacity='.5'/>", "translucent"));
  CHECK(warns("<path d='M0 0h9 L'/>", "fault"));
  CHECK(warns("<path d='M0 0h1e99'/>", "too large"));
  CHECK(warns("<rect width='1' height='1'><animate/></rect>", "animation"));
  CHECK(warns("<pattern id='p'/><path d='M0 0h9' fill='url(#p)'/>", "pattern"));
  CHECK(warns("<style>path:first-child{fill:red}</style>", "first-child"));
  CHECK(svg::read(page("<sodipodi:namedview/><metadata><a/></metadata><title>t</title>"))
            .warnings.empty());
}

TEST_CASE("files past the limits are refused") {
  CHECK_THROWS_AS(svg::read("<svg><g></svg>"), InputError);
  CHECK_THROWS_AS(svg::read("<html/>"), InputError);
  std::string opening, closing, doubling = "<g id='g0'/>";
  for (int i = 0; i < 1000; ++i) {
    opening += "<g>";
    closing += "</g>";
  }
  CHECK_THROWS_AS(svg::read(page(opening + closing)), InputError);
  for (int i = 0; i < 40; ++i) {
    const std::string use = "<use href='#g" + std::to_string(i) + "'/>";
    doubling.append("<g id='g")
        .append(std::to_string(i + 1))
        .append("'>")
        .append(use)
        .append(use)
        .append("</g>");
  }
  CHECK_THROWS_AS(svg::read(page(doubling)), InputError);
}

}  // namespace tcart::pack::testing
