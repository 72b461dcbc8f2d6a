#include "pages/page.h"

#include <fmt/core.h>

#include "io/printable.h"

namespace tcart::pages {
namespace {

constexpr std::string_view kStyle = R"css(
:root { color-scheme: dark; --page: #0d1224; --card: #18203c; --line: #2f3b66; --text: #fff1e8;
        --muted: #aab0c8; --accent: #29adff; --good: #00e436; --bad: #ff77a8; }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0; background: var(--page); color: var(--text); font: 16px/1.5 system-ui, sans-serif; }
main { max-width: 1200px; margin: 0 auto; padding: 24px 16px 48px; }
h1, h2, h3, p, li { overflow-wrap: anywhere; }
h1 { margin: 0 0 4px; font-size: 1.6rem; }
h2 { margin: 0; font-size: 1.05rem; }
p { margin: 8px 0; }
a { color: var(--accent); }
pre { margin: 8px 0; padding: 10px; border-radius: 6px; background: var(--page); tab-size: 2;
      font: 13px/1.4 ui-monospace, monospace; white-space: pre-wrap; overflow-wrap: anywhere; }
button, .button, input[type=search] { padding: 6px 14px; border: 1px solid var(--line); border-radius: 6px;
      background: var(--line); color: inherit; font: inherit; }
input[type=search] { background: var(--card); }
button, .button { cursor: pointer; text-decoration: none; }
button:hover, .button:hover, :focus-visible { outline: 2px solid var(--accent); }
figure { margin: 0; }
table { border-collapse: collapse; }
th, td { padding: 2px 16px 2px 0; text-align: left; }
.grid { display: grid; gap: 16px; grid-template-columns: repeat(auto-fill, minmax(min(280px, 100%), 1fr)); }
.card { min-width: 0; padding: 14px; border: 1px solid var(--line); border-radius: 10px;
        background: var(--card); }
.row { display: flex; flex-wrap: wrap; align-items: center; gap: 12px; }
.pixels { display: block; width: 100%; height: auto; aspect-ratio: 1; background: #000;
          image-rendering: pixelated; }
.muted { color: var(--muted); }
.good { color: var(--good); }
.bad { color: var(--bad); }
)css";

// The clipboard API is missing from pages that are served over plain HTTP.
constexpr std::string_view kCopyScript = R"js(
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const supply = event => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", supply, {once: true});
    return document.execCommand("copy");
  }
}
document.addEventListener("click", async ({target}) => {
  if (!target.matches("button[data-copy]")) return;
  const label = target.dataset.label ??= target.textContent;
  const copied = await copyText(decodeURIComponent(target.dataset.copy));
  target.textContent = copied ? "Copied" : "Could not copy";
  setTimeout(() => target.textContent = label, 1500);
});
)js";

}  // namespace

std::string escape(std::string_view text) {
  std::string html;
  for (const char c : io::printable(text)) {
    switch (c) {
      case '&': html += "&amp;"; break;
      case '<': html += "&lt;"; break;
      case '>': html += "&gt;"; break;
      case '"': html += "&quot;"; break;
      case '\'': html += "&#39;"; break;
      default: html += c;
    }
  }
  return html;
}

std::string url(std::string_view path) {
  std::string encoded;
  for (const char c : path) {
    const bool plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '-' && c <= '9');
    if (plain || c == '_') {
      encoded += c;
    } else {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return encoded;
}

std::string copy_button(std::string_view text, std::string_view label) {
  // Percent-encoding carries the control codes that HTML would alter.
  return fmt::format(R"(<button type="button" aria-live="polite" data-copy="{}">{}</button>)",
                     url(text), escape(label));
}

std::string page_start(std::string_view title, std::string_view extra_style) {
  return fmt::format(R"(<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{}</title>
<style>{}{}</style>
</head>
<body>
<main>
)",
                     escape(title), kStyle, extra_style);
}

std::string page_end(std::string_view extra_script) {
  return fmt::format("</main>\n<script>{}{}</script>\n</body>\n</html>\n", kCopyScript,
                     extra_script);
}

}  // namespace tcart::pages
