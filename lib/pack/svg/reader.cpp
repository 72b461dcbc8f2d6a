#include "pack/svg/reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/diagnostic.h"
#include "pack/svg/document.h"
#include "pack/svg/placement.h"
#include "pack/svg/scanner.h"
#include "pack/svg/shapes.h"
#include "pack/svg/style.h"

namespace tcart::pack::svg {
namespace {

constexpr Vec kScreenExtent = {kScreenSize, kScreenSize};
constexpr double kFarthest = 1e9;  // In pixels. Arithmetic on anything nearer stays precise enough.

// Elements that draw nothing where they stand.
constexpr std::string_view kSilentTags =
    " defs style title desc metadata symbol clipPath mask marker pattern filter linearGradient"
    " radialGradient meshgradient hatch solidColor font font-face color-profile view cursor ";

// A prefix marks an editor's own data.
bool is_silent(std::string_view tag) {
  return tag.find(':') != tag.npos || kSilentTags.find(fmt::format(" {} ", tag)) != tag.npos;
}

// Illustrator puts its private data behind a required extension. The reader's language is English,
// so that a drawing packs the same everywhere.
bool meets_conditions(pugi::xml_node element) {
  if (!element.attribute("requiredExtensions").empty()) return false;
  const pugi::xml_attribute languages = element.attribute("systemLanguage");
  std::string list = lower_case(fmt::format(",{},", languages.value()));
  std::erase(list, ' ');
  return languages.empty() || list.find(",en,") != list.npos || list.find(",en-") != list.npos;
}

Nib nib_on_screen(Nib nib, const Transform& map) {
  constexpr double kMostDistortion = 1e6;
  const double scale = map.mean_scale();
  nib.width = std::min(kFarthest, nib.width * scale);
  if (scale > 0 && map.greatest_scale() < kMostDistortion * scale) {
    nib.distortion = {map.a / scale, map.b / scale, map.c / scale, map.d / scale, 0, 0};
  }
  return nib;
}

bool is_within_reach(const Path& path) {
  return std::all_of(path.begin(), path.end(), [](const Polyline& line) {
    return std::all_of(line.nodes.begin(), line.nodes.end(), [](const Node& node) {
      return std::abs(node.at.x) < kFarthest && std::abs(node.at.y) < kFarthest;
    });
  });
}

// Where the figures show, leaving out dark paint if `by_lightness`.
Mask stencil_of(const std::vector<Figure>& figures, bool by_lightness) {
  Mask stencil;
  const auto cover = [&](const Mask& area, Rgb colour) {
    const bool dark = by_lightness && colour.red + colour.green + colour.blue < 0x100;
    stencil = dark ? stencil & ~area : stencil | area;
  };
  for (const Figure& figure : figures) {
    if (figure.fill) cover(figure.filled_pixels(), *figure.fill);
    if (figure.stroke) cover(figure.stroked_pixels(), *figure.stroke);
  }
  return stencil;
}

// What an element takes from those around it.
struct Context {
  Transform to_screen;
  Vec viewport;
  Style style = {};
  std::shared_ptr<const Mask> clip = {};
  bool in_clip_path = false;  // There, only the shapes count, and not their paint.

  Lengths lengths(const Properties& own) const { return {own, viewport, style.font_size}; }

  void narrow(const Mask& mask) {
    if (mask == ~Mask{}) return;
    clip = std::make_shared<const Mask>(clip ? mask & *clip : mask);
  }
};

class Reader {
 public:
  explicit Reader(std::string_view text) : document_(text) {}

  Artwork read(Fit fit) {
    const pugi::xml_node root = document_.root();
    const Properties own = document_.properties_of(root);
    const Box page = page_of(own);
    const bool stretched = fit == Fit::Stretch;
    if (stretched && std::abs(page.size.x / page.size.y - 1) > 0.01) {
      document_.warn(root, fmt::format("the {:g}x{:g} page is stretched to the square screen; "
                                       "--keep-aspect leaves margins instead",
                                       page.size.x, page.size.y));
    }
    Context context = {place(page, {{}, kScreenExtent}, stretched ? "none" : ""), page.size};
    clip_to(context, page);
    if (const Vec size = Lengths{own, {}}.pair("width", "height"); size.x > 0 && size.y > 0) {
      pixel_size_ = kScreenSize / std::max(size.x, size.y);
    }
    visit(root, context);

    const auto form = std::find(kFormNames.begin(), kFormNames.end(), own[kFormAttribute]);
    if (form != kFormNames.end()) artwork_.unpacked_from = Form(form - kFormNames.begin());
    artwork_.warnings = document_.warnings();
    return std::move(artwork_);
  }

 private:
  Box page_of(const Properties& own) {
    if (const std::optional<Box> view = view_box_of(own)) return *view;
    const Vec size = Lengths{own, {}}.pair("width", "height");
    if (size.x > 0 && size.y > 0) return {{}, size};
    document_.warn(document_.root(), "with no viewBox or size, one unit is taken as one pixel");
    return {{}, kScreenExtent};
  }

