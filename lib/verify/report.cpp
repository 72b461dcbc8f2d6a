#include "verify/report.h"

#include <fmt/core.h>

#include <algorithm>

#include "golden/recording.h"
#include "image/png.h"
#include "io/parallel.h"

namespace tcart::verify {
namespace {

using runtime::Ticks;

constexpr const char* kIndex = "index.html";

// These keep a report small, and quick to write, when a whole archive fails.
constexpr size_t kMostDetailed = 100;
constexpr size_t kMostProblemBytes = 2000;
constexpr int kMaxViewedFrames = 240;
constexpr int kSheetColumns = 8;

// What is shown when the golden file cannot give the expected picture.
image::Picture between_hatching(const Frame& actual) {
  image::Picture picture(image::kSideBySide);
  for (int y = 0; y < image::kSideBySide.height; ++y) {
    for (int x = y % 8; x < image::kSideBySide.width; x += 8) picture.row(y)[x] = 5;
  }
  image::paste(picture, actual, kScreenSize, 0);
  return picture;
}

int focus_of(const archive::Mismatch& mismatch) {
  return (mismatch.pixels ? mismatch.shown : mismatch.first).frame();
}

// One tick for each frame around the mismatch: a wrong one, where the frame has one.
std::set<Ticks> ticks_to_view(const archive::Mismatch& mismatch, const golden::Track& expected,
                              const golden::Track& actual) {
  const int step = runtime::kTicksPerSecond / mismatch.first.fps;
  const int first = std::clamp(focus_of(mismatch) - kMaxViewedFrames / 4, 0,
                               std::max(0, mismatch.frames - kMaxViewedFrames));
  const auto is_wrong = [&](Ticks at) { return expected.at(at) != actual.at(at); };
  std::set<Ticks> ticks;
  for (int frame = first; frame < std::min(mismatch.frames, first + kMaxViewedFrames); ++frame) {
    const Ticks early = frame * step;
    const Ticks late = std::min(early + step, mismatch.length) - 1;
    ticks.insert(is_wrong(late) && !is_wrong(early) ? late : early);
  }
  return ticks;
}

// Returns the sheet, and counts the wrong pixels of each frame.
image::Picture make_sheet(const golden::Pictures& expected, const golden::Pictures& actual,
                          const golden::Track& digests, pages::Reel& reel) {
  const int rows = (static_cast<int>(actual.size()) + kSheetColumns - 1) / kSheetColumns;
  image::Picture sheet({kSheetColumns * image::kSideBySide.width, rows * kScreenSize});
  int cell = 0;
  for (const auto& [tick, drawn] : actual) {
    const Frame* wanted = expected.contains(tick) ? &expected.at(tick) : nullptr;
    if (golden::digest_of(drawn) == digests[tick]) wanted = &drawn;
    image::paste(sheet, wanted ? image::side_by_side(*wanted, drawn) : between_hatching(drawn),
                 cell % kSheetColumns * image::kSideBySide.width,
                 cell / kSheetColumns * kScreenSize);
    reel.wrong_pixels.emplace_back();
    if (wanted) reel.wrong_pixels.back() = image::compare_pixels(*wanted, drawn).count;
    ++cell;
  }
  return sheet;
}

pages::Reel make_reel(io::OutputFolder& files, const std::string& key, golden::Golden expected,
                      const Cart& cart, const runtime::Settings& settings,
                      const archive::Mismatch& mismatch) {
  golden::extend(expected, settings, mismatch.length);
  const runtime::Program program(cart.code, cart.rom);
  const std::set<Ticks> ticks =
      ticks_to_view(mismatch, expected.tracks.pictures,
                    golden::tracks_of(golden::record(program, settings, mismatch.length)).pictures);
  pages::Reel reel{.sheet = fmt::format("frames/{:016x}.png", golden::hash(key)),
                   .columns = kSheetColumns,
                   .first_frame = trace::Moment{*ticks.begin(), mismatch.first.fps}.frame(),
                   .shown_frame = focus_of(mismatch),
                   .fps = mismatch.first.fps};
  const image::Picture sheet =
      make_sheet(golden::expected_pictures(expected, settings, ticks),
                 trace::pictures_at(program, settings, ticks), expected.tracks.pictures, reel);
  files.add(reel.sheet, image::encode_png(sheet));
  return reel;
}

std::string details_of(io::OutputFolder& files, const Verifier& verifier, const Task& task,
                       const std::optional<archive::Mismatch>& mismatch) {
  std::optional<golden::Golden> expected;
  Cart cart;
  try {
    expected = verifier.golden_of(task);
    if (!expected) return {};
    cart = task.cart.load();
  } catch (const std::runtime_error&) {
    return {};  // The failure's own text says why.
  }
  const pages::Edit edit{to_utf8(expected->code), to_utf8(cart.code),
                         expected->packed_rom != golden::pack(cart.rom)};
  if (!mismatch) return pages::failure_details({}, edit);
  const runtime::Settings settings = task.cart.rules(verifier.overrides).settings;
  return pages::failure_details(
      make_reel(files, task.key, std::move(*expected), cart, settings, *mismatch), edit);
}

std::string clipped(const std::string& text) {
  if (text.size() <= kMostProblemBytes) return text;
  size_t end = kMostProblemBytes;
  while (end > 0 && (static_cast<uint8_t>(text[end]) & 0xc0) == 0x80) --end;
  return text.substr(0, end) + "...";
}

}  // namespace

std::filesystem::path HtmlReport::index() const { return files_.path() / kIndex; }

void HtmlReport::write(const pages::Report& report) {
  files_.add(kIndex, pages::report_page(report));
  files_.commit();
}

void HtmlReport::write_error(const std::string& message) { write({.summary = message}); }

void HtmlReport::add(const Task& task, const archive::Result& result) {
  tally_.add(result.status);
  if (result.status == archive::Status::Passed) return;
  if (result.status != archive::Status::Failed) {
    return report_.others.push_back({result.cart, name_of(result.status), result.reason});
  }
  if (is_of_cart(result.problems.front().fault)) {
    std::vector<Case>& cases = result.mismatch ? with_pictures_ : with_edits_;
    if (cases.size() < kMostDetailed) {
      cases.push_back({&task, report_.failures.size(), result.mismatch});
    } else {
      report_.failures_note = fmt::format(
          "Only the first {} failures have pictures and changes. Verify a cart alone to see its "
          "own.",
          kMostDetailed);
    }
  }
  report_.failures.push_back({result.cart, clipped(result.problems_text())});
}

void HtmlReport::finish(const Verifier& verifier, const std::vector<std::string>& orphans,
                        int jobs) {
  for (const std::vector<Case>* cases : {&with_pictures_, &with_edits_}) {
    io::parallel_for(cases->size(), jobs, [&](size_t i) {
      const Case& failed = (*cases)[i];
      report_.failures[failed.failure].details =
          details_of(files_, verifier, *failed.task, failed.mismatch);
    });
  }
  for (const std::string& file : orphans) report_.others.push_back({file, "has no cart"});
  report_.summary = tally_.text();
  report_.passed = report_.failures.empty();
  write(report_);
}

}  // namespace tcart::verify
