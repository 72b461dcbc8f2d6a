// Whole carts that only a change of structure makes short.

#include <fmt/core.h>

#include "support/catch.h"
#include "workbench.h"

namespace tcart::minify::testing {
namespace {

constexpr std::string_view kFountain = R"(-- a fountain of sparks
particles = {}
colours = {7, 10, 9, 8, 2, 1}

function spawn()
  local angle = 0.25 + rnd(0.12) - 0.06 + sin(t() / 4) / 20
  local speed = 2.5 + rnd(1.5)
  add(particles, {x = 64, y = 120, vx = cos(angle) * speed, vy = sin(angle) * speed, age = 0})
end

function _update()
  for i = 1, 5 do spawn() end
  for p in all(particles) do
    p.x += p.vx
    p.y += p.vy
    p.vy += 0.08
    p.age += 1
    if p.y > 124 then p.vy = -abs(p.vy) * 0.5 end
    if p.age >= 96 then del(particles, p) end
  end
end

function _draw()
  cls()
  for p in all(particles) do
    local c = colours[flr(p.age / 16) + 1]
    line(p.x, p.y, p.x - p.vx, p.y - p.vy, c)
  end
end
)";

constexpr std::string_view kTorus = R"(-- a spinning torus of dots
function rotate(a, b, angle)
  local c, s = cos(angle), sin(angle)
  return a * c - b * s, a * s + b * c
end

shades = {1, 5, 13, 6, 7}

function _draw()
  cls(0)
  local now = time()
  for ring = 0, 23 do
    for dot = 0, 11 do
      local u, v = ring / 24, dot / 12
      local x, y, z = 2 + cos(v), sin(v), 0
      x, z = rotate(x, z, u)
      y, z = rotate(y, z, now * 0.13)
      x, y = rotate(x, y, now * 0.07)
      local scale = 110 / (z + 7)
      local shade = shades[mid(1, flr(3.5 - z), 5)]
      circfill(64 + x * scale, 64 + y * scale, scale / 14, shade)
    end
  end
end
)";

Result shortened(std::string_view code) {
  return minify(code, {}, {.target = "pico8", .effort = 2});
}

TEST_CASE("loops over particles are fused, and their fields need no prefix") {
  const Result result = shortened(kFountain);
  INFO(to_utf8(result.code));
  CHECK(result.code.find("for _ENV in") != std::string::npos);
  CHECK(result.length <= 268);
}

TEST_CASE("a longer palette takes the place of a clamp") {
  const Result result = shortened(kTorus);
  INFO(to_utf8(result.code));
  CHECK(result.code.find("mid") == std::string::npos);
  CHECK(result.length <= 223);
}

TEST_CASE("more than 64 functions that are alike become one loop") {
  constexpr int kFunctions = 80;
  std::string functions;
  std::string calls;
  for (int i = 0; i < kFunctions; ++i) {
    functions += fmt::format("function f{}(x) local y=x*{}+sin(x/{}) circ(y%128,x%128,{}) end ", i,
                             2 + i * i % 7, 3 + i * i % 83, 1 + i % 3);
    calls += fmt::format("f{}(t()+{}) ", i, i + 1);
  }
  const Result result = shortened(functions + "function _draw() cls() " + calls + "end");
  INFO(to_utf8(result.code));
  CHECK(result.length < 6 * kFunctions);
}

}  // namespace
}  // namespace tcart::minify::testing
