#include "machine/sprites.h"

#include <algorithm>
#include <utility>

#include "machine/blitter.h"
#include "machine/costs.h"
#include "machine/line_walk.h"
#include "machine/steps.h"
#include "machine/tile_map.h"

namespace tcart::machine {
namespace {

constexpr int kSpritesPerRow = kScreenSize / kSpriteSize;
constexpr int kPixelsPerTexel = 2;  // tline() costs twice what the other calls do.

Point sprite_corner(int sprite) {
  return {sprite % kSpritesPerRow * kSpriteSize, sprite / kSpritesPerRow * kSpriteSize};
}

// One axis of a copy from the sheet to the screen.
struct Stretch {
  int source, source_length;
  int target, length;
  bool flipped;

  // A negative length reaches back from the target, as a mirror image.
  Stretch forwards() const {
    return length < 0 ? Stretch{source, source_length, target + length, -length, !flipped} : *this;
  }
};

// Of the screen pixels `begin` up to `end`, keeps those that show a part of the sheet. A flip
// mirrors only that part.
Sampling sample(const Stretch& stretch, int begin, int end) {
  constexpr int32_t kPixel = kOne;
  const int32_t step = stretch.source_length == stretch.length
                           ? kPixel
                           : stretch.source_length * kPixel / stretch.length;
  const int64_t start = stretch.source * kOne + step / 2;
  Steps steps{begin - stretch.target, end - stretch.target};
  steps.confine(start, step, 0, kScreenSize * kOne - 1);
  if (steps.count() <= 0) return {};
  Sampling sampling{.begin = int(stretch.target + steps.begin),
                    .end = int(stretch.target + steps.end),
                    .start = int32_t(start + step * steps.begin),
                    .step = step};
  if (stretch.flipped) {
    const int sum_of_edges =
        std::max(stretch.source, 0) + std::min(stretch.source + stretch.source_length, kScreenSize);
    sampling.start = sum_of_edges * kPixel - 1 - sampling.start;
    sampling.step = -step;
  }
  return sampling;
}

// The cost is for the screen pixels covered, whether or not the sheet reaches to them.
void blit(Machine& machine, const Stretch& across, const Stretch& down) {
  const Box seen =
      Box{across.target, down.target, across.target + across.length, down.target + down.length} &
      clip_box(machine);
  charge_work(machine, seen.area(), kSpritePixelsPerStep);
  if (seen.empty() || !machine.paints) return;
  Blitter{machine}.copy(sample(across, seen.left, seen.right), sample(down, seen.top, seen.bottom));
}

// Returns how many pixels are in the clip box.
int blit_tile(const Blitter& blitter, int tile, Point at) {
  const Box seen = Box{at.x, at.y, at.x + kSpriteSize, at.y + kSpriteSize} & blitter.clip();
  const Point source = sprite_corner(tile);
  const Sampling columns{seen.left, seen.right, (source.x + seen.left - at.x) * int32_t{kOne},
                         kOne};
  const Sampling rows{seen.top, seen.bottom, (source.y + seen.top - at.y) * int32_t{kOne}, kOne};
  if (blitter.sheet_is_screen()) {
    blitter.copy_in_order(columns, rows);
  } else {
    blitter.copy(columns, rows);
  }
  return seen.area();
}

bool is_drawn(const Machine& machine, int tile, int layers) {
  if (tile == 0 && !machine.has(Feature::OpaqueSpriteZero)) return false;
  return layers == 0 || (machine.ram[address::kSpriteFlags + tile] & layers) != 0;
}

Fix times(Fix step, int count) { return Fix::from_bits(step.raw() * uint32_t(count)); }

TexturePoint advanced(TexturePoint point, TexturePoint step, int count) {
  return {point.x + times(step.x, count), point.y + times(step.y, count)};
}

}  // namespace

void draw_sprite(Machine& machine, int sprite, Point at, Size size, Flip flip) {
  if (sprite < 0 || sprite >= kSprites || size.empty()) return;
  const Point source = sprite_corner(sprite);
  const int width = std::min(size.width, kScreenSize);
  const int height = std::min(size.height, kScreenSize);
  at = to_screen(machine, at);
  blit(machine, {source.x, width, at.x, width, flip.x}, {source.y, height, at.y, height, flip.y});
}

void draw_stretched(Machine& machine, Point source, Size source_size, Point at, Size size,
                    Flip flip) {
  if (source_size.empty() || size.width == 0 || size.height == 0) return;
  if (source_size.width > kScreenSize || source_size.height > kScreenSize) return;
  at = to_screen(machine, at);
  blit(machine, Stretch{source.x, source_size.width, at.x, size.width, flip.x}.forwards(),
       Stretch{source.y, source_size.height, at.y, size.height, flip.y}.forwards());
}

void draw_map(Machine& machine, Point first_tile, Point at, Size tiles, int layers) {
  if (tiles.empty()) return;
  const Blitter blitter{machine};
  const TileMap map{machine};
  const Box& clip = blitter.clip();
  at = to_screen(machine, at);
  const auto cell = [](int pixel) { return pixel >> 3; };
  const Box seen = Box{0, 0, tiles.width, tiles.height} &
                   Box{cell(clip.left - at.x), cell(clip.top - at.y),
                       cell(clip.right - 1 - at.x) + 1, cell(clip.bottom - 1 - at.y) + 1};
  int pixels = 0;
  for (int y = seen.top; y < seen.bottom; ++y) {
    for (int x = seen.left; x < seen.right; ++x) {
      const int tile = map.tile(machine, first_tile.x + x, first_tile.y + y);
      if (!is_drawn(machine, tile, layers)) continue;
      pixels += blit_tile(blitter, tile, {at.x + x * kSpriteSize, at.y + y * kSpriteSize});
    }
  }
  charge_work(machine, pixels, kSpritePixelsPerStep);
}

void draw_textured_line(Machine& machine, Point from, Point to, TexturePoint start,
                        TexturePoint step, int layers) {
  from = to_screen(machine, from);
  to = to_screen(machine, to);
  if (from.y > to.y) {
    start = advanced(start, step, line_steps(from, to));
    step = {-step.x, -step.y};
    std::swap(from, to);
  }
  const Blitter blitter{machine, Blitter::Kind::Texture};
  LineWalk walk = walk_line(from, to, blitter.clip());
  charge_work(machine, kPixelsPerTexel * walk.count, kSpritePixelsPerStep);
  if (!machine.paints) return;

  const TileMap map{machine};
  const int precision = machine.texture_precision & 31;
  const Point wrap{uint8_t(machine.ram[address::kTextureSize] - 1),
                   uint8_t(machine.ram[address::kTextureSize + 1] - 1)};
  const Point offset{machine.ram[address::kTextureOffset],
                     machine.ram[address::kTextureOffset + 1]};
  TexturePoint at = advanced(start, step, walk.skipped);
  for (int i = 0; i < walk.count; ++i, walk.advance(), at = advanced(at, step, 1)) {
    const int x = at.x.bits >> precision;
    const int y = at.y.bits >> precision;
    const int tile = map.tile(machine, (x >> 3 & wrap.x) + offset.x, (y >> 3 & wrap.y) + offset.y);
    if (!is_drawn(machine, tile, layers)) continue;
    const Point corner = sprite_corner(tile);
    blitter.copy_pixel(walk.pixel(), {corner.x + (x & 7), corner.y + (y & 7)});
  }
}

}  // namespace tcart::machine
