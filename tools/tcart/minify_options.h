#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command.h"
#include "console.h"
#include "minify/minify.h"
#include "platforms/platform.h"

namespace tcart::cli {

// What `minify` and `post` both take.
struct MinifyOptions {
  std::string target = "x";
  std::optional<int> limit;
  int effort = minify::kDefaultEffort;
  bool proved = false;
  bool explain = false;
  std::optional<std::string> suffix;
  std::optional<double> allow_change;
  double speed_change = 100 * trace::kUsualSpeedChange;
  bool json = false;

  void add_to(std::vector<Option>& options, const std::vector<std::string>& targets);

  const platforms::PlatformFacts& platform() const;
  // Of the whole text. 0 is none.
  int text_limit() const { return limit.value_or(platform().text_limit); }
  // What follows the code. Throws InputError if it is several lines, or leaves no room.
  std::string comment() const;
  // With text_limit() as the limit. The search reports to `progress`, which must outlive it.
  minify::Options options(Progress& progress) const;
};

Option speed_change_option(double& percent);
Option limit_option(std::optional<int>& limit);

}  // namespace tcart::cli
