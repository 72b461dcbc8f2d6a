#pragma once

#include "image/difference.h"
#include "json.h"
#include "trace/trace.h"

namespace tcart::cli {

inline Json to_json(trace::Moment moment) {
  return {{"frame", moment.frame()}, {"tick", moment.tick}};
}

inline Json to_json(const image::PixelDifference& pixels) {
  const image::Rect& area = pixels.area;
  return {
      {"count", pixels.count},
      {"area",
       {{"x", area.x}, {"y", area.y}, {"width", area.size.width}, {"height", area.size.height}}},
      {"first",
       {{"x", pixels.x},
        {"y", pixels.y},
        {"expected", pixels.expected},
        {"actual", pixels.actual}}}};
}

}  // namespace tcart::cli
