#include "verify/blank.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/ascii.h"
#include "base/spelling.h"
#include "golden/recording.h"

namespace tcart::verify {
namespace {

bool is_all(const golden::Track& track, golden::Digest digest) {
  return std::all_of(track.begin(), track.end(), [&](golden::Digest d) { return d == digest; });
}

// A function that nothing else names, and whose name is nearly a callback's.
std::optional<Diagnostic> misspelt_callback(std::string_view code) {
  constexpr std::string_view kKeyword = "function ";
  const std::vector<std::string> callbacks = {"_draw", "_update", "_update60", "_init"};
  for (size_t at = code.find(kKeyword); at != code.npos; at = code.find(kKeyword, at + 1)) {
    const std::string_view rest = code.substr(at + kKeyword.size(), 32);
    const std::string_view name = trim(rest.substr(0, rest.find('(')));
    if (std::find(callbacks.begin(), callbacks.end(), name) != callbacks.end()) continue;
    const std::string advice = did_you_mean(name, callbacks);
    if (advice.empty() ||
        code.find(fmt::format("{}(", name), at + kKeyword.size() + 1) != code.npos) {
      continue;
    }
    const auto begin = static_cast<uint32_t>(name.data() - code.data());
    return Diagnostic{{begin, begin + static_cast<uint32_t>(name.size())},
                      fmt::format("nothing calls '{}'{}", to_utf8(name), advice)};
  }
  return std::nullopt;
}

}  // namespace

bool draws_nothing(const golden::Tracks& tracks) {
  static const golden::Digest kBlack = golden::digest_of(Frame{});
  return is_all(tracks.pictures, kBlack);
}

bool does_nothing(const golden::Tracks& tracks) {
  return draws_nothing(tracks) && is_all(tracks.sound, {}) && is_all(tracks.output, {});
}

std::optional<archive::Problem> blank_problem(const Cart& cart, const golden::Tracks& tracks) {
  if (!draws_nothing(tracks)) return std::nullopt;
  archive::Problem problem{
      archive::Fault::Blank,
      fmt::format("draws nothing in {:.5g} s", double(tracks.length()) / runtime::kTicksPerSecond)};
  if (const std::optional<Diagnostic> slip = misspelt_callback(cart.code)) {
    problem.detail = trim(describe(cart, *slip));
    problem.location = locate(cart, slip->span.begin);
  } else if (!does_nothing(tracks)) {
    return std::nullopt;
  } else if (cart.code.empty()) {
    problem.message = "draws nothing: it has no code";
  } else {
    problem.detail =
        "in tcart.toml, give it 'input' if it waits for a button, or 'skip' if it is "
        "not a cart";
  }
  return problem;
}

}  // namespace tcart::verify
