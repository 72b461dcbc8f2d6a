#include "luavm/translate.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <map>
#include <span>
#include <utility>

#include "base/arithmetic.h"
#include "luavm/builtin_call.h"
#include "luavm/encoding.h"

namespace tcart::luavm {
namespace {

using lower::Instruction;
using lower::Opcode;
using lower::Operand;
using syntax::Op;

// A Lua function has 255 registers. Past these sizes, values go through tables.
constexpr int kMostLocals = 70;
constexpr size_t kMostSharedLocals = 100;
constexpr size_t kLongestList = 20;
constexpr int kMostCellLocals = 60;
constexpr int kDeepestCalls = 4;

constexpr std::string_view kMarker = "\n--[[";
constexpr std::string_view kPrologue = R"(local fuel,refuel,key,sines,make=0,refuel,key,sines,{}
share_fuel(function() return fuel end)
local function pay(cycles,pc,...) fuel=fuel-cycles if fuel<0 then refuel(pc,2) end return ... end)";

std::string integer(int64_t value) { return fmt::format("0x{:x}", static_cast<uint64_t>(value)); }

std::string lua_literal(std::string_view bytes) {
  std::string text = "\"";
  for (const char byte : bytes) text += fmt::format("\\x{:02x}", static_cast<uint8_t>(byte));
  return text + '"';
}

class Translator {
 public:
  explicit Translator(const lower::Program& program)
      : program_(program), is_target_(program.code.size()) {
    for (const Instruction& at : program.code) is_target_[at.target] = true;
  }

  std::string run() {
    text_ = kPrologue;
    declare_variables();
    for (size_t index = 1; index < program_.functions.size(); ++index) function(index);
    body(program_.functions.front());
    return std::move(text_);
  }

 private:
  template <class... Arguments>
  void write(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(text_), format, std::forward<Arguments>(arguments)...);
  }

  // Globals are slow, so the names that are used most become locals of the chunk.
  void declare_variables() {
    std::map<std::string, int> uses;
    for (const Instruction& at : program_.code) {
      for (const auto* operands : {&at.in, &at.out}) {
        for (const Operand operand : *operands) {
          if (operand.kind == Operand::Kind::Static) ++uses[name(operand)];
        }
      }
      if (at.opcode == Opcode::Call && program_.constant<Builtin>(at.in[0])) ++uses[callee(at)];
      if (at.opcode == Opcode::Binary || at.opcode == Opcode::Unary) ++uses[helper(at.op)];
    }
    std::vector<std::pair<int, std::string>> ranked;
    ranked.reserve(uses.size());
    for (const auto& [variable, count] : uses) ranked.emplace_back(-count, variable);
    std::sort(ranked.begin(), ranked.end());
    ranked.resize(std::min(ranked.size(), kMostSharedLocals));
    for (const auto& entry : ranked) write(" local {0}={0}", entry.second);
  }

  static std::string helper(Op op) { return fmt::format("op{}", static_cast<int>(op)); }

  bool is_metered(const Instruction& at) const {
    const auto* builtin =
        at.opcode == Opcode::Call ? program_.constant<Builtin>(at.in[0]) : nullptr;
    return builtin && has_metered_form(*builtin) && !at.gives_open && at.out.size() <= 1;
  }

  std::string callee(const Instruction& at) const {
    return is_metered(at) ? metered_name(*program_.constant<Builtin>(at.in[0])) : name(at.in[0]);
  }

  // As in Lua 5.2, a function's last closure serves again if its upvalues are the same.
  void function(size_t index) {
    const lower::Function& source = program_.functions[index];
    cells_in_table_ = source.upvalues > kMostCellLocals;
    std::string parameters = cells_in_table_ ? "cells" : "", same = "made", keep;
    for (int i = 0; i < source.upvalues; ++i) {
      const std::string cell = name({Operand::Kind::Upvalue, i});
      if (!cells_in_table_) parameters.append(i > 0 ? "," : "").append(cell);
      same += fmt::format(" and last[{}]=={}", i + 1, cell);
      keep += fmt::format(" last[{}]={}", i + 1, cell);
    }
    write("\ndo local last,made={} make[{}]=function({}) if {} then return made end{}",
          source.upvalues > 0 ? "{}" : "nil", index, parameters, same, keep);
    text_ += " made=function(";
    for (int i = 0; i < source.parameters; ++i) write("{}r{}", i > 0 ? "," : "", i);
    write("{})", !source.vararg ? "" : source.parameters > 0 ? ",..." : "...");
    body(source);
    text_ += " end return made end end";
  }

