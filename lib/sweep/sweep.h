#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "loop/clip.h"

// Runs a cart several times with some expressions changed. All code here is P8SCII.
namespace tcart::sweep {

inline constexpr int kMostValues = 100;
// Values times frames. All are held in memory.
inline constexpr int kMostPictures = 8192;

// Where the expression is used, however it is spelled there: ".1" finds "0.10". For a variable that
// is set only once, it is the place of that value. Throws InputError if it is not an expression.
std::vector<Span> find_expression(std::string_view code, std::string_view expression);

// Splits "1,2,mid(a,b,c)" into its expressions. Throws InputError.
std::vector<std::string> listed_values(std::string_view list);
// "FROM:TO" in nine values, or in steps of one if those are few, or "FROM:TO:STEP".
// Throws InputError.
std::vector<std::string> range_values(std::string_view range);

struct Variation {
  std::vector<Span> places;  // In order.
  std::vector<std::string> values;
};

// Each way to take a value from every variation. The last variation changes fastest, so it runs
// along the rows of a grid. Throws InputError if there are too many.
std::vector<std::vector<std::string>> combinations(const std::vector<Variation>& variations);

// "1, 2"
std::string label_of(const std::vector<std::string>& combination);

// The clip's pictures for each combination. If a version fails, throws CartError with a span in
// `code` and the value named. `on_done` is called from any thread.
std::vector<std::vector<Frame>> play_each(std::string_view code, const Rom& rom,
                                          const runtime::Settings& settings,
                                          const std::vector<Variation>& variations,
                                          const loop::Clip& clip,
                                          const std::function<void()>& on_done = {});

}  // namespace tcart::sweep
