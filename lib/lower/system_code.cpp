#include "lower/system_code.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <set>
#include <string>
#include <string_view>

#include "syntax/parser.h"

namespace tcart::lower {
namespace {

constexpr std::string_view kStart = "__spend(435)";

// An item that is no longer where it was has been deleted, and its successor is there instead.
// PICO-8 hands back most of the cost, and that of the first 16 items in advance. The iterator is
// the only function here with upvalues, and fastvm/iteration.cpp repeats its usual path.
constexpr std::string_view kAll = R"(
function all(list)
  if list==nil or #list==0 then return function() end end
  local at,item=1
  local advance=2*#list
  if advance<32 then __spend(3) else advance=32 __spend(4) end
  __refund(advance)
  return function()
    if list[at]==item then at+=1 end
    while list[at]==nil and at<=#list do at+=1 end
    item=list[at]
    __spend(3) __spend(2)
    __refund(34)
    return item
  end
end
)";

constexpr std::string_view kForeach = R"(
function foreach(list,visit)
  for item in all(list) do visit(item) end
end
)";

constexpr std::string_view kPairs = R"(
function pairs(list)
  if list==nil then return function() end end
  return __pairs(list)
end
)";

constexpr std::string_view kIpairs = R"(
function ipairs(list)
  if list==nil then return function() end end
  return __ipairs(list)
end
)";

// At half the frame rate, each picture gets two updates. A cart's own _mainloop runs instead; any
// function stands in for PICO-8's. The helpers are globals, which carts wrap to see key releases.
constexpr std::string_view kMainLoop = R"(
__spend(6)
_end_of_program=1
if _init then __spend(4) _init() end
if _mainloop then
  _mainloop()
elseif _draw or _update or _update60 then
  _mainloop=__holdframe
  __spend(41)
  if not _draw then __spend(4) if not _update then __spend(4) end end
  _set_mainloop_exists(2)
  if _update60 then __spend(4) _set_fps(60) else _set_fps(30) end
  while true do
    __holdframe()
    if stat(7)==60 then
      __spend(33) _update_buttons(1) _mark_cpu(0) _update60() __spend(2)
    elseif stat(7)==30 and _update60 then
      __spend(39) _update_buttons(1) _update60()
      __spend(14) _update_buttons(1) _mark_cpu(0) _update60() __spend(2)
    elseif stat(7)==30 and _update then
      __spend(53) _update_buttons(2) _mark_cpu(0) _update() __spend(2)
    elseif stat(7)==15 then
      __spend(46) _update_buttons(2)
      if _update then
        __spend(5) _update() __spend(14) _update_buttons(2) _mark_cpu(0) _update()
      else
        __spend(1)
      end
    else
      __spend(50) _update_buttons(2) __spend(1)
    end
    __spend(3)
    if _draw then __spend(30) stat(11) _draw() __spend(9) stat(11) end
    __spend(17)
    _update_framerate()
    __spend(3)
    flip()
  end
end
)";

void append(syntax::Block& block, std::string_view code) {
  syntax::Block added = syntax::parse(code);
  syntax::walk(
      added, [](syntax::Stmt& stmt) { stmt.span = {}; },
      [](syntax::Expr& expr) { expr.span = {}; });
  std::move(added.begin(), added.end(), std::back_inserter(block));
}

}  // namespace

syntax::Block with_system_code(syntax::Block cart) {
  std::set<std::string, std::less<>> names;
  syntax::for_each_expr(cart, [&](const syntax::Expr& expr) {
    if (expr.kind == syntax::ExprKind::Name) names.insert(expr.text);
  });
  const auto may_use = [&](std::initializer_list<std::string_view> wanted) {
    return names.contains("_ENV") || std::any_of(wanted.begin(), wanted.end(),
                                                 [&](auto name) { return names.contains(name); });
  };

  syntax::Block whole;
  append(whole, kStart);
  if (may_use({"_pausemenu"})) append(whole, "_pausemenu={}");
  if (may_use({"all", "foreach"})) append(whole, kAll);
  if (may_use({"foreach"})) append(whole, kForeach);
  if (may_use({"pairs"})) append(whole, kPairs);
  if (may_use({"ipairs"})) append(whole, kIpairs);
  std::move(cart.begin(), cart.end(), std::back_inserter(whole));
  if (may_use({"_init", "_update", "_update60", "_draw", "_mainloop"})) append(whole, kMainLoop);
  return whole;
}

}  // namespace tcart::lower
