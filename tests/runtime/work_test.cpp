#include "builtins/work.h"

#include "runtime/runtime.h"
#include "support/catch.h"

namespace tcart::runtime {
namespace {

// The tick at which the cart is stopped for its backlog, if it is.
std::optional<Ticks> exhausted_at(const std::string& code, Ticks length) {
  const Program program(code, {});
  const Outcome fast = run(program, {.engine = Engine::Auto}, length, {});
  const Outcome lua = run(program, {.engine = Engine::Lua}, length, {});
  CHECK(fast.ticks == lua.ticks);
  CHECK((fast.error == lua.error));
  if (!lua.error) return std::nullopt;
  CHECK(lua.error->message == builtins::kExhausted);
  return lua.ticks;
}

}  // namespace

TEST_CASE("endless work that costs no cycles stops the cart, even in a coroutine") {
  const std::string huge = "s='x' for i=1,19 do s..=s end ::_:: ";
  CHECK(exhausted_at(huge + "printh(s) goto _", 60));
  CHECK(exhausted_at(huge + "pset(s,0) goto _", 60));
  CHECK(exhausted_at(huge + "coresume(cocreate(tonum),s) goto _", 60));
}

TEST_CASE("endless work on huge text, lists and chains stops the cart on both engines") {
  const auto doubled = [](const std::string& text, int times) {
    return "s='" + text + "' for i=1," + std::to_string(times) + " do s..=s end ";
  };
  CHECK(exhausted_at(doubled("\\*z\\n", 17) + "::_:: print(s) goto _", 60));
  CHECK(exhausted_at(doubled("a", 15) + "::_:: cartdata(s) goto _", 60));
}

TEST_CASE("comparing equal long strings is little work") {
  const std::string twins = "s='x' for i=1,18 do s..=s end u=s..'' v=sub(s..'y',2) list={s,v,u} ";
  CHECK_FALSE(exhausted_at(twins + "::_:: assert(s==u and count(list,u)==2) goto _", 30));
}

TEST_CASE("a huge cart may restart now and then, but not all the time") {
  std::string code = "if never then";
  for (int i = 0; i < 40'000; ++i) code += " a=a+a+a";
  const Outcome outcome =
      run(Program(code + " end run()", {}), {.engine = Engine::Bytecode}, 240, {});
  CHECK(outcome.ticks > 30);
  CHECK(outcome.error.value_or(Diagnostic{}).message.ends_with("keeps restarting"));
}

TEST_CASE("a limit on work ends a run, even while the Lua engine catches up") {
  const Program program("::_:: if(t()>1)setmetatable({},{[chr(95,95)..'add']=cls})\ngoto _", {});
  const Work fast = run(program, {}, 50, {}).work;
  const Outcome outcome = run(program, {}, 600, {.most_work = 2 * fast});
  CHECK(outcome.engine == Engine::Lua);
  CHECK(outcome.ticks == 60);
  CHECK(outcome.work < 3 * fast);
  CHECK_FALSE(outcome.error);
}

TEST_CASE("a cart may go on for ever with less of such work") {
  CHECK_FALSE(exhausted_at(
      "s='x' for i=1,19 do s..=s end ::_:: for i=1,7 do pset(s,0) end flip() goto _", 240));
}

}  // namespace tcart::runtime
