#include "semantics/signatures.h"

#include <algorithm>
#include <array>

namespace tcart {
namespace {

using enum State;

constexpr std::array<Signature, kBuiltinCount> kSignatures = {{
#define TCART_ROW(id, name, parameters, defaults, returns, reads, writes) \
  {name, parameters, defaults, Returns::returns, reads, writes},
    TCART_BUILTINS(TCART_ROW)
#undef TCART_ROW
}};

constexpr std::string_view name_of(Builtin builtin) {
  return kSignatures[static_cast<size_t>(builtin)].name;
}

constexpr auto kByName = [] {
  std::array<Builtin, kBuiltinCount> order{};
  for (size_t i = 0; i < order.size(); ++i) order[i] = static_cast<Builtin>(i);
  std::sort(order.begin(), order.end(),
            [](Builtin a, Builtin b) { return name_of(a) < name_of(b); });
  return order;
}();

}  // namespace

char Signature::parameter(size_t index) const {
  if (parameters.ends_with('*')) return parameters[std::min(index, parameters.size() - 2)];
  return index < parameters.size() ? parameters[index] : '\0';
}

const Signature& signature_of(Builtin builtin) { return kSignatures[static_cast<size_t>(builtin)]; }

std::optional<Builtin> find_builtin(std::string_view name) {
  const auto found = std::lower_bound(
      kByName.begin(), kByName.end(), name,
      [](Builtin builtin, std::string_view wanted) { return name_of(builtin) < wanted; });
  if (found == kByName.end() || name_of(*found) != name) return std::nullopt;
  return *found;
}

}  // namespace tcart
