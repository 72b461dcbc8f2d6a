#include "pages/page.h"

#include "support/catch.h"

namespace tcart::pages {

TEST_CASE("text stays text") {
  CHECK(escape("<b a='1'>\"&amp;\x01♥") == "&lt;b a=&#39;1&#39;&gt;&quot;&amp;amp;\\x01♥");
  CHECK(page_start("</title><script>").find("<script>") == std::string::npos);
}

TEST_CASE("a path becomes a relative URL") {
  CHECK(url("loops/a-b_c.gif") == "loops/a-b_c.gif");
  CHECK(url("javascript:a #?\"é") == "javascript%3Aa%20%23%3F%22%C3%A9");
}

TEST_CASE("a copy button carries its text exactly") {
  CHECK(copy_button("?\"<\r\n").find("data-copy=\"%3F%22%3C%0D%0A\"") != std::string::npos);
}

}  // namespace tcart::pages
