#pragma once

#include <span>

#include "builtins/registry.h"

// Copies of the hottest builtins that cannot fail, each for one count of arguments that are all
// numbers. The compiler makes them from the ordinary code, with its checks folded away.
namespace tcart::builtins {

// Gives the first result, or nil. `context` lends the machine.
using Unboxed = Value (*)(const Call& context, Fix, Fix, Fix, Fix, Fix) noexcept;

struct UnboxedForm {
  Builtin builtin;
  size_t count;
  Unboxed run;
};

template <Builtin builtin, void (*run)(Call&), int count>
// NOLINTNEXTLINE(bugprone-exception-escape): `pal` throws only for a table, and these are numbers.
[[gnu::flatten]] Value run_unboxed(const Call& context, Fix a, Fix b, Fix c, Fix d,
                                   Fix e) noexcept {
  const Value arguments[] = {a, b, c, d, e};
  Value results[4];
  Call call{context.machine, context.heap, context.host, arguments, count, results};
  const Signature& signature = begin_call(builtin, Operation::LightCall, call);
  run(call);
  end_call(signature, call);
  return results[0];
}

template <Builtin builtin, void (*run)(Call&), int count>
inline constexpr UnboxedForm kUnboxed = {builtin, count, run_unboxed<builtin, run, count>};

std::span<const UnboxedForm> unboxed_shapes();
std::span<const UnboxedForm> unboxed_sprites();
std::span<const UnboxedForm> unboxed_state();
std::span<const UnboxedForm> unboxed_memory();
std::span<const UnboxedForm> unboxed_maths();

inline Unboxed find_unboxed(Builtin builtin, size_t count) {
  for (const auto forms :
       {unboxed_shapes(), unboxed_sprites(), unboxed_state(), unboxed_memory(), unboxed_maths()}) {
    for (const UnboxedForm& form : forms) {
      if (form.builtin == builtin && form.count == count) return form.run;
    }
  }
  return nullptr;
}

}  // namespace tcart::builtins