  void body(const lower::Function& source) {
    locals_ = std::max(source.parameters, std::min(source.registers, kMostLocals));
    owns_fuel_ = &source == program_.functions.data();
    for (int i = source.parameters; i < locals_; ++i) write(" local r{}", i);
    write(" local interrupted,more,unused{} {}",
          source.registers > locals_ ? ",spilled=nil,nil,nil,{}" : "", pay(source.begin));
    for (pc_ = source.begin; pc_ < source.end; ++pc_) {
      if (is_target_[pc_]) write(" ::at{}::", pc_);
      instruction(program_.code[pc_]);
    }
  }

  std::string pay(int pc, std::string_view extra = "") const {
    const int cycles = program_.code[pc].segment_cycles;
    return owns_fuel_
               ? fmt::format("fuel=fuel{}-{} if fuel<0 then refuel({},1) end", extra, cycles, pc)
               : fmt::format("more=fuel{}-{} fuel=more if more<0 then refuel({},1) end", extra,
                             cycles, pc);
  }
  std::string jump(const Instruction& at) const {
    return fmt::format("{} goto at{}", pay(at.target), at.target);
  }
  std::string marker() const { return fmt::format("{}{}]]", kMarker, pc_); }

  std::string name(Operand operand) const {
    if (const auto* number = program_.constant<Fix>(operand)) return integer(encode(*number));
    if (const auto* bytes = program_.constant<std::string>(operand)) return lua_literal(*bytes);
    if (const auto* truth = program_.constant<bool>(operand)) return *truth ? "true" : "false";
    if (program_.constant<std::monostate>(operand)) return "nil";
    if (operand.kind == Operand::Kind::Upvalue) {
      return cells_in_table_ ? fmt::format("cells[{}]", operand.index + 1)
                             : fmt::format("c{}", operand.index);
    }
    if (operand.kind == Operand::Kind::Register && operand.index >= locals_) {
      return fmt::format("spilled[{}]", operand.index);
    }
    return variable_name(program_, operand);
  }

  std::string item(const Instruction& at) const {
    const Operand key = at.in[1];
    const auto* number = program_.constant<Fix>(key);
    return fmt::format("({})[{}]", name(at.in[0]),
                       number                               ? integer(encode_key(*number))
                       : key.kind == Operand::Kind::Literal ? name(key)
                                                            : fmt::format("key[{}]", name(key)));
  }

  std::string names(std::span<const Operand> operands) const {
    std::string text;
    for (const Operand operand : operands)
      text.append(text.empty() ? "" : ",").append(name(operand));
    return text;
  }

  // The inputs from `first` on, then the open list.
  std::string list(const Instruction& at, size_t first) {
    const auto fixed = std::span(at.in).subspan(first);
    const std::string open = at.takes_open ? std::exchange(open_, {}) : "";
    const char* comma = !fixed.empty() && at.takes_open ? "," : "";
    if (fixed.size() <= kLongestList) return names(fixed) + comma + open;
    return fmt::format("spread({{[0]={},{}}}{}{})", fixed.size(), names(fixed), comma, open);
  }

  // Gives the instruction's outputs, or the open list, from an expression with any number of
  // values.
  void give(const Instruction& at, const std::string& values) {
    depth_ = at.takes_open ? depth_ + 1 : 0;
    if (at.gives_open) {
      open_ = !lower::ends_segment(at)
                  ? values
                  : fmt::format("pay({},{},{}{})", program_.code[pc_ + 1].segment_cycles, pc_ + 1,
                                marker(), values);
      if (depth_ % kDeepestCalls == kDeepestCalls - 1) {
        write(" more=gather({})", std::exchange(open_, "spread(more)"));
      }
      return;
    }
    text_ += marker();
    if (is_metered(at)) {
      write("{},more={}", at.out.empty() ? "unused" : name(at.out[0]), values);
      if (lower::ends_segment(at)) write(" {}", pay(pc_ + 1, "+more"));
      return;
    }
    if (at.out.size() > kLongestList) {
      write("more={{{}}}", values);
      for (size_t i = 0; i < at.out.size(); ++i) write(" {}=more[{}]", name(at.out[i]), i + 1);
    } else {
      write("{}={}", at.out.empty() ? "more" : names(at.out), values);
    }
    if (lower::ends_segment(at)) write(" {}", pay(pc_ + 1));
  }

