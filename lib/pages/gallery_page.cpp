#include "pages/gallery_page.h"

#include <fmt/core.h>

#include "base/spelling.h"
#include "pages/page.h"

namespace tcart::pages {
namespace {

constexpr std::string_view kGalleryStyle = R"css(
header { justify-content: space-between; margin-bottom: 20px; }
header input { flex: 0 1 22rem; min-width: 0; }
.grid { align-items: start; }
article h2 { margin-top: 10px; }
article p { margin: 2px 0; font-size: .875rem; }
article pre { max-height: 17em; overflow: auto; }
article > pre { min-height: 12em; word-break: break-all; }
article .pixels { border-radius: 6px; }
details { margin-top: 10px; }
summary { cursor: pointer; color: var(--muted); font-size: .875rem; }
#nothing { padding: 48px 0; text-align: center; }
)css";

constexpr std::string_view kGalleryScript = R"js(
const filter = document.querySelector("input");
const cards = [...document.querySelectorAll("article")];
const [count, nothing] = ["count", "nothing"].map(id => document.getElementById(id));
const total = count.textContent;
function narrow() {
  const wanted = filter.value.trim();
  let shown = 0;
  for (const card of cards) {
    card.hidden = ![...card.querySelectorAll("h2, .credit, pre")].some(
        part => part.textContent.toLowerCase().includes(wanted.toLowerCase()));
    shown += !card.hidden;
  }
  count.textContent = wanted ? `${shown} of ${total}` : total;
  nothing.hidden = shown > 0 || !wanted;
  nothing.textContent = `No cart matches “${wanted}”.`;
}
filter.oninput = window.onpageshow = narrow;
)js";

// A line feed straight after <pre> is dropped, so one that the code begins with needs this other.
std::string code_block(std::string_view code) {
  return fmt::format("<pre tabindex=\"0\">\n{}</pre>\n", escape(code));
}

std::string card_heading(const GalleryCard& card) {
  std::string credit = card.byline;
  if (!card.title.empty()) credit += credit.empty() ? card.name : " · " + card.name;
  std::string html =
      fmt::format("<h2>{}</h2>\n", escape(card.title.empty() ? card.name : card.title));
  if (!credit.empty()) html += fmt::format("<p class=\"credit\">{}</p>\n", escape(credit));
  return html;
}

std::string card_content(const GalleryCard& card) {
  // The details hold paths on the builder's machine, which have no place on a public page.
  if (card.picture.empty()) {
    return card_heading(card) + "<p class=\"bad\">This cart does not run.</p>\n";
  }
  std::string html = fmt::format(
      R"(<img class="pixels" src="{}" width="128" height="128" loading="lazy" alt="What {} draws">
{}<p class="muted">{} · {}</p>
<p class="{}">{}</p>
{}<div class="row">{})",
      url(card.picture), escape(card.name), card_heading(card), escape(card.caption),
      counted(card.tokens, "token"), card.fits ? "muted" : "bad", escape(card.length),
      code_block(card.code), copy_button(card.code));
  if (!card.run_address.empty()) {
    html += fmt::format(R"(<a class="button" href="{}" rel="noreferrer">Run in PICO-8</a>)",
                        escape(card.run_address));
  }
  html += "</div>\n";
  if (!card.source.empty()) {
    html += fmt::format("<details><summary>Before minifying</summary>\n{}{}</details>\n",
                        code_block(card.source), copy_button(card.source, "Copy the source"));
  }
  return html;
}

}  // namespace

std::string gallery_page(std::string_view title, const std::vector<GalleryCard>& cards) {
  std::string html = page_start(title, kGalleryStyle);
  html += fmt::format(R"(<header class="row">
<div><h1>{}</h1><span class="muted" id="count" role="status">{}</span></div>
<input type="search" placeholder="Filter by title, author or code" aria-label="Filter">
</header>
<p class="muted" id="nothing" hidden></p>
<div class="grid">
)",
                      escape(title), counted(cards.size(), "cart"));
  for (const GalleryCard& card : cards) {
    html += fmt::format("<article class=\"card\">\n{}</article>\n", card_content(card));
  }
  return html + "</div>\n" + page_end(kGalleryScript);
}

}  // namespace tcart::pages
