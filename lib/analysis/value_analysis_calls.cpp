#include <algorithm>
#include <bit>

#include "analysis/value_analysis.h"

namespace tcart::analysis {
namespace {

constexpr type::Set kPrimitive = type::kFalsy | type::kTrue | type::kNumber;

// It neither keeps its arguments nor gives back anything but numbers, booleans and nil.
bool gives_primitives(Builtin builtin) {
  const Signature& signature = signature_of(builtin);
  if (builtin == Builtin::Select || builtin == Builtin::Type || builtin == Builtin::Assert ||
      builtin == Builtin::Stat)
    return false;
  const bool reads_only = builtin == Builtin::Pal || builtin == Builtin::Print ||
                          builtin == Builtin::Printh || builtin == Builtin::Count ||
                          builtin == Builtin::Rawlen;
  return reads_only || !overlap(signature.reads | signature.writes, State::Tables);
}

Value random_below(const Value& limit) {
  if (limit.types == 0) return {};
  return limit.least < 0 ? Value::any_number() : Value::between(0, std::max(limit.most - 1, 0));
}

}  // namespace

Value ValueAnalysis::callee(Ref call) const {
  return call.is(Kind::Call) ? value(call[0]) : field(value(call[0]).tables, call[1].id());
}

Ref ValueAnalysis::only_callable(const Value& function) const {
  if (function.may_be(type::kForeign) || !std::has_single_bit(function.functions) ||
      function.lap == Value::kAnyLap)
    return {};
  return callables_[function.lap * 64 + std::countr_zero(function.functions)];
}

std::optional<Builtin> ValueAnalysis::only_builtin(const Value& function) const {
  const Ref only = only_callable(function);
  return only.is(Kind::Builtin) ? std::optional(only.builtin()) : std::nullopt;
}

Ref ValueAnalysis::only_function(const Value& function) const {
  const Ref only = only_callable(function);
  return only.is(Kind::Function) ? only : Ref();
}

std::optional<Builtin> ValueAnalysis::builtin_called(Ref call) const {
  if (!call.is(Kind::Call)) return {};
  return call[0].is(Kind::Builtin) ? call[0].builtin() : only_builtin(value(call[0]));
}

Sites ValueAnalysis::functions_called(Ref part) const {
  if (part.is(Kind::ForIn)) return walked_by(part) ? 0 : escaped_.functions;
  if (!part.is_call()) return 0;
  const Value target = callee(part);
  Sites called = target.functions | (target.may_be(type::kForeign) ? escaped_.functions : 0);
  for_each_target(part, [&](Ref callable) {
    if (!callable.is(Kind::Builtin) || callable.builtin() != Builtin::Foreach) return;
    const Value visitor = listed(part.children(1), 1);
    called |= visitor.functions | (visitor.may_be(type::kForeign) ? escaped_.functions : 0);
  });
  return called;
}

Value ValueAnalysis::invoke(Ref call) {
  for (const Ref part : call.children()) evaluate(part);
  const bool method = call.is(Kind::Method);
  if (!method && call[0].is(Kind::Builtin)) return call_builtin(call[0].builtin(), call);
  const Value target = callee(call);
  Value result;
  for_each_callable(target, [&](Ref callable) {
    if (callable.is(Kind::Function)) {
      result.join(
          enter(callable, method ? &value(call[0]) : nullptr, call.children(method ? 2 : 1)));
    } else {
      result.join(method ? call_unmodelled(call) : call_builtin(callable.builtin(), call));
    }
  });
  if (target.may_be(type::kForeign)) result.join(call_unmodelled(call));
  return result;
}

Value ValueAnalysis::enter(Ref function, const Value* first, Ref::Siblings arguments) {
  int place = first != nullptr ? -1 : 0;
  const auto argument = [&](int index) { return index < 0 ? *first : listed(arguments, index); };
  for (const Ref parameter : function.children()) {
    if (parameter.is(Kind::Variable)) assign_to(parameter, argument(place++));
    if (!parameter.is(Kind::Vararg)) continue;
    const int most = static_cast<int>(arguments.span().size()) + kResults;
    for (; place < most; ++place) escape(argument(place));
  }
  return results_[function_index(function)][0].value;
}

Value ValueAnalysis::later_result(Ref call, int place) const {
  if (!call.is_call()) return escaped_;
  Value result;
  if (callee(call).may_be(type::kForeign)) result = escaped_;
  for_each_target(call, [&](Ref callable) {
    if (callable.is(Kind::Function)) {
      result.join(results_[function_index(callable)][std::min(place, kResults - 1)].value);
    } else if (signature_of(callable.builtin()).returns != Returns::Many) {
      result.types |= type::kNil;
    } else if (callable.builtin() == Builtin::Unpack && call.is(Kind::Call)) {
      result.join(value(call));
    } else {
      result.join(gives_primitives(callable.builtin()) ? Value::of(kPrimitive) : escaped_);
    }
  });
  return result;
}

Value ValueAnalysis::call_unmodelled(Ref call) {
  if (call.is(Kind::Method)) escape(value(call[0]));
  for (const Ref argument : call.children(1)) {
    escape(value(argument));
    for (int place = 1; argument.spreads() && place < kResults; ++place) {
      escape(later_result(argument, place));
    }
  }
  return escaped_;
}

Value ValueAnalysis::character_code(Ref call) const {
  const Value text = listed(call.children(1), 0);
  const Value place = call[2] ? value(call[2]).as_argument() : Value::exactly(1_fx);
  if (text.types == 0 || place.types == 0) return {};
  const Value nil = Value::of(type::kNil);
  if (!text.only(type::kText) || text.text == Value::kSomeText || call.last().spreads()) {
    return Value::whole_between(0, UINT8_MAX) | nil;
  }
  const std::string& bytes = outline_.symbols.text(text.text).bytes;
  const int first = Fix{place.least}.floor();
  const int last = Fix{place.most}.floor();
  Value code = first < 1 || last > std::ssize(bytes) ? nil : Value{};
  for (int i = std::max(first, 1); i <= std::min<int>(last, std::ssize(bytes)); ++i) {
    code.join(Value::exactly(Fix::from_int(static_cast<uint8_t>(bytes[i - 1]))));
  }
  return code;
}

Value ValueAnalysis::call_builtin(Builtin builtin, Ref call) {
  const Signature& signature = signature_of(builtin);
  const auto argument = [&](int place) { return listed(call.children(1), place); };
  const Value first = argument(0);
  if (first.types == 0) return {};
  const Value nil = Value::of(type::kNil);
  if (signature.is_pure() && signature.returns == Returns::Number) {
    const bool several = signature.parameters.size() > 1;
    return apply(builtin, first.as_argument(), several ? argument(1).as_argument() : nil,
                 several ? argument(2).as_argument() : nil);
  }
  const type::Set text = type::kPlainText | (first.types & type::kControlText);
  switch (builtin) {
    case Builtin::Rnd: {
      const Value limit = first.without(type::kTable).as_argument();
      Value result =
          random_below(!call[1] || call[1].spreads() ? limit | Value::exactly(1_fx) : limit);
      for_each_heap(first.tables, [&](const Heap& heap) {
        result.join(heap.length > 0 ? heap.items.value : heap.items.value | nil);
      });
      return result;
    }
    case Builtin::T:
    case Builtin::Time: return Value::between(0, INT32_MAX);
    case Builtin::Pget:
    case Builtin::Sget: return Value::whole_between(0, pokes_ ? UINT8_MAX : 15);
    case Builtin::Peek:
      return call.count() == 2 && !call[1].spreads() ? apply(Op::Peek, first)
                                                     : apply(Op::Peek, first) | nil;
    case Builtin::Mget: return Value::whole_between(0, UINT8_MAX);
    case Builtin::Btn:
    case Builtin::Btnp:
      if (!call[1]) return Value::any_number(kFractionBits);
      return Value::of(first.is_number() ? type::kBoolean : kPrimitive);
    case Builtin::Ord: return character_code(call);
    case Builtin::Chr:
      return Value::of(first.within(16_fx, 255_fx) && call.count() == 2 ? type::kPlainText
                                                                        : type::kText);
    case Builtin::Sub:
      return Value::of(first.only(type::kText | type::kNumber) ? text : text | type::kNil);
    case Builtin::Tostr:
    case Builtin::Tostring: return Value::of(text);
    case Builtin::Type: return Value::of(type::kPlainText | type::kNil);
    case Builtin::Stat: return Value::of(kPrimitive | type::kText);
    case Builtin::Count:
      return first.only(type::kTable) ? Value::whole_between(0, INT16_MAX) : Value::of(kPrimitive);
    case Builtin::Split:
      write_item(1, Value::whole_between(1, INT16_MAX), Value::of(type::kNumber | text));
      return Value{.types = type::kTable, .tables = 1} | (first.only(type::kText) ? Value{} : nil);
    case Builtin::Add:
      write_item(first.tables, Value::whole_between(1, INT16_MAX), argument(1));
      return first.only(type::kTable) ? argument(1) : argument(1) | nil;
    case Builtin::Del:
    case Builtin::Deli: shrink(first.tables); [[fallthrough]];
    case Builtin::Unpack: return items(first.tables) | nil;
    case Builtin::Foreach: {
      const Value item =
          items(first.tables).without(type::kNil) | Value::of(first.types & type::kText);
      const Value visitor = argument(1);
      bool plain = !visitor.may_be(type::kForeign);
      for_each_callable(visitor.functions, [&](Ref callable) {
        plain &= callable.is(Kind::Function);
        if (callable.is(Kind::Function)) enter(callable, &item, {nullptr, nullptr});
      });
      return plain ? nil : call_unmodelled(call);
    }
    case Builtin::Setmetatable:
      changed_ |= (argument(1).tables & ~metatables_) != 0;
      metatables_ |= argument(1).tables;
      return first;
    case Builtin::Getmetatable:
      return {.types = type::kTable | type::kNil, .tables = metatables_ | escaped_.tables};
    case Builtin::Pack: escape({.types = type::kTable, .tables = 1}); break;
    default: break;
  }
  if (!gives_primitives(builtin)) return call_unmodelled(call);
  return Value::of(signature.returns == Returns::Number ? type::kNumber : kPrimitive);
}

}  // namespace tcart::analysis