  // Lua's own operators serve where they agree with PICO-8's. A metamethod must see the operands
  // as the cart gave them, so rearranging is only for carts that have none.
  std::string binary(const Instruction& at) const {
    const std::string a = name(at.in[0]);
    const std::string b = name(at.in[1]);
    const auto* constant = program_.constant<Fix>(at.in[1]);
    const bool plain = !program_.uses_metatables;
    switch (at.op) {
      case Op::Add: return fmt::format("{} + {}", a, b);
      case Op::Subtract: return fmt::format("{} - {}", a, b);
      case Op::BitAnd: return fmt::format("{} & {}", a, b);
      case Op::BitOr: return fmt::format("{} | {}", a, b);
      case Op::BitXor: return fmt::format("{} ~ {}", a, b);
      case Op::Modulo:
        if (constant && *constant > 0_fx) return fmt::format("{} % {}", a, b);
        break;
      case Op::Divide:
      case Op::FloorDivide:
        if (!plain || !constant || !constant->is_whole() || *constant <= 0_fx) break;
        // Lua rounds down, and PICO-8 towards zero.
        return fmt::format("({0} + 0 < 0 and {0} + {1} or {0}) // {2} & -(1<<{3})", a,
                           integer(encode({constant->floor() - 1})), constant->floor(),
                           at.op == Op::Divide ? 32 : 48);
      case Op::Multiply:
        if (!plain) break;
        if (constant && constant->is_whole()) return fmt::format("{} * {}", a, constant->floor());
        if (const auto* factor = program_.constant<Fix>(at.in[0]); factor && factor->is_whole()) {
          return fmt::format("{} * {}", factor->floor(), b);
        }
        return fmt::format("({} // (1<<32)) * ({} // (1<<32)) << 16 & -(1<<32)", a, b);
      default: break;
    }
    return fmt::format("{}({},{})", helper(at.op), a, b);
  }

  std::string expression(const Instruction& at) {
    switch (at.opcode) {
      case Opcode::Move: return name(at.in[0]);
      case Opcode::Unary:
        if (at.op == Op::Not) return fmt::format("not {}", name(at.in[0]));
        if (at.op == Op::Negate) return fmt::format("- {}", name(at.in[0]));
        return fmt::format("{}({})", helper(at.op), name(at.in[0]));
      case Opcode::Binary: return binary(at);
      case Opcode::Concat: return fmt::format("concat({})", list(at, 0));
      case Opcode::NewTable: return fmt::format("new_table({},{})", at.number, at.fields);
      case Opcode::GetIndex: return item(at);
      case Opcode::SetList:
        return fmt::format("set_list({},{},{})", name(at.in[0]), at.number, list(at, 1));
      case Opcode::NewCell: return fmt::format("{{{}}}", name(at.in[0]));
      case Opcode::GetCell: return name(at.in[0]) + "[1]";
      case Opcode::Closure:
        return std::ssize(at.in) > kMostCellLocals
                   ? fmt::format("make[{}]{{{}}}", at.number, names(at.in))
                   : fmt::format("make[{}]({})", at.number, names(at.in));
      case Opcode::Vararg: return "same(...)";
      default: return fmt::format("({})({})", callee(at), list(at, 1));
    }
  }

  std::string comparison(const Instruction& at) const {
    if (at.op == Op::None) return name(at.in[0]);
    const char* relation = at.op == Op::Less ? "<" : at.op == Op::LessEqual ? "<=" : "==";
    std::string plain = name(at.in[0]) + relation + name(at.in[1]);
    const auto may_be_string = [&](Operand operand) {
      return operand.kind != Operand::Kind::Literal || program_.constant<std::string>(operand);
    };
    if (!std::all_of(at.in.begin(), at.in.end(), may_be_string)) return plain;
    return fmt::format("(slow_strings and compare_strings({},{}) or {})==true", names(at.in),
                       static_cast<int>(at.op), plain);
  }

