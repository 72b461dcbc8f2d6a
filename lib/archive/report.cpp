#include "archive/report.h"

#include <fmt/core.h>

#include <algorithm>

#include "archive/recording.h"
#include "base/spelling.h"
#include "image/png.h"
#include "io/parallel.h"
#include "pages/page.h"

namespace tcart::archive {
namespace {

// These keep a report quick to write and to upload when a whole archive fails.
constexpr size_t kMaxViewers = 100;
constexpr int kMaxViewedFrames = 240;
constexpr int kSheetColumns = 8;

constexpr std::string_view kReportStyle = R"css(
section { margin-top: 16px; }
.panes { display: grid; grid-template-columns: repeat(3, 1fr); gap: 12px; margin: 12px 0; }
.scrubber { flex: 1; min-width: 160px; }
.scrubber input, .marks { display: block; width: 100%; margin: 0; }
.marks { height: 6px; padding: 0 8px; image-rendering: pixelated; }
.viewer output { display: block; margin-top: 8px; font-variant-numeric: tabular-nums; }
)css";

// Differences are drawn beforehand: a page opened from disk may not read the pixels of an image.
constexpr std::string_view kReportScript = R"js(
function start(viewer) {
  const [columns, first, fps] = ["columns", "first", "fps"].map(key => +viewer.dataset[key]);
  const counts = viewer.dataset.counts.split(" ");
  const [slider, play, status] = ["input", "button", "output"].map(s => viewer.querySelector(s));
  const sheet = new Image();
  const show = () => {
    const index = slider.value - first, count = counts[index];
    viewer.querySelectorAll(".panes canvas").forEach((canvas, pane) => {
      const x = (index % columns * 3 + pane) * 128, y = Math.floor(index / columns) * 128;
      canvas.getContext("2d").drawImage(sheet, x, y, 128, 128, 0, 0, 128, 128);
    });
    const state = {"0": "the same", "1": "1 pixel differs",
                   "?": "differs, but the golden file keeps no picture of it"}[count];
    status.textContent = `Frame ${slider.value}: ${state ?? count + " pixels differ"}`;
    status.className = count == "0" ? "good" : "bad";
  };
  const marks = viewer.querySelector(".marks").getContext("2d");
  counts.forEach((count, index) => {
    marks.fillStyle = count == "0" ? "#008751" : "#ff004d";
    marks.fillRect(index, 0, 1, 1);
  });
  const step = () => {
    slider.value = first + (slider.value - first + 1) % counts.length;
    show();
  };
  let timer = null;
  play.onclick = () => {
    timer = timer ? clearInterval(timer) : setInterval(step, 1000 / fps);
    play.textContent = timer ? "Pause" : "Play";
  };
  slider.oninput = sheet.onload = show;
  sheet.src = viewer.dataset.sheet;
}
const watcher = new IntersectionObserver(entries => {
  for (const {target} of entries.filter(entry => entry.isIntersecting)) {
    watcher.unobserve(target);
    start(target);
  }
}, {rootMargin: "1000px"});
document.querySelectorAll(".viewer").forEach(viewer => watcher.observe(viewer));
)js";

// What is shown when the golden file cannot give the expected picture.
image::Picture between_hatching(const Frame& actual) {
  image::Picture picture(image::kSideBySide);
  for (int y = 0; y < image::kSideBySide.height; ++y) {
    for (int x = y % 8; x < image::kSideBySide.width; x += 8) picture.row(y)[x] = 5;
  }
  image::paste(picture, actual, kScreenSize, 0);
  return picture;
}

// One tick for each frame around the mismatch: a wrong one, where the frame has one.
std::set<Ticks> ticks_to_view(const Mismatch& mismatch, const Golden& golden,
                              const Recording& recording) {
  const int step = runtime::kTicksPerSecond / recording.fps;
  const int focus = (mismatch.pixels ? mismatch.shown : mismatch.first).frame();
  const int first =
      std::clamp(focus - kMaxViewedFrames / 4, 0, std::max(0, mismatch.frames - kMaxViewedFrames));
  std::set<Ticks> ticks;
  for (int frame = first; frame < std::min(mismatch.frames, first + kMaxViewedFrames); ++frame) {
    const Ticks early = frame * step;
    const Ticks late = std::min(early + step, golden.length()) - 1;
    const auto is_wrong = [&](Ticks at) {
      return golden.digests.at(at) != recording.digests.at(at);
    };
    ticks.insert(is_wrong(late) && !is_wrong(early) ? late : early);
  }
  return ticks;
}

struct Sheet {
  image::Picture picture;
  std::string counts;  // Of the pixels that differ in each frame, or "?".
};

