#include "pack/mask.h"

#include <algorithm>
#include <bit>
#include <initializer_list>
#include <tuple>

namespace tcart::pack {
namespace {

struct Crossing {
  int y, x, winding;

  bool operator<(const Crossing& other) const {
    return std::tie(y, x) < std::tie(other.y, other.x);
  }
};

int clamped(double value) { return value > 0 ? int(std::min<double>(value, kScreenSize)) : 0; }

// The decoder in a packed cart rounds the same way, and so fills the same pixels.
void add_crossings(std::vector<Crossing>& crossings, Vec from, Vec to) {
  const int top = clamped(std::ceil(std::min(from.y, to.y) - 0.5));
  const int bottom = clamped(std::ceil(std::max(from.y, to.y) - 0.5));
  for (int row = top; row < bottom; ++row) {
    const double y = row + 0.5;
    const double x = (from.x * (to.y - y) + to.x * (y - from.y)) / (to.y - from.y);
    crossings.push_back({row, clamped(x + 0.5), to.y > from.y ? 1 : -1});
  }
}

void add_spans(Mask& mask, std::vector<Crossing>& crossings, FillRule rule) {
  std::sort(crossings.begin(), crossings.end());
  int winding = 0;
  for (size_t i = 0; i + 1 < crossings.size(); ++i) {
    winding += crossings[i].winding;
    const bool inside = rule == FillRule::NonZero ? winding != 0 : winding % 2 != 0;
    if (inside) mask.add_span(crossings[i].y, crossings[i].x, crossings[i + 1].x);
  }
}

// Strokes are worked out where the nib is round, and these two draw their parts on the screen.
void add_polygon(Mask& mask, const Nib& nib, std::initializer_list<Vec> corners) {
  std::vector<Crossing> crossings;
  Vec last = *(corners.end() - 1);
  for (const Vec corner : corners) {
    add_crossings(crossings, nib.distortion(last), nib.distortion(corner));
    last = corner;
  }
  add_spans(mask, crossings, FillRule::NonZero);
}

void add_disc(Mask& mask, const Nib& nib, Vec at) {
  const Transform& map = nib.distortion;
  const Vec centre = map(at);
  const double tallness = map.b * map.b + map.d * map.d;
  const double slant = (map.a * map.b + map.c * map.d) / tallness;
  const double reach = nib.width / 2 * std::sqrt(tallness);
  for (int y = clamped(centre.y - reach); y < clamped(centre.y + reach + 1); ++y) {
    const double rise = y + 0.5 - centre.y;
    if (std::abs(rise) >= reach) continue;
    const double middle = centre.x + slant * rise;
    const double half = std::sqrt(reach * reach - rise * rise) / tallness;
    mask.add_span(y, clamped(middle - half + 0.5), clamped(middle + half + 0.5));
  }
}

Vec undistorted(Vec p, const Nib& nib) {
  const Transform& map = nib.distortion;
  const double area = map.a * map.d - map.b * map.c;
  return Vec{map.d * p.x - map.c * p.y, map.a * p.y - map.b * p.x} * (1 / area);
}

Vec sideways(Vec direction) { return {-direction.y, direction.x}; }

// `in` and `out` are unit directions.
void add_join(Mask& mask, Vec at, Vec in, Vec out, const Nib& nib) {
  const double radius = nib.width / 2;
  if (nib.join == Join::Round) return add_disc(mask, nib, at);
  const double outward = cross(in, out) > 0 ? -radius : radius;
  const Vec before = sideways(in) * outward;
  const Vec after = sideways(out) * outward;
  const double bluntness = 1 + dot(in, out);
  const bool pointed =
      nib.join == Join::Miter && bluntness > 2 / (nib.miter_limit * nib.miter_limit);
  const Vec tip = pointed ? (before + after) * (1 / bluntness) : after;
  add_polygon(mask, nib, {at, at + before, at + tip, at + after});
}

void add_bar(Mask& mask, const Nib& nib, Vec from, Vec to, Vec side) {
  add_polygon(mask, nib, {from + side, to + side, to - side, from - side});
}

void add_cap(Mask& mask, Vec at, Vec outward, const Nib& nib) {
  const Vec reach = outward * (nib.width / 2);
  if (nib.cap == Cap::Round) add_disc(mask, nib, at);
  if (nib.cap == Cap::Square) add_bar(mask, nib, at, at + reach, sideways(reach));
}

void add_stroke(Mask& mask, Polyline line, const Nib& nib) {
  for (Node& node : line.nodes) node.at = undistorted(node.at, nib);
  Vec first = {1, 0};
  Vec last = first;
  bool started = false;
  for (size_t i = 1; i < line.nodes.size(); ++i) {
    const Vec from = line.nodes[i - 1].at;
    const Vec to = line.nodes[i].at;
    const double distance = length(to - from);
    if (distance < 1e-9) continue;
    const Vec direction = (to - from) * (1 / distance);
    add_bar(mask, nib, from, to, sideways(direction) * (nib.width / 2));
    if (started) add_join(mask, from, last, direction, nib);
    if (!started) first = direction;
    started = true;
    last = direction;
  }
  if (line.closed && started) return add_join(mask, line.nodes.front().at, last, first, nib);
  add_cap(mask, line.nodes.front().at, first * -1, nib);
  add_cap(mask, line.nodes.back().at, last, nib);
}

// Walks with the mask on the right, from the top left corner of a pixel whose top edge is exposed.
Polyline follow_edge(const Mask& mask, Mask& tops_left, int start_x, int start_y) {
  Polyline ring = {.nodes = {}, .closed = true};
  int x = start_x, y = start_y, dx = 1, dy = 0;
  do {
    ring.nodes.push_back({{double(x), double(y)}});
    if (dx == 1) tops_left.remove(pixel_at(x, y));
    x += dx;
    y += dy;
    const bool ahead_right = mask.has(x + (dx - dy - 1) / 2, y + (dy + dx - 1) / 2);
    const bool ahead_left = mask.has(x + (dx + dy - 1) / 2, y + (dy - dx - 1) / 2);
    if (ahead_left) {
      std::tie(dx, dy) = std::pair(dy, -dx);
    } else if (!ahead_right) {
      std::tie(dx, dy) = std::pair(-dy, dx);
    }
  } while (x != start_x || y != start_y || dx != 1);
  ring.nodes.push_back(ring.nodes.front());
  return ring;
}

}  // namespace

void Mask::add_span(int y, int left, int right) {
  const auto below = [](int bit) {
    return bit <= 0 ? 0 : bit >= 64 ? ~uint64_t{0} : (uint64_t{1} << bit) - 1;
  };
  words_[y * 2] |= below(right) & ~below(left);
  words_[y * 2 + 1] |= below(right - 64) & ~below(left - 64);
}

int Mask::count() const {
  int total = 0;
  for (const uint64_t word : words_) total += std::popcount(word);
  return total;
}

Mask Mask::grown() const {
  Mask result;
  for (size_t i = 0; i < words_.size(); ++i) {
    const uint64_t carried = i % 2 == 0 ? words_[i + 1] << 63 : words_[i - 1] >> 63;
    const uint64_t wide = words_[i] | words_[i] << 1 | words_[i] >> 1 | carried;
    result.words_[i] |= wide;
    if (i >= 2) result.words_[i - 2] |= wide;
    if (i + 2 < words_.size()) result.words_[i + 2] |= wide;
  }
  return result;
}

Mask Mask::operator~() const {
  Mask result = *this;
  for (uint64_t& word : result.words_) word = ~word;
  return result;
}

Mask& Mask::operator|=(const Mask& other) {
  for (size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
  return *this;
}

Mask& Mask::operator&=(const Mask& other) {
  for (size_t i = 0; i < words_.size(); ++i) words_[i] &= other.words_[i];
  return *this;
}

Mask fill_mask(const Path& path, FillRule rule) {
  std::vector<Crossing> crossings;
  for (const Polyline& line : path) {
    for (size_t i = 0; i < line.nodes.size(); ++i) {
      add_crossings(crossings, line.nodes[i].at, line.nodes[(i + 1) % line.nodes.size()].at);
    }
  }
  Mask mask;
  add_spans(mask, crossings, rule);
  return mask;
}

Mask stroke_mask(const Path& path, const Nib& nib) {
  Mask mask;
  for (const Polyline& line : path) add_stroke(mask, line, nib);
  return mask;
}

Path outlines(const Mask& mask) {
  Mask tops_left;
  mask.for_each([&](Pixel pixel) {
    if (!mask.has(pixel % kScreenSize, pixel / kScreenSize - 1)) tops_left.add(pixel);
  });
  Path path;
  Mask(tops_left).for_each([&](Pixel pixel) {
    if (!tops_left.has(pixel)) return;
    path.push_back(follow_edge(mask, tops_left, pixel % kScreenSize, pixel / kScreenSize));
  });
  return path;
}

}  // namespace tcart::pack
