#include "minify/minify.h"

#include <numeric>

#include "platforms/platform.h"
#include "support/catch.h"
#include "trace/compare.h"
#include "trace/trials.h"
#include "workbench.h"

namespace tcart::minify::testing {
namespace {

Result minified(std::string_view utf8, Options options = {}) {
  options.effort = std::min(options.effort, 1);
  return minify(from_utf8(utf8), {}, options);
}

bool contains(const Result& result, std::string_view part) {
  return result.code.find(from_utf8(part)) != std::string::npos;
}

constexpr std::string_view kOrbit = R"(
local radius = 40
function _draw()
  cls(1)
  for step = 0, 7 do
    local angle = time() / 4 + step / 8
    circfill(64 + cos(angle) * radius, 64 + sin(angle) * radius, 3, 8 + step)
  end
end)";

TEST_CASE("a readable cart becomes a short one that draws the same, every time") {
  const Result result = minified(kOrbit);
  CHECK(result.length <= 85);
  CHECK(behave_alike(kOrbit, result.code, 240));
  CHECK(minified(kOrbit).code == result.code);
  const int saved =
      std::accumulate(result.rewrites.begin(), result.rewrites.end(), 0,
                      [](int sum, const Rewrite& rewrite) { return sum + rewrite.saving; });
  CHECK(saved == result.original_length - result.length);
}

TEST_CASE("for compressed bytes, the search beats the shortest text, on any number of threads") {
  constexpr std::string_view kRings = R"(
    function _draw()
      cls()
      for ring = 1, 9 do
        local turn = t() / ring
        circ(64 + cos(turn) * 30, 64 + sin(turn) * 30, ring * 3, ring)
        circfill(30 * cos(turn + .3) + 64, 64 + 30 * sin(turn + .3), ring, ring + 1)
        line(cos(turn * 2) * 30 + 64, sin(2 * turn) * 30 + 64, 64, 64, ring + 2)
        rectfill(ring * 9, 120, ring * 9 + 4, 120 - rnd(ring), 7)
      end
    end)";
  const auto bytes = [](const Result& result) {
    return platforms::code_length(platforms::Platform::Bytes, result.code);
  };
  const Result tiny = minified(kRings, {.target = "bytes"});
  CHECK(tiny.length == bytes(tiny));
  CHECK(tiny.length < bytes(minified(kRings, {.target = "pico8"})));
  CHECK(tiny.rejected_drafts == 0);
  CHECK(behave_alike(kRings, tiny.code, 240));
  CHECK(minified(kRings, {.target = "bytes", .jobs = 2}).code == tiny.code);
}

TEST_CASE("with proved rules only, not even the first frame changes") {
  const Result result = minified(kOrbit, {.proved_only = true});
  for (const Rewrite& rewrite : result.rewrites) CHECK(rewrite.assurance == Assurance::Proved);
  const trace::Trial trial = trace::standard_trials(60)[1];
  CHECK_FALSE(
      compare(record(runtime::Program(kOrbit, {}), trial), runtime::Program(result.code, {}), trial)
          .difference);
}

TEST_CASE("what a test never reaches keeps its meaning") {
  CHECK(contains(minified("::_::cls()if(rnd()<.00002)print('rare',9,9)\nflip()goto _"), "rare"));
  CHECK(contains(minified("::_::cls()if(t()>20000)print('late',9,9)\nflip()goto _"), "late"));
  CHECK(
      contains(minified("n=0::_::cls()n+=1 if(n<0)print('wrapped',9,9)\nflip()goto _"), "wrapped"));
  CHECK(contains(minified("n=0::_::cls()n+=1 pset(min(n,30001)/300,9)flip()goto _"), "30001"));
}

TEST_CASE("a cart that loops is tested whole, and loses what no frame needs") {
  constexpr std::string_view kHidden =
      "::_::cls()pset(64,64,7)circfill(64,64,9+sin(t())*3,8)flip()goto _";
  const Result result = minified(kHidden);
  CHECK_FALSE(contains(result, "pset"));
  CHECK(behave_alike(kHidden, result.code, 240));
  CHECK(contains(minified(kHidden, {.proved_only = true}), "pset"));
  CHECK(
      contains(minified("::_::cls()pset(64,64,7)circfill(64+t()/99,64,9,8)flip()goto _"), "pset"));
}

TEST_CASE("a cart near its budget stays within it") {
  const Result result =
      minified("::_::local a,b=0,t()for i=1,29000 do a+=b a+=i a+=b end cls(a)flip()goto _");
  CHECK_FALSE(record(runtime::Program(result.code, {}), trace::standard_trials(60)[0]).overruns);
}

