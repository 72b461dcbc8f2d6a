#include "pages/report_page.h"

#include <fmt/core.h>

#include "pages/line_diff.h"
#include "pages/page.h"

namespace tcart::pages {
namespace {

constexpr std::string_view kReportStyle = R"css(
section { margin-top: 16px; content-visibility: auto; contain-intrinsic-size: auto 140px; }
h3 { margin: 0 0 8px; font-size: .95rem; }
.details { display: flex; flex-wrap: wrap; gap: 16px 24px; margin-top: 12px; }
.details > * { flex: 1 1 320px; min-width: 0; }
.viewer { max-width: 448px; }
.viewer > * + * { margin-top: 8px; }
.buttons { display: flex; gap: 6px; }
.buttons button { flex: 1 1 auto; min-height: 44px; padding: 4px 6px; font-size: .9rem; }
.buttons [aria-pressed=true] { background: var(--accent); color: var(--page); }
.viewer .pixels { cursor: pointer; }
.viewer input, .marks { display: block; width: 100%; }
.viewer input { height: 28px; margin-inline: 0; margin-bottom: 0; }
.viewer .marks { height: 8px; margin: 0; padding: 0 8px; image-rendering: pixelated; }
.viewer output { display: block; font-variant-numeric: tabular-nums; }
.legend { gap: 2px 14px; padding: 0; list-style: none; font-size: .8rem; }
.legend i { display: inline-block; width: 10px; height: 10px; margin-right: 5px; }
.others td { overflow-wrap: anywhere; }
)css";

// Differences are drawn beforehand: a page opened from disk may not read the pixels of an image.
constexpr std::string_view kReportScript = R"js(
function start(viewer) {
  const [columns, first, fps] = ["columns", "first", "fps"].map(key => +viewer.dataset[key]);
  const counts = viewer.dataset.counts.split(" ");
  const [slider, status, screen, marks] =
      ["input", "output", ".pixels", ".marks"].map(selector => viewer.querySelector(selector));
  const button = name => viewer.querySelector(`[name=${name}]`);
  const panes = ["expected", "actual", "difference"];
  const sheet = new Image();
  let pane = 2;
  const show = () => {
    const index = slider.value - first, count = counts[index];
    const x = (index % columns * 3 + pane) * 128, y = Math.floor(index / columns) * 128;
    screen.getContext("2d").drawImage(sheet, x, y, 128, 128, 0, 0, 128, 128);
    screen.setAttribute("aria-label", `The ${panes[pane]} picture`);
    panes.forEach((name, i) => button(name).setAttribute("aria-pressed", i == pane));
    const state = {"0": "the same", "1": "1 pixel differs",
                   "?": "differs, but the golden file keeps no picture of it"}[count];
    status.textContent = `Frame ${slider.value}: ${state ?? count + " pixels differ"}`;
    status.className = count == "0" ? "good" : "bad";
  };
  const choose = chosen => {
    pane = chosen;
    show();
  };
  const step = by => {
    slider.value = first + (slider.value - first + by + counts.length) % counts.length;
    show();
  };
  const repeat = (name, action, delay) => {
    let timer;
    const run = on => {
      clearInterval(timer);
      timer = on && setInterval(action, delay);
      button(name).setAttribute("aria-pressed", on);
      if (on) action();
    };
    button(name).onclick = () => run(!timer);
    return () => run(false);
  };
  const flip = () => choose(pane == 0 ? 1 : 0);
  const stopFlipping = repeat("flip", flip, 500);
  const pause = repeat("play", () => step(1), 1000 / fps);
  panes.forEach((name, i) => button(name).onclick = () => (stopFlipping(), choose(i)));
  screen.onclick = () => (stopFlipping(), flip());
  button("back").onclick = () => (pause(), step(-1));
  button("forward").onclick = () => (pause(), step(1));
  button("wrong").onclick = () => {
    const index = slider.value - first;
    pause();
    step(1 + counts.findIndex((_, i) => counts[(index + 1 + i) % counts.length] != "0"));
  };
  const pen = marks.getContext("2d");
  counts.forEach((count, index) => {
    pen.fillStyle = count == "0" ? "#008751" : "#ff004d";
    pen.fillRect(index, 0, 1, 1);
  });
  slider.oninput = sheet.onload = show;
  sheet.src = viewer.dataset.sheet;
}
const watcher = new IntersectionObserver(entries => {
  for (const {target} of entries.filter(entry => entry.isIntersecting)) {
    watcher.unobserve(target);
    start(target.querySelector(".viewer"));
  }
}, {rootMargin: "1000px"});
document.querySelectorAll(".viewer").forEach(viewer => watcher.observe(viewer.closest("section")));
)js";