  void clip_to(Context& context, const Box& box) {
    PathBuilder builder(context.to_screen, node_count_);
    builder.rectangle(box.origin, box.size);
    const Path path = builder.take();
    if (is_within_reach(path)) context.narrow(fill_mask(path, FillRule::NonZero));
  }

  // `use` holds the properties of the <use> that refers directly to the element, if any.
  void visit(pugi::xml_node element, const Context& outer, const Properties* use = nullptr) {
    const std::string_view tag = tag_of(element);
    const bool used_symbol = use != nullptr && tag == "symbol";
    if (!used_symbol && is_silent(tag)) return;
    if (!meets_conditions(element) || !enter(element)) return;
    const Properties own = document_.properties_of(element);
    if (lower_case(own["display"]) != "none") {
      draw(element, own, context_within(element, own, outer), use);
    }
    ancestry_.pop_back();
  }

  bool enter(pugi::xml_node element) {
    if (++element_count_ > kMaxElements) {
      throw InputError(fmt::format("the drawing has more than {} elements", kMaxElements));
    }
    if (ancestry_.size() > kMaxDepth) {
      throw InputError(fmt::format("references are nested more than {} deep", kMaxDepth));
    }
    if (std::find(ancestry_.begin(), ancestry_.end(), element) != ancestry_.end()) {
      document_.warn(element, "it refers to itself, and is drawn only once");
      return false;
    }
    ancestry_.push_back(element);
    return true;
  }

  void transform(Context& context, pugi::xml_node element, const Properties& own) {
    const std::optional<Transform> step = parse_transform(own["transform"]);
    if (!step) return document_.warn(element, "its transform cannot be read, and is left out");
    const Vec pivot = pivot_of(own, context.viewport);
    context.to_screen =
        context.to_screen * Transform::shift(pivot) * *step * Transform::shift(pivot * -1);
  }

  Context context_within(pugi::xml_node element, const Properties& own, Context context) {
    context.style = inherit(context.style, own, Lengths{own, context.viewport}.diagonal());
    transform(context, element, own);
    if (tag_of(element) == "use") {
      context.to_screen = context.to_screen * Transform::shift(context.lengths(own).pair("x", "y"));
    }
    if (tag_of(element) != "text") name_what_is_not_understood(element, own);
    if (is_set(own["clip-path"])) apply_stencil(context, element, own["clip-path"]);
    if (is_set(own["mask"])) apply_stencil(context, element, own["mask"]);
    if (is_set(own["filter"]))
      document_.warn(element, "its filter cannot be drawn, and is left out");
    if (const std::string_view mode = own["mix-blend-mode"]; !mode.empty() && mode != "normal") {
      document_.warn(element, "its blend mode cannot be drawn, and is left out");
    }
    return context;
  }

  void name_what_is_not_understood(pugi::xml_node element, const Properties& own) {
    for (const auto& [name, value] : own.not_understood()) {
      const bool greyed = own[name] == value;
      document_.warn(element, fmt::format("'{}: {:.40}' is not understood, and is {}", name, value,
                                          greyed ? "drawn in grey" : "left out"));
    }
  }

  // A <clipPath> or <mask> inherits from where it stands, and not from what it is applied to.
  Style style_around(pugi::xml_node element, Vec viewport) const {
    const pugi::xml_node parent = element.parent();
    if (parent.type() != pugi::node_element) return {};
    const Properties own = document_.properties_of(parent);
    Style style = inherit(style_around(parent, viewport), own, Lengths{own, viewport}.diagonal());
    style.opacity = 1;
    return style;
  }

  // Draws a <clipPath> or <mask>, and takes its figures back to clip with.
  void apply_stencil(Context& context, pugi::xml_node element, std::string_view reference) {
    const pugi::xml_node source = document_.find(reference);
    const Properties own = document_.properties_of(source);
    const bool masks = tag_of(source) == "mask";
    if ((!masks && tag_of(source) != "clipPath") ||
        own[masks ? "maskContentUnits" : "clipPathUnits"] == "objectBoundingBox") {
      return document_.warn(element,
                            "its kind of clip-path or mask cannot be drawn, and is left out");
    }
    if (masks) document_.warn(element, "its mask is drawn with hard edges");
    if (!enter(source)) return;
    std::vector<Figure> drawn = std::exchange(artwork_.figures, {});
    const auto [known, is_new] = stencil_styles_.try_emplace(source);
    if (is_new) known->second = style_around(source, context.viewport);
    Context inner = context_within(
        source, own, {context.to_screen, context.viewport, known->second, {}, !masks});
    if (masks && own["maskUnits"] == "userSpaceOnUse") {
      const Lengths lengths = inner.lengths(own);
      clip_to(inner, {lengths.pair("x", "y", inner.viewport * -0.1),
                      lengths.pair("width", "height", inner.viewport * 1.2)});
    }
    visit_children(source, inner);
    context.narrow(stencil_of(artwork_.figures, own["mask-type"] != "alpha"));
    artwork_.figures = std::move(drawn);
    ancestry_.pop_back();
  }

