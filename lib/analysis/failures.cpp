// Which operations can stop with an error.

#include <algorithm>

#include "analysis/effects.h"

namespace tcart::analysis {
namespace {

// Whatever its arguments are.
bool never_fails(Builtin builtin, int arguments) {
  using enum Builtin;
  for (const Builtin lenient :
       {Rnd, Print, Printh, Yield, Tostr, Ord, All, Pal, Palt, Btn, Btnp, Spr, Sfx, Music, Del}) {
    if (builtin == lenient) return true;
  }
  const Signature& signature = signature_of(builtin);
  const auto is_lenient = [](const Parameter& parameter) {
    return parameter.kind < Parameter::Kind::String;
  };
  return (builtin == Add && arguments == 2) ||
         (signature.writes != State::Everything &&
          std::all_of(signature.parameters.listed.begin(), signature.parameters.listed.end(),
                      is_lenient));
}

bool accepts(Op op, const Value& left, const Value& right) {
  const auto both = [&](type::Set types) {
    return !left.may_be(static_cast<type::Set>(~types)) &&
           !right.may_be(static_cast<type::Set>(~types));
  };
  switch (op) {
    case Op::Not:
    case Op::And:
    case Op::Or:
    case Op::Equal:
    case Op::NotEqual: return true;
    case Op::Length: return both(type::kTable | type::kText);
    case Op::Concat: return both(type::kNumber | type::kText);
    default: return both(type::kNumber);
  }
}

}  // namespace

bool EffectAnalysis::may_fail(Ref part) const {
  const auto may_be_nil = [&](Ref key) { return values_.value(key).may_be(type::kNil); };
  switch (part.kind()) {
    case Kind::Unary:
    case Kind::Binary:
    case Kind::Compound:
      return !accepts(part.op(), values_.value(part[0]), values_.value(part.last()));
    case Kind::Index:
      return !values_.value(part[0]).only(type::kTable) ||
             (!outline_.is_read(part) && may_be_nil(part[1]));
    case Kind::Entry: return may_be_nil(part[0]);
    case Kind::For:
      for (const Ref bound : part.children(1, part.count() - 1)) {
        if (!values_.value(bound).is_number()) return true;
      }
      return false;
    case Kind::ForIn: return !values_.walked_by(part);
    case Kind::Call:
    case Kind::Method: {
      if (values_.walked_by(outline_.parent(part)) == part)
        return !values_.value(part[1]).only(type::kTable);
      bool fails = !values_.callee(part).only(type::kFunction) ||
                   (part.is(Kind::Method) && !values_.value(part[0]).only(type::kTable));
      values_.for_each_target(part, [&](Ref target) {
        const int arguments = part.last().spreads() ? -1 : part.count() - 1;
        fails |= target.is(Kind::Builtin) && !never_fails(target.builtin(), arguments);
      });
      return fails;
    }
    default: return false;
  }
}

bool EffectAnalysis::cannot_fail(Ref expression) const {
  for (const Ref part : expression.nodes()) {
    if (may_fail(part) || (part.is_call() && !values_.builtin_called(part))) return false;
  }
  return true;
}

}  // namespace tcart::analysis
