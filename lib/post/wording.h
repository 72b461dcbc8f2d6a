#pragma once

#include <string>
#include <string_view>

#include "loop/retime.h"

// Loops and fixes in words.
namespace tcart::post {

// Rounded for showing, but so that ticks_in() gives the same tick back.
double seconds_in(loop::Ticks ticks);

// "120 frames at 30 fps (4 s), from 2 s"
std::string stretch_text(const loop::Loop& chosen);
// "0.3 of an ordinary step"
std::string seam_text(const loop::Loop& chosen);
// One line on how the loop was made.
std::string method_text(const loop::Loop& chosen);

// "3% faster"
std::string speed_text(double ratio);

// The code around a change, as UTF-8.
struct Quotation {
  std::string before, after;
};

Quotation quote(std::string_view code, const loop::PaceChange& change);

}  // namespace tcart::post
