#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "os/subprocess.h"

namespace tcart::play {

// Plays samples through the ffplay on PATH, which it starts at the first sound. Without one it is
// silent. It never waits.
class Loudspeaker {
 public:
  void play(std::span<const int16_t> samples);

 private:
  void start();

  bool started_ = false;
  std::optional<os::Subprocess> ffplay_;
  std::string unsent_;
  size_t silent_samples_ = 0;
};

}  // namespace tcart::play
