#include "pack/vectorise.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/diagnostic.h"
#include "pack/clip.h"
#include "pack/colour.h"
#include "pack/fit.h"
#include "pack/raster.h"

namespace tcart::pack {
namespace {

constexpr double kWidestLine = 1.5;  // Wider strokes become fills.
// Of ink, in pixels: sixty times what would cover the screen.
constexpr double kMaxLength = 1'000'000;

using Ring = std::vector<Point>;

// A page colour, such as Figma adds to every frame.
bool is_backdrop(const Figure& figure) {
  return figure.fill && figure.path[0].nodes.size() <= 6 && figure.filled_pixels() == ~Mask{};
}

// Parity cancels a bridge that is crossed once in each direction.
void bridge(Ring& outer, const Ring& inner) {
  const Point start = outer.front();
  if (outer.back() != start) outer.push_back(start);
  outer.insert(outer.end(), inner.begin(), inner.end());
  outer.push_back(inner.front());
}

// Rings that overlap, as a hole does its surround, must share an island.
Drawing polygons_of(const std::vector<Ring>& rings, uint8_t colour) {
  Drawing islands;
  std::vector<Mask> reaches;
  Mask reached;
  for (const Ring& ring : rings) {
    Island joined = {ring, Kind::Polygon, colour};
    Mask reach = polygon_mask(ring);
    if (reach.empty()) continue;
    for (size_t i = (reach & reached).empty() ? 0 : islands.size(); i-- > 0;) {
      if ((reach & reaches[i]).empty()) continue;
      bridge(islands[i].points, joined.points);
      joined = std::move(islands[i]);
      reach |= reaches[i];
      islands.erase(islands.begin() + ptrdiff_t(i));
      reaches.erase(reaches.begin() + ptrdiff_t(i));
    }
    reached |= reach;
    islands.push_back(std::move(joined));
    reaches.push_back(reach);
  }
  return islands;
}

bool within_a_pixel(const Drawing& polygons, const Mask& wanted) {
  Mask drawn;
  for (const Island& island : polygons) drawn |= polygon_mask(island.points);
  return drawn.grown().covers(wanted) && wanted.grown().covers(drawn);
}

class Vectoriser {
 public:
  explicit Vectoriser(const Artwork& artwork)
      : unpacked_(artwork.unpacked_from.has_value()),
        // Versawriter-8 strings may run off the screen, and clipping such a line would move it.
        grid_(unpacked_ ? Grid{kPixelCentres.offset, kMaxCoordinate} : kPixelCentres) {}

  Drawing drawing;

  void add_lines(const Figure& figure, uint8_t colour, bool close) {
    for (Polyline line : figure.path) {
      if (close && !line.closed) {
        line.nodes.back().corner = true;
        line.nodes.push_back(line.nodes.front());
      }
      for (const Polyline& visible : clip_line(line, grid_.most + 1)) {
        count_length(visible);
        for (const Polyline& piece :
             figure.clip ? clip_line(visible, *figure.clip) : Path{visible}) {
          std::vector<Point> points = fit(piece, grid_);
          if (points.size() == 1) points.push_back(points.front());
          drawing.push_back({std::move(points), Kind::Lines, colour});
        }
      }
    }
  }

  // The artist's own corners are fewer and truer than those of the mask's outline. They will not
  // do if something clips the figure, or it overlaps itself, or it is thinner than a pixel.
  void add_fill(const Figure& figure, uint8_t colour) {
    const Mask whole = fill_mask(figure.path, figure.rule);
    const Mask mask = figure.clipped(whole);
    if (whole.empty() && !figure.stroke && !unpacked_) return add_lines(figure, colour, true);
    if (mask == whole) {
      Path rings;
      for (const Polyline& ring : figure.path) rings.push_back(clip_ring(ring));
      const Drawing polygons = polygons_of(fit_rings(rings), colour);
      if (within_a_pixel(polygons, mask)) return append(polygons);
    }
    add_mask(mask, colour);
  }

  void add_mask(const Mask& mask, uint8_t colour) {
    Path edges = outlines(mask);
    Drawing polygons = polygons_of(fit_rings(edges), colour);
    if (!within_a_pixel(polygons, mask)) {
      for (Polyline& edge : edges) {
        for (Node& node : edge.nodes) node.corner = true;
      }
      polygons = polygons_of(fit_rings(edges), colour);
    }
    append(polygons);
  }

