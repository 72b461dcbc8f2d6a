#include "verify/blank.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/ascii.h"
#include "base/spelling.h"
#include "golden/recording.h"
#include "syntax/parser.h"

namespace tcart::verify {
namespace {

bool is_all(const golden::Track& track, golden::Digest digest) {
  return std::all_of(track.begin(), track.end(), [&](golden::Digest d) { return d == digest; });
}

const std::vector<std::string> kCallbacks = {"_draw", "_update", "_update60", "_init"};

bool is_callback(const syntax::Expr& name) {
  return std::find(kCallbacks.begin(), kCallbacks.end(), name.text) != kCallbacks.end();
}

bool defines_function(const syntax::Stmt& statement) {
  return !statement.targets.empty() && !statement.values.empty() &&
         statement.values[0].kind == syntax::ExprKind::Function;
}

// A function that nothing else names, and whose name is nearly a callback's.
std::optional<Diagnostic> misspelt_callback(const syntax::Block& tree) {
  std::map<std::string_view, int> mentions;
  syntax::for_each_expr(tree, [&](const syntax::Expr& node) { ++mentions[node.text]; });
  for (const syntax::Stmt& statement : tree) {
    if (!defines_function(statement)) continue;
    const syntax::Expr& name = statement.targets[0];
    if (name.kind != syntax::ExprKind::Name || is_callback(name) || mentions[name.text] > 1)
      continue;
    const std::string advice = did_you_mean(name.text, kCallbacks);
    if (advice.empty() && !name.text.starts_with('_')) continue;
    return Diagnostic{name.span, fmt::format("nothing calls '{}'{}", to_utf8(name.text), advice)};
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

bool only_defines(const Cart& cart) {
  using syntax::StmtKind;
  const syntax::Block tree = syntax::parse(cart.code);
  const auto is_inert = [](const syntax::Stmt& statement) {
    if (defines_function(statement)) {
      return !is_callback(statement.targets[0]) || statement.values[0].body.empty();
    }
    return statement.kind == StmtKind::Assign || statement.kind == StmtKind::Local;
  };
  return std::any_of(tree.begin(), tree.end(), defines_function) &&
         std::all_of(tree.begin(), tree.end(), is_inert) && !misspelt_callback(tree);
}

std::optional<archive::Problem> blank_problem(const Cart& cart, const golden::Tracks& tracks) {
  if (!draws_nothing(tracks)) return std::nullopt;
  archive::Problem problem{
      archive::Fault::Blank,
      fmt::format("draws nothing in {:.5g} s", double(tracks.length()) / runtime::kTicksPerSecond)};
  if (const std::optional<Diagnostic> slip = misspelt_callback(syntax::parse(cart.code))) {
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
