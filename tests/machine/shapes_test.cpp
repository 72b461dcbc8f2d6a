#include "machine/shapes.h"

#include <string>

#include "machine/brush.h"
#include "machine/sprites.h"
#include "random_machine.h"
#include "support/catch.h"

namespace tcart::machine {
namespace {

std::string corner_of(const Machine& machine, int width, int height) {
  std::string picture;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) picture += read_pixel(machine.screen(), x, y) != 0 ? '#' : '.';
    picture += '\n';
  }
  return picture;
}

TEST_CASE("an oval of even width repeats its middle column") {
  Machine machine{Rom{}};
  draw_oval(machine, {0, 0}, {9, 4}, Style::Outline);
  CHECK(corner_of(machine, 10, 5) ==
        "..######..\n"
        ".#......#.\n"
        "#........#\n"
        ".#......#.\n"
        "..######..\n");
  CHECK(machine.clock.system_cycles == 22);
}

TEST_CASE("filling a box is the same as setting each of its pixels") {
  Dice dice;
  for (int round = 0; round < 40; ++round) {
    Machine filled = dice.machine();
    Machine dotted = filled;
    const Point corner = dice.near_screen();
    const Box box = box_between(corner, {corner.x + dice.between(-80, 80), corner.y + 5});
    Brush::pen(filled).fill(box);
    for (int y = box.top; y < box.bottom; ++y) {
      for (int x = box.left; x < box.right; ++x) pset(dotted, x, y);
    }
    CHECK(same_memory(filled, dotted));
  }
}

TEST_CASE("a shape costs the same when it is not painted") {
  Dice dice;
  for (int round = 0; round < 40; ++round) {
    Machine painted = dice.machine();
    Machine dry = painted;
    dry.paints = false;
    for (int shape = 0; shape < 200; ++shape) {
      const Point a = dice.near_screen();
      Point b = dice.near_screen();
      if (shape % 7 == 0) b = {a.x + dice.between(-2, 2), a.y + dice.between(-2, 2)};
      const int radius = dice.between(0, dice.coin() ? 12 : 300);
      const auto style = static_cast<Style>(dice.between(0, 2));
      for (Machine* machine : {&painted, &dry}) {
        draw_line(*machine, a, b);
        draw_rectangle(*machine, a, b, style);
        draw_circle(*machine, a, Fix::from_int(radius), style);
        draw_oval(*machine, a, b, style);
        draw_rounded_rectangle(*machine, box_between(a, b), radius, style);
      }
      REQUIRE(dry.clock.system_cycles == painted.clock.system_cycles);
    }
    CHECK(dry.clock.work == painted.clock.work);
  }
}

TEST_CASE("a fill and its inverse cover the clip box, and an outline adds nothing to a fill") {
  Dice dice;
  for (int round = 0; round < 60; ++round) {
    Machine machine = dice.machine();
    Machine covered = machine;
    Brush::pen(covered).fill(kWholeScreen);
    const Point corner = dice.near_screen(), opposite = dice.near_screen();
    const int radius = dice.between(0, 150);
    const auto draw = [&](Style style) {
      switch (round % 4) {
        case 0: return draw_rectangle(machine, corner, opposite, style);
        case 1: return draw_circle(machine, corner, Fix::from_int(radius), style);
        case 2: return draw_oval(machine, corner, opposite, style);
        default:
          return draw_rounded_rectangle(machine, box_between(corner, opposite), radius, style);
      }
    };
    draw(Style::Filled);
    const Machine filled = machine;
    draw(Style::Outline);
    CHECK(same_memory(machine, filled));
    draw(Style::Inverted);
    CHECK(same_memory(machine, covered));
  }
}

TEST_CASE("extreme arguments change nothing outside the clip box") {
  Dice dice;
  const auto number = [&] {
    constexpr std::array kExtremes = {-32768, -32767, -16384, -1, 0, 127, 128, 16384, 32767};
    return dice.coin() ? kExtremes[dice.between(0, kExtremes.size() - 1)] : dice.between(-9, 140);
  };
  const auto point = [&] { return Point{number(), number()}; };
  const auto size = [&] { return Size{number(), number()}; };
  const auto fix = [&] { return Fix::from_int(number()); };
  Machine machine = dice.machine();
  set_clip_box(machine, {33, 20, 90, 101});
  machine.ram[address::kFeatures] = 0xff;
  Machine before = machine;
  for (int round = 0; round < 300; ++round) {
    const auto style = Style(round % 3);
    const Flip flip{dice.coin(), dice.coin()};
    machine.texture_precision = number();
    draw_line(machine, point(), point());
    draw_rectangle(machine, point(), point(), style);
    draw_circle(machine, point(), fix(), style);
    draw_oval(machine, point(), point(), style);
    draw_rounded_rectangle(machine, box_between(point(), point()), number(), style);
    draw_sprite(machine, number(), point(), size(), flip);
    draw_stretched(machine, point(), size(), point(), size(), flip);
    draw_map(machine, point(), point(), size(), 0);
    draw_textured_line(machine, point(), point(), {fix(), fix()}, {fix(), fix()}, 0);
  }
  for (Machine* each : {&machine, &before}) {
    each->ram[address::kBitPlanes] = 0xff;
    Brush::solid(*each, 0).fill(kWholeScreen);
  }
  CHECK(same_memory(machine, before));
}

}  // namespace
}  // namespace tcart::machine
