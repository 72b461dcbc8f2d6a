#include "sweep/sweep.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <set>

#include "base/number_text.h"
#include "base/p8scii.h"
#include "io/parallel.h"
#include "loop/edit.h"
#include "syntax/parser.h"

namespace tcart::sweep {
namespace {

using syntax::Expr;
using syntax::ExprKind;
using syntax::Stmt;
using syntax::StmtKind;

constexpr std::string_view kListPrefix = "_=";
constexpr int kUsualSteps = 8;
constexpr int kMostUnitSteps = 16;

// The spans are into kListPrefix followed by the text.
std::vector<Expr> parse_list(std::string_view text) {
  std::string reason = "it has more after the expression";
  try {
    syntax::Block block = syntax::parse(fmt::format("{}{}", kListPrefix, text));
    if (block.size() == 1) return std::move(block[0].values);
  } catch (const CartError& error) {
    reason = error.what();
  }
  throw InputError(fmt::format("'{}' is not PICO-8 Lua: {}", to_utf8(text), reason));
}

void check_count(double count) {
  if (count <= kMostValues) return;
  throw InputError(fmt::format("that is {:.0f} values, and a sheet holds {}", count, kMostValues));
}

std::string numeral(double value) {
  std::string text = fmt::format("{:.5f}", value);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text == "-0" ? "0" : text;
}

// Spaces keep it from joining its neighbours, and parentheses from being torn apart by them.
std::string insertion(const std::string& value) {
  return parse_literal(value) ? fmt::format(" {} ", value) : fmt::format("({})", value);
}

loop::Edits edits_for(const std::vector<Variation>& variations,
                      const std::vector<std::string>& combination) {
  loop::Edits edits;
  for (size_t at = 0; at < variations.size(); ++at) {
    for (const Span place : variations[at].places)
      edits.push_back({place, insertion(combination[at])});
  }
  std::sort(edits.begin(), edits.end(),
            [](const loop::Edit& a, const loop::Edit& b) { return a.span.begin < b.span.begin; });
  for (size_t at = 1; at < edits.size(); ++at) {
    if (edits[at].span.begin < edits[at - 1].span.end) {
      throw InputError("two of the expressions to replace overlap");
    }
  }
  return edits;
}

}  // namespace

std::vector<Span> find_expression(std::string_view code, std::string_view expression) {
  const std::vector<Expr> wanted = parse_list(expression);
  if (wanted.size() != 1) throw InputError("give one expression to replace, not a list");
  const syntax::Block tree = syntax::parse(code);

  std::set<const Expr*> not_values;
  std::vector<const Expr*> settings;  // What a wanted variable is set to, or null if that varies.
  const auto on_statement = [&](const Stmt& statement) {
    if (statement.kind == StmtKind::Call) not_values.insert(statement.values.data());
    const bool plain = statement.kind == StmtKind::Assign || statement.kind == StmtKind::Local;
    for (size_t at = 0; at < statement.targets.size(); ++at) {
      not_values.insert(&statement.targets[at]);
      if (statement.targets[at] != wanted[0]) continue;
      settings.push_back(plain && at < statement.values.size() ? &statement.values[at] : nullptr);
    }
  };
  std::vector<Span> places;
  syntax::walk(tree, on_statement, [&](const Expr& expr) {
    if (expr.kind == ExprKind::Function) {
      for (const Expr& parameter : expr.children) not_values.insert(&parameter);
    }
    if (expr.shorthand) not_values.insert(expr.children.data());
    if (expr == wanted[0] && !not_values.contains(&expr)) places.push_back(expr.span);
  });
  if (settings.size() == 1 && settings[0] != nullptr) return {settings[0]->span};
  std::sort(places.begin(), places.end(), [](Span a, Span b) { return a.begin < b.begin; });
  return places;
}

std::vector<std::string> listed_values(std::string_view list) {
  const std::string parsed = fmt::format("{}{}", kListPrefix, list);
  std::vector<std::string> values;
  for (const Expr& value : parse_list(list)) values.emplace_back(loop::text_at(parsed, value.span));
  check_count(static_cast<double>(values.size()));
  return values;
}

std::vector<std::string> range_values(std::string_view range) {
  const auto malformed = [&] {
    return InputError(fmt::format(
        "'{}' is not a range; write FROM:TO or FROM:TO:STEP, with numbers that PICO-8 can hold",
        to_utf8(range)));
  };
  std::vector<double> numbers;
  for (size_t at = 0; at <= range.size();) {
    const std::string part(range.substr(at, range.find(':', at) - at));
    char* end = nullptr;
    numbers.push_back(std::strtod(part.c_str(), &end));
    if (part.empty() || *end != '\0' || !(std::abs(numbers.back()) < 32768)) throw malformed();
    at += part.size() + 1;
  }
  if (numbers.size() < 2 || numbers.size() > 3) throw malformed();
  const double from = numbers[0];
  const double width = std::abs(numbers[1] - from);
  const bool counts = from == std::floor(from) && width == std::floor(width) && width != 1 &&
                      width <= kMostUnitSteps;
  const double step = numbers.size() == 3 ? std::abs(numbers[2]) : counts ? 1 : width / kUsualSteps;
  if (step == 0) throw InputError("the range's step cannot be 0");
  const double count = std::floor(width / step + 1e-6) + 1;
  check_count(count);
  std::vector<std::string> values(static_cast<size_t>(count));
  for (size_t at = 0; at < values.size(); ++at) {
    values[at] = numeral(from + std::copysign(step, numbers[1] - from) * static_cast<double>(at));
  }
  return values;
}

std::vector<std::vector<std::string>> combinations(const std::vector<Variation>& variations) {
  double count = 1;
  for (const Variation& variation : variations)
    count *= static_cast<double>(variation.values.size());
  check_count(count);
  std::vector<std::vector<std::string>> all(static_cast<size_t>(count));
  size_t stride = all.size();
  for (const Variation& variation : variations) {
    stride /= variation.values.size();
    for (size_t at = 0; at < all.size(); ++at) {
      all[at].push_back(variation.values[at / stride % variation.values.size()]);
    }
  }
  return all;
}

std::string label_of(const std::vector<std::string>& combination) {
  std::string label;
  for (const std::string& value : combination)
    label.append(label.empty() ? "" : ", ").append(value);
  return label;
}

std::vector<std::vector<Frame>> play_each(std::string_view code, const Rom& rom,
                                          const runtime::Settings& settings,
                                          const std::vector<Variation>& variations,
                                          const loop::Clip& clip,
                                          const std::function<void()>& on_done) {
  const std::vector<std::vector<std::string>> cells = combinations(variations);
  const size_t count = cells.size();
  if (count * clip.pictures() > kMostPictures) {
    throw InputError(fmt::format("{} values of {} frames are more than a sweep's {} pictures",
                                 count, clip.pictures(), kMostPictures));
  }
  std::vector<std::vector<Frame>> pictures(count);
  io::parallel_for(count, 0, [&](size_t index) {
    const loop::Edits edits = edits_for(variations, cells[index]);
    pictures[index].reserve(clip.pictures());
    try {
      loop::play({loop::edited(code, edits), rom}, settings, clip,
                 [&](const Frame& frame) { pictures[index].push_back(frame); });
    } catch (const CartError& error) {
      Diagnostic diagnostic = error.diagnostic();
      diagnostic.span = loop::original_span(diagnostic.span, edits);
      diagnostic.message += fmt::format(" (with the value{} {})", variations.size() > 1 ? "s" : "",
                                        to_utf8(label_of(cells[index])));
      throw CartError(diagnostic);
    }
    if (on_done) on_done();
  });
  return pictures;
}

}  // namespace tcart::sweep