std::string viewer_of(const Reel& reel) {
  std::string counts;
  for (const std::optional<int>& count : reel.wrong_pixels) {
    if (!counts.empty()) counts += ' ';
    counts += count ? std::to_string(*count) : "?";
  }
  const int frames = static_cast<int>(reel.wrong_pixels.size());
  return fmt::format(
      R"(<div class="viewer" data-sheet="{0}" data-columns="{1}" data-first="{2}" data-fps="{3}"
 data-counts="{4}">
<div class="buttons"><button name="expected">Expected</button><button name="actual">Actual</button>
<button name="difference">Difference</button>
<button name="flip" aria-pressed="false" title="Alternate expected and actual">Flip</button></div>
<canvas class="pixels" width="128" height="128" role="img" title="Click to flip"></canvas>
<output></output>
<input type="range" aria-label="Frame" min="{2}" max="{5}" value="{6}">
<canvas class="marks" width="{7}" height="1" aria-hidden="true"></canvas>
<div class="buttons"><button name="back" aria-label="Previous frame">‹ Back</button>
<button name="play" aria-pressed="false">Play</button>
<button name="forward" aria-label="Next frame">Step ›</button>
<button name="wrong">Next wrong</button></div>
<ul class="row legend muted" aria-label="Legend">
<li><i style="background:#ff004d"></i>pixel or frame that differs
<li><i style="background:#5f574f"></i>same pixel, dimmed
<li><i style="background:#008751"></i>same frame
<li><i style="border:2px solid #ffec27"></i>around a small difference</ul></div>
)",
      url(reel.sheet), reel.columns, reel.first_frame, reel.fps, counts,
      reel.first_frame + frames - 1, reel.shown_frame, frames);
}

std::string account_of(const Edit& edit) {
  std::string html = diff_table(edit.before, edit.after);
  if (html.empty()) html = "<p class=\"muted\">The code is as it was recorded.</p>\n";
  if (edit.data_changed) html += "<p class=\"bad\">The sprites, map or sounds have changed.</p>\n";
  return fmt::format("<div><h3>Changes since it was recorded</h3>\n{}</div>\n", html);
}

}  // namespace

std::string failure_details(const std::optional<Reel>& reel, const std::optional<Edit>& edit) {
  if (!reel && !edit) return {};
  return fmt::format("<div class=\"details\">\n{}{}</div>\n", reel ? viewer_of(*reel) : "",
                     edit ? account_of(*edit) : "");
}

std::string report_page(const Report& report) {
  std::string html = page_start(fmt::format("tcart verify: {}", report.summary),
                                fmt::format("{}{}", kReportStyle, kDiffStyle));
  html += fmt::format("<h1>tcart verify</h1>\n<p class=\"{}\">{}</p>\n",
                      report.passed ? "good" : "bad", escape(report.summary));
  if (!report.failures_note.empty()) {
    html += fmt::format("<p class=\"muted\">{}</p>\n", escape(report.failures_note));
  }
  for (const ReportedFailure& failure : report.failures) {
    html += fmt::format("<section class=\"card\"><h2>{}</h2>\n<pre>{}</pre>\n{}</section>\n",
                        escape(failure.cart), escape(failure.problems), failure.details);
  }
  if (!report.others.empty()) {
    html += "<section class=\"card\"><table class=\"others\">\n";
    for (const ReportRow& row : report.others) {
      html += fmt::format("<tr><td>{}</td><td>{}</td><td class=\"muted\">{}</td></tr>\n",
                          escape(row.name), row.state, escape(row.reason));
    }
    html += "</table></section>\n";
  }
  return html + page_end(kReportScript);
}

}  // namespace tcart::pages