  // Whether it is sin() or cos() of what arithmetic has just worked out.
  bool is_wave_of_number(const Instruction& at) const {
    if (!at.is_quiet || is_target_[pc_] || program_.uses_metatables) return false;
    const Builtin builtin = *program_.constant<Builtin>(at.in[0]);
    const Instruction& before = program_.code[pc_ - 1];
    return (builtin == Builtin::Sin || builtin == Builtin::Cos) &&
           before.opcode == Opcode::Binary && before.out[0] == at.in[1];
  }

  // As sin() and cos() do.
  void look_up_wave(const Instruction& at) {
    const Fix shift = {*program_.constant<Builtin>(at.in[0]) == Builtin::Sin ? 2 : 2 - 0x4000};
    write("{}{}=sines[({} + {} >> 34 & {}) + 1]", marker(), name(at.out[0]), name(at.in[1]),
          integer(encode(shift)), kSineSteps - 1);
  }

  void instruction(const Instruction& at) {
    switch (at.opcode) {
      case Opcode::Pass: return;
      case Opcode::SetIndex: return write("{};{}={}", marker(), item(at), name(at.in[2]));
      case Opcode::SetCell: return write("{}{}[1]={}", marker(), name(at.in[0]), name(at.in[1]));
      case Opcode::TailCall: {
        // A builtin comes back, to pay for the return.
        const std::string call = expression(at);
        write("{}if not is_builtin[{}] then return {} end", marker(), name(at.in[0]), call);
        return give(at, call);
      }
      case Opcode::Return:
        // This also keeps pay(), which looks at its caller, from being a tail call.
        if (at.takes_open) return write("{}do return same({}) end", marker(), list(at, 0));
        return write("{}do return {} end", marker(), list(at, 0));
      case Opcode::Refund:
        return write("{}more=ration({}) {}", marker(), name(at.in[0]), pay(pc_ + 1, "+more"));
      case Opcode::Jump: return write("{}{}", marker(), jump(at));
      case Opcode::Branch:
        return write("{}if {}({}) then {} end {}", marker(), at.sense ? "" : "not ", comparison(at),
                     jump(at), pay(pc_ + 1));
      case Opcode::ForPrepare:
        return write("{}{}=prepare_loop({}) if {}<0 then {} end {}", marker(), names(at.out),
                     names(at.in), name(at.out[2]), jump(at), pay(pc_ + 1));
      case Opcode::ForLoop:
        return write("{0}if {3}>0 then {3}={3}-1 {1}={1}+{2} {4} end {5}", marker(),
                     name(at.out[0]), name(at.out[1]), name(at.out[2]), jump(at), pay(pc_ + 1));
      default: return is_wave_of_number(at) ? look_up_wave(at) : give(at, expression(at));
    }
  }

  const lower::Program& program_;
  std::vector<bool> is_target_;
  std::string text_;
  std::string open_;  // The expression for the open list, which waits for its taker.
  int depth_ = 0;
  int locals_ = 0;
  int pc_ = 0;
  bool cells_in_table_ = false;
  bool owns_fuel_ = false;  // Other functions have it as an upvalue, which is best read once.
};

}  // namespace

std::string translate(const lower::Program& program) { return Translator(program).run(); }

std::optional<int> instruction_at(std::string_view chunk, int line) {
  size_t start = 0;
  for (; line > 1 && start != std::string_view::npos; --line) start = chunk.find('\n', start + 1);
  if (start == std::string_view::npos || !chunk.substr(start).starts_with(kMarker)) return {};
  int pc = 0;
  std::from_chars(&chunk[start + kMarker.size()], chunk.data() + chunk.size(), pc);
  return pc;
}

std::string variable_name(const lower::Program& program, Operand operand) {
  if (const auto* builtin = program.constant<Builtin>(operand)) {
    return fmt::format("b{}", static_cast<int>(*builtin));
  }
  return fmt::format("{}{}", operand.kind == Operand::Kind::Static ? 'g' : 'r', operand.index);
}

}  // namespace tcart::luavm
