#include "syntax/scopes.h"

#include "helpers.h"
#include "support/catch.h"

using namespace tcart;
using namespace tcart::syntax;

namespace {

// The names in the code, each followed by the index of its symbol.
std::string numbered(std::string_view code) {
  Block program = parse(code);
  resolve(program);
  for_each_expr(program, [](Expr& e) {
    if (e.kind == ExprKind::Name) e.text += std::to_string(e.symbol);
  });
  std::string names;
  for_each_expr(program, [&](const Expr& e) {
    if (e.kind == ExprKind::Name) names += (names.empty() ? "" : " ") + e.text;
  });
  return names;
}

Scopes scopes_of(std::string_view code) {
  Block program = parse(code);
  return resolve(program);
}

}  // namespace

TEST_CASE("a local starts after its statement and ends with its block") {
  CHECK(numbered("do local a=a a=a end a=a") == "a1 a0 a1 a1 a0 a0");
  CHECK(numbered("for a=a,a do a()end") == "a1 a0 a0 a1");
  CHECK(numbered("local function f()f()end") == "f0 f0");
  CHECK(numbered("repeat local a until a a()") == "a0 a0 a1");
  CHECK(numbered("function a:b()self()end self()") == "a0 self1 self1 self2");
}

TEST_CASE("symbols know their uses") {
  const Scopes scopes = scopes_of("local a,b function f()a+=1 end g=b");
  CHECK(scopes[0].captured);
  CHECK(scopes[0].reads == 1);
  CHECK(scopes[0].writes == 1);
  CHECK_FALSE(scopes[1].captured);
  CHECK(scopes[1].writes == 0);
  CHECK(scopes[scopes.find_global("f")].writes == 1);
  CHECK(scopes.find_global("a") == kNoSymbol);
  CHECK_FALSE(scopes.uses_env);
}

TEST_CASE("free names under a local _ENV are its fields") {
  const Scopes scopes = scopes_of("x=_ENV function f(_ENV)return function()x=x end end");
  CHECK(scopes.uses_env);
  REQUIRE(scopes.symbols.size() == 5);
  CHECK(scopes[1].kind == SymbolKind::Environment);
  CHECK(scopes[3].captured);
  CHECK(scopes[4].kind == SymbolKind::EnvField);
  CHECK(scopes[4].environment == 3);
}
