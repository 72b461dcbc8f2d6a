#include "pages/post_page.h"

#include "support/catch.h"

namespace tcart::pages {
namespace {

TEST_CASE("a post's page keeps the author's text as text, and offers its very bytes") {
  PostPreview preview;
  preview.name = preview.media_file = preview.alt_text = "\"><b>";
  preview.posts = {{"\"><b>♥", "post.txt", 7}};
  preview.limit = 280;
  preview.warnings = {"<b>"};
  const std::string page = post_page(preview);
  CHECK(page.find("<b>") == std::string::npos);
  CHECK(page.find("&gt;&lt;b&gt;♥</pre>") != std::string::npos);
  CHECK(page.find("7 / 280") != std::string::npos);
  CHECK(page.find("charset=utf-8,%22%3E%3C%62%3E%E2%99%A5\"") != std::string::npos);
}

}  // namespace
}  // namespace tcart::pages