  void draw(pugi::xml_node element, const Properties& own, Context context, const Properties* use) {
    const std::string_view tag = tag_of(element);
    if (context.style.opacity == 0) return;
    if (is_shape(tag)) {
      if (context.style.visible) add_figure(element, own, context);
      visit_children(element, context);
    } else if (tag == "g" || tag == "a" || element == document_.root()) {
      visit_children(element, context);
    } else if (tag == "svg" || tag == "symbol") {
      if (open_viewport(context, own, use)) visit_children(element, context);
    } else if (tag == "use") {
      const pugi::xml_node source = document_.linked_from(element);
      if (source.empty()) return document_.warn(element, "what it refers to is not in this file");
      visit(source, context, &own);
    } else if (tag == "switch") {
      const pugi::xml_node chosen = element.find_child([](pugi::xml_node child) {
        return child.type() == pugi::node_element && !is_silent(tag_of(child)) &&
               meets_conditions(child);
      });
      if (!chosen.empty()) visit(chosen, context);
    } else if (context.style.visible) {
      document_.warn(element, refusal(tag));
    }
  }

  static const char* refusal(std::string_view tag) {
    if (tag == "text" || tag == "flowRoot") return "text cannot be drawn; convert it to paths";
    if (tag == "image") return "an image cannot be drawn; trace it, or pack it as a PNG";
    if (tag.starts_with("animate") || tag == "set") return "animation cannot be drawn";
    return "this element cannot be drawn";
  }

  void visit_children(pugi::xml_node element, const Context& context) {
    for (const pugi::xml_node child : element.children()) {
      if (child.type() == pugi::node_element) visit(child, context);
    }
  }

  bool open_viewport(Context& context, const Properties& own, const Properties* use) {
    const Lengths lengths = context.lengths(own);
    Box port = {lengths.pair("x", "y"), lengths.pair("width", "height", context.viewport)};
    if (use != nullptr) port.size = context.lengths(*use).pair("width", "height", port.size);
    if (port.size.x <= 0 || port.size.y <= 0) return false;
    if (own["overflow"] != "visible" && own["overflow"] != "auto") clip_to(context, port);
    const Box view = view_box_of(own).value_or(Box{{}, port.size});
    context.to_screen = context.to_screen * place(view, port, own["preserveAspectRatio"]);
    context.viewport = view.size;
    return true;
  }

  void add_figure(pugi::xml_node element, const Properties& own, const Context& context) {
    PathBuilder builder(context.to_screen, node_count_);
    if (!draw_shape(builder, tag_of(element), context.lengths(own))) {
      document_.warn(element, "its points have a fault, and are drawn only up to it");
    }
    const Style& style = context.style;
    Figure figure = {.path = builder.take(), .rule = style.fill_rule, .clip = context.clip};
    if (figure.path.empty()) return;
    if (!is_within_reach(figure.path)) return document_.warn(element, "it is too large to draw");
    if (context.in_clip_path) {
      figure.fill = Rgb{0xff, 0xff, 0xff};
      figure.rule = style.clip_rule;
      return artwork_.figures.push_back(std::move(figure));
    }

    const auto paint = [&](std::string_view value, double opacity) {
      const Paint resolved = resolve_paint(document_, style, value, opacity);
      if (!resolved.shortfall.empty()) document_.warn(element, std::string(resolved.shortfall));
      return resolved.colour;
    };
    if (tag_of(element) != "line") figure.fill = paint(style.fill, style.fill_opacity);
    if (style.nib.width > 0) figure.stroke = paint(style.stroke, style.stroke_opacity);
    const bool scales = own["vector-effect"] != "non-scaling-stroke";
    figure.nib = nib_on_screen(
        style.nib, scales ? context.to_screen : Transform::scale({pixel_size_, pixel_size_}));
    if (figure.stroke && style.dashed) document_.warn(element, "dashes are drawn as a solid line");
    if (style.has_markers)
      document_.warn(element, "markers cannot be drawn; convert them to paths");

    if (style.stroke_first && figure.stroke && figure.fill) {
      artwork_.figures.push_back(figure);
      figure.stroke.reset();
    }
    if (figure.fill || figure.stroke) artwork_.figures.push_back(std::move(figure));
  }

  Document document_;
  Artwork artwork_;
  std::vector<pugi::xml_node> ancestry_;
  double pixel_size_ = 1;  // Of the pixels of the drawing's own size, on the screen.
  std::map<pugi::xml_node, Style> stencil_styles_;
  int element_count_ = 0;
  size_t node_count_ = 0;
};

}  // namespace

Artwork read(std::string_view text, Fit fit) {
  if (text.size() > kMaxFileBytes) {
    throw InputError(fmt::format("an SVG file may have at most {} MB", kMaxFileBytes >> 20));
  }
  return Reader(text).read(fit);
}

}  // namespace tcart::pack::svg
