#include "trace/compare.h"

#include "support/catch.h"
#include "trace/contrast.h"

namespace tcart::trace {
namespace {

using Kind = Difference::Kind;

Contrast contrast_of(const std::string& first, const std::string& second) {
  return contrast({first, {}}, {second, {}}, {{"plainly", {}, 120}}, true);
}

std::optional<Kind> difference(const std::string& first, const std::string& second) {
  return contrast_of(first, second).difference;
}

TEST_CASE("each thing that a cart gives out is compared") {
  CHECK_FALSE(difference("pset(1,1,7)", "pset(1,1,23)"));
  CHECK(difference("pset(1,1,7)", "pset(1,1,8)") == Kind::Picture);
  CHECK(difference("printh(1)", "printh(2)") == Kind::Event);
  CHECK(difference("printh(1,'log')", "printh(2,'log')") == Kind::Event);
  CHECK(difference("extcmd'rec'", "") == Kind::Event);
  CHECK(difference("cartdata'a'dset(0,1)", "cartdata'a'dset(0,2)") == Kind::Saved);
  CHECK(difference("", "f()") == Kind::Error);
}

TEST_CASE("a system call must come at the same time") {
  CHECK(difference("for i=1,9 do flip() end extcmd'rec'", "extcmd'rec'") == Kind::Event);
}

TEST_CASE("a late difference is not blamed on a moved start") {
  const Contrast found = contrast_of("n=0 ::_:: n+=1 cls(n) flip() goto _",
                                     "n=0 ::_:: flip() n+=1 cls(n==40 and 0 or n) goto _");
  CHECK(found.difference == Kind::Picture);
  CHECK(found.moment.frame() == 40);
}

}  // namespace
}  // namespace tcart::trace
