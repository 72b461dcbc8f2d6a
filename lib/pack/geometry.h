#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace tcart::pack {

// A place in the plane. On the screen, pixel (x, y) is the square from (x, y) to (x+1, y+1).
struct Vec {
  double x = 0;
  double y = 0;

  friend bool operator==(Vec, Vec) = default;
};

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
inline Vec operator*(Vec a, double k) { return {a.x * k, a.y * k}; }
inline double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
inline double cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
inline double length(Vec a) { return std::sqrt(dot(a, a)); }
inline Vec mix(Vec from, Vec to, double share) { return from + (to - from) * share; }
inline double radians(double degrees) { return degrees * std::numbers::pi / 180; }

inline double distance_to_segment(Vec at, Vec from, Vec to) {
  const double span = dot(to - from, to - from);
  const double share = span == 0 ? 0 : std::clamp(dot(at - from, to - from) / span, 0.0, 1.0);
  return length(at - mix(from, to, share));
}

// An affine map, with the coefficients named as in SVG.
struct Transform {
  double a = 1, b = 0, c = 0, d = 1, e = 0, f = 0;

  static Transform shift(Vec by) { return {1, 0, 0, 1, by.x, by.y}; }
  static Transform scale(Vec by) { return {by.x, 0, 0, by.y, 0, 0}; }
  static Transform turn(double angle) {
    return {std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle), 0, 0};
  }

  Vec operator()(Vec p) const { return {a * p.x + c * p.y + e, b * p.x + d * p.y + f}; }
  double mean_scale() const { return std::sqrt(std::abs(a * d - b * c)); }

  // The most that it lengthens anything.
  double greatest_scale() const {
    return (std::hypot(a + d, b - c) + std::hypot(a - d, b + c)) / 2;
  }

  // The product applies `inner` first.
  Transform operator*(const Transform& inner) const {
    const Vec origin = (*this)({inner.e, inner.f});
    return {a * inner.a + c * inner.b,
            b * inner.a + d * inner.b,
            a * inner.c + c * inner.d,
            b * inner.c + d * inner.d,
            origin.x,
            origin.y};
  }
};

struct Node {
  Vec at;
  bool corner = false;  // The artist put it there, so fitting keeps it.
};

// Straight steps through the nodes. A closed one ends with its first node again.
struct Polyline {
  std::vector<Node> nodes;
  bool closed = false;
};

using Path = std::vector<Polyline>;

}  // namespace tcart::pack