 private:
  void append(const Drawing& more) { drawing.insert(drawing.end(), more.begin(), more.end()); }

  std::vector<Ring> fit_rings(const Path& path) {
    std::vector<Ring> rings;
    for (const Polyline& line : path) {
      count_length(line);
      Ring ring = fit(line, kPixelCorners);
      if (ring.size() < 4) continue;
      ring.pop_back();
      rings.push_back(std::move(ring));
    }
    return rings;
  }

  void count_length(const Polyline& line) {
    for (size_t i = 1; i < line.nodes.size(); ++i) {
      length_ += length(line.nodes[i].at - line.nodes[i - 1].at);
    }
    if (length_ > kMaxLength) {
      throw InputError(
          fmt::format("the drawing's lines are over {:.0f} pixels long in all; "
                      "export it as a PNG, and pack that",
                      kMaxLength));
    }
  }

  bool unpacked_;
  Grid grid_;
  double length_ = 0;
};

bool black_shows_on_bare_page(const Drawing& drawing) {
  Raster raster;
  Mask coloured;
  int bare_black = 0;
  for (const Island& island : drawing) {
    const Mask mask = raster.mask(island);
    if (mask == ~Mask{}) return false;
    if (island.colour != kBlack) coloured |= mask;
    // A black outline around a coloured figure merely blends in.
    if (island.colour == kBlack) bare_black += (mask & ~coloured.grown().grown()).count();
  }
  return bare_black > 0;
}

}  // namespace

Drawing outline(const Artwork& artwork, std::vector<std::string>& warnings) {
  Vectoriser vectoriser(artwork);
  std::optional<Rgb> first_colour;
  bool fills = false;
  bool colours = false;
  for (const Figure& figure : artwork.figures) {
    const bool filled = figure.fill && !is_backdrop(figure);
    if (!figure.stroke && !filled) continue;
    vectoriser.add_lines(figure, kWhite, !figure.stroke);
    const std::optional<Rgb> colour = figure.stroke ? figure.stroke : figure.fill;
    if (!first_colour) first_colour = colour;
    colours |= colour != first_colour;
    fills |= filled;
  }
  if (fills) warnings.emplace_back("fills are drawn as outlines; --extended keeps them");
  if (colours) warnings.emplace_back("all colours are drawn as white; --extended keeps them");
  return std::move(vectoriser.drawing);
}

Drawing paint(const Artwork& artwork, std::optional<uint8_t> background,
              std::vector<std::string>& warnings) {
  const Palette palette = first_colours(kScreenColours);
  Vectoriser vectoriser(artwork);
  for (const Figure& figure : artwork.figures) {
    if (figure.fill) vectoriser.add_fill(figure, nearest(*figure.fill, palette));
    if (!figure.stroke) continue;
    const uint8_t colour = nearest(*figure.stroke, palette);
    const bool wide = figure.nib.widest() > kWidestLine;
    if (wide) vectoriser.add_mask(figure.stroked_pixels(), colour);
    // Where a flattened nib is thinner than a pixel, the fill has gaps.
    if (!wide || figure.nib.narrowest() < 1) vectoriser.add_lines(figure, colour, false);
  }
  Drawing drawing = std::move(vectoriser.drawing);
  if (!background && black_shows_on_bare_page(drawing)) {
    warnings.emplace_back("the page is made white so that black shows; --background changes it");
    background = kWhite;
  }
  if (background) {
    const Ring screen = {{0, 0}, {kScreenSize - 1, kScreenSize - 1}};
    drawing.insert(drawing.begin(), {screen, Kind::Rectangle, *background});
  }
  return drawing;
}

Frame rasterise(const Artwork& artwork) {
  const Palette palette = first_colours(kPalette.size());
  Frame frame;
  const auto cover = [&](const Mask& mask, Rgb colour) {
    const uint8_t index = nearest(colour, palette);
    mask.for_each([&](Pixel pixel) { frame.pixels[pixel] = index; });
  };
  for (const Figure& figure : artwork.figures) {
    if (figure.fill) cover(figure.filled_pixels(), *figure.fill);
    if (figure.stroke) cover(figure.stroked_pixels(), *figure.stroke);
  }
  return frame;
}

}  // namespace tcart::pack
