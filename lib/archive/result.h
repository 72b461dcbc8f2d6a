#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "archive/fit.h"
#include "cart/cart.h"
#include "image/difference.h"
#include "trace/trace.h"

// What became of one cart.
namespace tcart::archive {

using image::PixelDifference;
using trace::Moment;

enum class Status { Failed, Passed, Recorded, Updated, ExpectedFailure, Skipped };
inline constexpr std::array kStatuses = {Status::Failed,  Status::Passed,          Status::Recorded,
                                         Status::Updated, Status::ExpectedFailure, Status::Skipped};

enum class Fault {
  Unreadable,
  Syntax,
  Crash,
  Blank,
  Length,
  Loop,
  Frames,
  Sound,
  Output,
  SavedData,
  // The rest are not faults of the cart itself.
  Settings,
  MissingGolden,
  BadGolden,
  Moved,
  Unreached,
  Unwritable,
  UnexpectedPass,
  UnexpectedFault,
};

constexpr bool is_of_cart(Fault fault) { return fault < Fault::Settings; }

// The words that JSON and JUnit use.
std::string_view name_of(Status status);
std::string_view name_of(Fault fault);

struct Problem {
  Fault fault;
  std::string message;      // One line.
  std::string detail = {};  // Any further lines.
  std::optional<Location> location = {};
};

struct Mismatch {
  Moment first;
  int wrong_frames = 0;
  int frames = 0;
  runtime::Ticks length = 0;  // Of the comparison.
  // The first wrong picture that the golden file can show: `first`, unless tcart has changed.
  Moment shown = {};
  std::optional<PixelDifference> pixels = {};
};

struct Result {
  std::string cart;
  Status status = Status::Passed;
  std::string reason = {};  // Such as why it is skipped, or expected to fail.
  std::vector<Problem> problems = {};
  std::optional<Fit> fit = {};
  std::optional<Mismatch> mismatch = {};

  std::string problems_text() const;
};

class Tally {
 public:
  void add(Status status) { ++counts_.at(static_cast<size_t>(status)); }
  size_t count(Status status) const { return counts_.at(static_cast<size_t>(status)); }
  size_t total() const;
  std::string text() const;  // "12 carts: 1 failed, 11 passed"

 private:
  std::array<size_t, kStatuses.size()> counts_{};
};

// The cart's code is at fault. `when` ends the message.
Problem code_problem(Fault fault, const Cart& cart, const Diagnostic& diagnostic,
                     std::string_view when = {});

}  // namespace tcart::archive