Sheet make_sheet(const Pictures& expected, const Pictures& actual, const Golden& golden) {
  const int rows = (static_cast<int>(actual.size()) + kSheetColumns - 1) / kSheetColumns;
  Sheet sheet{image::Picture({kSheetColumns * image::kSideBySide.width, rows * kScreenSize}), {}};
  int cell = 0;
  for (const auto& [tick, drawn] : actual) {
    const Frame* wanted = expected.contains(tick) ? &expected.at(tick) : nullptr;
    if (digest_of(drawn) == golden.digests[tick]) wanted = &drawn;
    image::paste(
        sheet.picture, wanted ? image::side_by_side(*wanted, drawn) : between_hatching(drawn),
        cell % kSheetColumns * image::kSideBySide.width, cell / kSheetColumns * kScreenSize);
    if (cell++ > 0) sheet.counts += ' ';
    sheet.counts += wanted ? std::to_string(image::compare_pixels(*wanted, drawn).count) : "?";
  }
  return sheet;
}

std::string make_viewer(Site& site, const Verifier& verifier, const Entry& entry,
                        const Mismatch& mismatch) {
  const Rules rules = entry.rules(verifier.overrides);
  const Golden golden = verifier.goldens.read(entry.key).value();
  const Cart cart = entry.load();
  const runtime::Program program(cart.code, cart.rom);
  const std::set<Ticks> ticks =
      ticks_to_view(mismatch, golden, record(program, rules.settings, rules.length));
  const Sheet sheet = make_sheet(expected_pictures(golden, rules.settings, ticks),
                                 pictures_at(program, rules.settings, ticks), golden);
  std::string panes;
  for (const char* caption : {"Expected", "Actual", "Difference"}) {
    panes += fmt::format(R"(<figure><figcaption class="muted">{0}</figcaption>
<canvas class="pixels" width="128" height="128" role="img" aria-label="{0}"></canvas></figure>)",
                         caption);
  }
  const int fps = mismatch.first.fps;
  return fmt::format(
      R"(<div class="viewer" data-sheet="{0}" data-columns="{1}" data-first="{2}" data-fps="{3}"
 data-counts="{4}">
<div class="panes">{5}</div>
<div class="row"><button type="button">Play</button><div class="scrubber">
<input type="range" aria-label="Frame" min="{2}" max="{6}" value="{7}">
<canvas class="marks" width="{8}" height="1"></canvas></div></div>
<output></output></div>)",
      site.add_picture(entry.key, image::encode_png(sheet.picture)), kSheetColumns,
      Moment{*ticks.begin(), fps}.frame(), fps, sheet.counts, panes,
      Moment{*ticks.rbegin(), fps}.frame(),
      (mismatch.pixels ? mismatch.shown : mismatch.first).frame(), ticks.size());
}

std::string table_row(std::string_view name, std::string_view state, std::string_view reason = {}) {
  return fmt::format("<tr><td>{}</td><td>{}</td><td class=\"muted\">{}</td></tr>\n",
                     pages::escape(name), state, pages::escape(reason));
}

}  // namespace

void HtmlReport::add(const Entry& entry, const Result& result) {
  tally_.add(result.status);
  if (result.status == Status::Failed) {
    failures_.push_back({entry, result});
  } else if (result.status != Status::Passed) {
    other_rows_ += table_row(result.cart, name_of(result.status), result.reason);
  }
}

void HtmlReport::finish(const Verifier& verifier, const std::vector<std::string>& orphans,
                        int jobs) {
  std::vector<Failure*> viewed;
  for (Failure& failure : failures_) {
    if (!failure.result.mismatch) continue;
    if (viewed.size() < kMaxViewers) viewed.push_back(&failure);
    failure.viewer = fmt::format(
        R"(<p class="muted">Only the first {} have pictures. Verify this cart alone to see it.</p>)",
        counted(kMaxViewers, "cart"));
  }
  io::parallel_for(viewed.size(), jobs, [&](size_t i) {
    viewed[i]->viewer = make_viewer(site_, verifier, viewed[i]->entry, *viewed[i]->result.mismatch);
  });

  std::string html =
      pages::page_start(fmt::format("tcart verify: {}", tally_.text()), kReportStyle);
  html += fmt::format("<h1>tcart verify</h1>\n<p class=\"{}\">{}</p>\n",
                      failures_.empty() && tally_.total() > 0 ? "good" : "bad", tally_.text());
  for (const Failure& failure : failures_) {
    html += fmt::format("<section class=\"card\"><h2>{}</h2>\n<pre>{}</pre>\n{}</section>\n",
                        pages::escape(failure.result.cart),
                        pages::escape(failure.result.problems_text()), failure.viewer);
  }
  for (const std::string& file : orphans) other_rows_ += table_row(file, "has no cart");
  if (!other_rows_.empty()) {
    html += fmt::format("<section class=\"card\"><table>\n{}</table></section>\n", other_rows_);
  }
  site_.finish(html + pages::page_end(kReportScript));
}

}  // namespace tcart::archive
