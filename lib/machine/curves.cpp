#include "machine/curves.h"

#include "machine/strip.h"

namespace tcart::machine {
namespace {

struct Span {
  int left, right;

  Span within(Span limits) const {
    const int start = std::min(std::max(left, limits.left), limits.right);
    return {start, std::min(std::max(right, start), limits.right)};
  }
};

// Paints the shape's rows, a mirrored pair at a time. `select(strip, row, straight)` chooses the
// pixels for a row of the arc, or for the straight part between the corners, and returns how many
// they are. The result is their sum.
template <class Select>
int paint_by_rows(const Brush& brush, const Rounded& shape, Select select) {
  const Box seen = shape.box & brush.clip();
  if (seen.empty()) return 0;
  return with_strip(brush, seen, [shape, seen, select](auto& strip) {
    int pixels = 0;
    const auto paint = [&](int y, int selected) {
      if (unsigned(y - seen.top) >= unsigned(seen.height())) return;
      strip.paint(y);
      pixels += selected;
    };
    int row = shape.first_row(seen);
    if (row == 0) {
      ++row;
      const int top = std::max(shape.top() + 1, seen.top);
      const int bottom = std::min(shape.bottom(), seen.bottom);
      if (top < bottom) {
        pixels += select(strip, 0, true) * (bottom - top);
        strip.paint_rows(top, bottom);
      }
      const int selected = select(strip, 0, false);
      if (shape.top() <= shape.bottom()) paint(shape.top(), selected);
      if (shape.top() < shape.bottom()) paint(shape.bottom(), selected);
    }
    for (const int last = shape.last_row(seen); row <= last; ++row) {
      const int selected = select(strip, row, false);
      paint(shape.top() - row, selected);
      paint(shape.bottom() + row, selected);
    }
    return pixels;
  });
}

// How many pixels of the shape are in `seen`.
int area_within(const Rounded& shape, const Arc& arc, const Box& seen) {
  const int left = shape.left(), right = shape.right() + 1;
  const auto width = [&](int reach) {
    return std::max(std::min(right + reach, seen.right) - std::max(left - reach, seen.left), 0);
  };
  const auto sum = [&, rows = arc.rows()](int first, int last) {
    int pixels = 0;
    for (int row = std::max(first, 1); row <= last; ++row) pixels += width(rows[row].outer);
    return pixels;
  };
  const int level = std::min(shape.bottom() + 1, seen.bottom) - std::max(shape.top(), seen.top);
  return sum(shape.top() - (seen.bottom - 1), shape.top() - seen.top) +
         sum(seen.top - shape.bottom(), seen.bottom - 1 - shape.bottom()) +
         (level > 0 ? level * width(arc.rows()[0].outer) : 0);
}

template <bool kInverted>
int fill(const Brush& brush, const Rounded& shape, const Arc& arc) {
  const Box seen = shape.box & brush.clip();
  const Span limits{seen.left, seen.right};
  const Span core{shape.left(), shape.right() + 1};
  return paint_by_rows(brush, shape, [limits, core, rows = arc.rows()](auto& strip, int row, bool) {
    const int reach = rows[row].outer;
    const Span span = Span{core.left - reach, core.right + reach}.within(limits);
    strip.select(span.left, span.right);
    if (!kInverted) return span.right - span.left;
    strip.toggle(limits.left, limits.right);
    return limits.right - limits.left - (span.right - span.left);
  });
}

}  // namespace

int fill_inside(const Brush& brush, const Rounded& shape, const Arc& arc) {
  if (brush.paints()) return fill<false>(brush, shape, arc);
  const Box seen = shape.box & brush.clip();
  return seen.empty() ? 0 : area_within(shape, arc, seen);
}

int fill_corners(const Brush& brush, const Rounded& shape, const Arc& arc) {
  return fill<true>(brush, shape, arc);
}

void trace(const Brush& brush, const Rounded& shape, const Arc& arc) {
  if (!brush.paints()) return;
  const Box seen = shape.box & brush.clip();
  const Span limits{seen.left, seen.right};
  const Span core{shape.left(), shape.right() + 1};
  const int cap = shape.y_radius;
  paint_by_rows(brush, shape, [=, rows = arc.rows()](auto& strip, int row, bool straight) {
    const ArcRow run = rows[row];
    const Span span = Span{core.left - run.outer, core.right + run.outer}.within(limits);
    strip.select(span.left, span.right);
    if (row == cap) return 0;
    const int reach = (straight ? run.outer : run.inner) - 1;
    const Span hole = Span{core.left - reach, core.right + reach}.within(limits);
    strip.toggle(hole.left, hole.right);
    return 0;
  });
}

}  // namespace tcart::machine