TEST_CASE("a cart that is too costly to test gets only names and layout") {
  const Result result = minified(
      R"(text='\*z\n' for i=1,17 do text..=text end clip(1,0,126,128)::_::unused=print(text)goto _)");
  CHECK(result.restraint == Restraint::Costly);
  CHECK(contains(result, "17do t..=t end"));
}

TEST_CASE("a cart that fails still fails") {
  const Result result = minified("printh(1) unused=nothing+1 printh(2)");
  CHECK(result.restraint == Restraint::Fails);
  CHECK(record(runtime::Program(result.code, {}), trace::standard_trials(6)[0]).error);
}

TEST_CASE("names that _ENV or a computed key can reach stay") {
  CHECK(contains(minified("speed=3 printh(_ENV['sp'..'eed'])"), "speed=3"));
  CHECK(contains(minified("p={speed=3} printh(p[sub('speedy',1,5)])"), "speed=3"));
}

TEST_CASE("fields are renamed under metamethods, unless one can see their names") {
  constexpr std::string_view kSum =
      "m={__add=function(a,b) return a.size+b.size end} p=setmetatable({size=2},m) printh(p+p)";
  CHECK_FALSE(contains(minified(kSum), "size"));
  CHECK(contains(minified("p=setmetatable({},{__index=function(_,k) return k end}) printh(p.size)"),
                 "size"));
}

TEST_CASE("with _ENV, a global and a field of the same name get the same short one") {
  constexpr std::string_view kCode =
      "size=1 list={{size=2,speed=3}} for i=1,1 do local printh,_ENV=printh,list[i] "
      "printh(size+speed) end printh(size..'speed')";
  const Result result = minified(kCode);
  CHECK(behave_alike(kCode, result.code));
  CHECK_FALSE(contains(result, "size"));
  CHECK(contains(minified("size=1 names={'size'} printh(_ENV[names[1]])"), "size=1"));
  CHECK(contains(minified("p={size=1} for k in pairs(p) do printh(k) end local _ENV=p"), "size=1"));
}

TEST_CASE("what passes through select() can be anything") {
  CHECK(minified("p={size=1} q=select(2,0,p) q.size=2 printh(p.size)").rejected_drafts == 0);
}

TEST_CASE("comments can keep a name or a line") {
  CHECK(contains(minified("-- keep: speed\nspeed=2 printh(speed*3)"), "speed=2"));
  CHECK(contains(minified("size=4+4 -- keep\nprinth(size)"), "size=4+4"));
  CHECK(minified("size=4+4 -- keep going\nprinth(size)").code == "printh(8)");
}

TEST_CASE("on X no field is left that would become a link") {
  const Result result = minified("p={id=1} for k in pairs(p) do printh(k..p.id) end");
  CHECK_FALSE(contains(result, ".id"));
}

TEST_CASE("it can stop as soon as the cart fits") {
  const Result result = minified(kOrbit, {.limit = 280, .stop_when_it_fits = true});
  CHECK(result.fits);
  CHECK(result.rewrites.size() == 1);
}

TEST_CASE("or as soon as it plainly never will") {
  const Result result = minified(kOrbit, {.limit = 5, .stop_when_hopeless = true});
  CHECK_FALSE(result.fits);
  CHECK(result.length > minified(kOrbit).length);
  CHECK(behave_alike(kOrbit, result.code));
}

TEST_CASE("visible changes are offered, and applied only up to the stated share") {
  constexpr std::string_view kCode =
      "::_::cls()circfill(64,64,30+sin(t())*9,8)pset(100,100,7)flip()goto _";
  const int length = minified(kCode).length;
  const Result offered = minified(kCode, {.limit = length - 5, .offer_changes = true});
  CHECK_FALSE(offered.fits);
  CHECK(offered.length == length);
  REQUIRE_FALSE(offered.offers.empty());
  CHECK(offered.offers[0].before.starts_with("pset"));

  const Result applied = minified(kCode, {.limit = length - 5, .allowed_change = 0.001});
  CHECK(applied.fits);
  CHECK_FALSE(contains(applied, "pset"));
  CHECK_FALSE(minified(kCode, {.limit = 30, .allowed_change = 0.001}).fits);
}

TEST_CASE("a change that shows late, or that no run reached, is not taken for a slight one") {
  const Options options{.limit = 20, .allowed_change = 0.01};
  CHECK(
      contains(minified("::_::cls()circfill(64,64,t()*2-20,8)flip()goto _", options), "circfill"));
  CHECK(contains(minified("::_::cls()if(t()>30000)circfill(64,64,50,8)\nflip()goto _", options),
                 "circfill"));
}

}  // namespace
}  // namespace tcart::minify::testing
