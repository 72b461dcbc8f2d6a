#include "minify/draft.h"

#include <algorithm>
#include <map>

#include "io/parallel.h"
#include "lower/costs.h"
#include "minify/barriers.h"
#include "minify/names.h"
#include "minify/opaque_names.h"
#include "minify/printer/printer.h"
#include "minify/whole/guesser.h"
#include "platforms/hazards.h"
#include "syntax/scopes.h"

namespace tcart::minify {
namespace {

// For a tweet at effort 1. A visit takes about ten nanoseconds.
constexpr Visits kBaseVisits = 6'000'000;
constexpr int kTweetNodes = 150;
constexpr int kLargestRestart = 1000;
// However large the cart, tidying and the first descent get no more than this each.
constexpr Visits kMostFirstVisits = 200'000'000;

Visits visits_for(int effort, int nodes) {
  // It grows with the square root of the size, up to a point.
  int scale = 4;
  while (scale < 7 && scale * scale * kTweetNodes < 16 * nodes) ++scale;
  const Visits small = std::min<Visits>(nodes + 10, kTweetNodes / 2);
  return (kBaseVisits << (effort - 1)) * scale / 4 * small / (kTweetNodes / 2);
}

// Past a point, a search gains less from going on than another does from starting afresh.
int attempts_within(Visits budget, int nodes) {
  constexpr Visits kVisitsForEachNode = 20'000;
  const auto count = static_cast<int>(budget / (kVisitsForEachNode * std::max(nodes, kTweetNodes)));
  // An odd one out would leave a core idle.
  return std::max(1, count / 2 * 2);
}

// Annealing ends at much the same length from the same start, so the later attempts start
// elsewhere.
void stray(Search& search, Visits budget, bool anneal_first) {
  constexpr int kSlack = 4;
  search.withhold_rules();
  search.descend(kMostFirstVisits);
  if (anneal_first) search.anneal(search.visits() + budget / 8, 35);
  search.try_bold_rules(search.visits() + budget / 2, kSlack);
  search.use_all_rules();
  search.descend(search.visits() + kMostFirstVisits);
}

// A variable that took a local builtin's name is a local of the top level. Declaring it so lets it
// be renamed at no change in cycles.
syntax::Block with_builtin_names_declared(syntax::Block program) {
  const syntax::Scopes scopes = syntax::resolve(program);
  std::vector<bool> seen(scopes.symbols.size(), false);
  for (syntax::Stmt& stmt : program) {
    const auto note = [&](const syntax::Expr& expr) {
      if (expr.kind == syntax::ExprKind::Name) seen[expr.symbol] = true;
    };
    if (scopes.uses_env || stmt.kind == syntax::StmtKind::Label || !stmt.blocks.empty() ||
        stmt.kind == syntax::StmtKind::Goto)
      break;
    for (const syntax::Expr& value : stmt.values) syntax::for_each_expr(value, note);
    if (stmt.kind == syntax::StmtKind::Assign && stmt.targets.size() == 1 &&
        stmt.targets[0].kind == syntax::ExprKind::Name) {
      const syntax::Symbol& symbol = scopes.of(stmt.targets[0]);
      const bool pays =
          (std::ssize(symbol.name) - 1) * (symbol.reads + symbol.writes) > std::ssize("local ");
      if (pays && !seen[stmt.targets[0].symbol] && symbol.kind == syntax::SymbolKind::Global &&
          lower::is_local_builtin(symbol.name))
        stmt.kind = syntax::StmtKind::Local;
    }
    syntax::for_each_expr(stmt, note);
  }
  return program;
}

int keyword_length(Ref node) {
  switch (node.kind()) {
    case Kind::Function: return 11;
    case Kind::For: return 8;
    case Kind::ForIn: return 10;
    case Kind::Repeat: return 11;
    case Kind::Return: return 6;
    case Kind::If: return node[2] ? 6 : 2;
    case Kind::Goto: return 4;
    case Kind::While:
    case Kind::Local:
    case Kind::Break:
    case Kind::Do: return 5;
    default: return node.is(Op::And) || node.is(Op::Not) ? 3 : node.is(Op::Or) ? 2 : 0;
  }
}

}  // namespace

std::string write_out(const Facts& facts, const NameWishes& wishes, bool quote_long_keys) {
  Names names = choose_names(facts, wishes);
  names.quote_long_keys = quote_long_keys;
  return print_shortest(facts.root(), facts.symbols, names);
}

std::optional<runtime::Program> compile(const Facts& facts, const Rom& rom) {
  try {
    return runtime::Program(write_out(facts), rom);
  } catch (const CartError&) {
    return {};
  }
}

Draft::Draft(const Job& job, bool same_cycles, const std::function<Tree(const Facts&)>& annotate)
    : job_(job),
      symbols_(std::make_unique<Symbols>(platforms::byte_weights(job.platform))),
      source_(import_program(same_cycles ? with_builtin_names_declared(job.program) : job.program,
                             job.marks, *symbols_)),
      source_facts_(std::make_unique<Facts>(*symbols_)) {
  for (VariableId id = 0; same_cycles && id < symbols_->variable_count(); ++id) {
    VariableInfo& info = symbols_->source_variable(id);
    info.pinned |= info.builtin && lower::is_local_builtin(info.name);
  }
  source_facts_->analyse(source_.root());
  symbols_->uses_hooks = source_facts_->finds_hooks();
  if (symbols_->opaque()) {
    source_ = with_short_opaque_names(*source_facts_, job.marks.names);
    source_facts_->analyse(source_.root());
  }
  source_ = with_barriers(*source_facts_);
  source_facts_->analyse(source_.root());
  if (annotate) {
    source_ = annotate(*source_facts_);
    source_facts_->analyse(source_.root());
  }
  release_keys(*source_facts_, job.marks.names);
  renamed_length_ = length_of(text());
}

std::string Draft::text_of(const Facts& version, const NameWishes& wishes) const {
  std::string plain = write_out(version, wishes);
  if (!platforms::has_link(job_.platform, plain)) return plain;
  std::string quoted = write_out(version, wishes, true);
  return platforms::has_link(job_.platform, quoted) && length_of(plain) <= length_of(quoted)
             ? plain
             : quoted;
}

void Draft::report(std::string_view stage) const {
  if (job_.options.on_progress) job_.options.on_progress(stage, search_->length());
}

bool Draft::is_done(const Search& search) const {
  if (compresses()) {
    return job_.options.stop_when_it_fits &&
           length_of(text_of(search.facts(), search.wishes())) <= job_.options.limit;
  }
  // What is left to do never lengthens it, but the names may weigh more than it assumes.
  const int margin = 2 + search.length() / 50;
  return job_.options.stop_when_it_fits && search.length() + margin <= job_.options.limit;
}

// Once a cart is tidy, the search shortens it by a small factor at best.
bool Draft::is_hopeless() const {
  constexpr int kMostShrinking = 10;
  const Options& options = job_.options;
  return options.stop_when_hopeless && options.limit > 0 &&
         search_->length() / kMostShrinking > options.limit;
}

void Draft::shorten(Policy policy) {
  if (symbols_->opaque()) {
    policy.allows = [allows = policy.allows](const Rule& rule) {
      return rule.has(trait::kBlind) && allows(rule);
    };
  }
  search_ = std::make_unique<Search>(*symbols_, source_, std::move(policy));
  search_->tidy(kMostFirstVisits);
  search_->release_keys(job_.marks.names);
  if (is_hopeless()) return;
  const std::unique_ptr<Search> tidied =
      std::exchange(search_, std::make_unique<Search>(*search_, 1));
  search_->descend_first(kMostFirstVisits);
  report("searching");

  // Compressing takes long, and gains less from another start.
  const Visits usual = visits_for(job_.options.effort, search_->facts().size());
  const Visits budget = compresses() ? usual * 5 / 3 : usual;
  const int count = is_done(*search_) ? 1
                                      : attempts_within(compresses() ? usual * 2 / 3 : usual,
                                                        search_->facts().size());
  // A large cart may have become a small one, and is too slow to descend from again.
  const Search& start = tidied->facts().size() > kLargestRestart ? *search_ : *tidied;
  std::unique_ptr<Search> best;
  int best_length = 0;
  io::parallel_ordered(
      count, job_.options.jobs,
      [&](size_t attempt) {
        auto search = std::make_unique<Search>(attempt == 0 ? *search_ : start, attempt + 1);
        if (attempt > 0) stray(*search, budget / count, attempt % 2 == 1);
        explore(*search, budget / count);
        return search;
      },
      [&](size_t, std::unique_ptr<Search> search) {
        const int length = length_of(text_of(search->facts(), search->wishes()));
        if (best && length >= best_length) return;
        best_length = length;
        best = std::move(search);
      });
  search_ = std::move(best);
}

void Draft::explore(Search& search, Visits budget) const {
  const auto more = [&](Visits extra) { return search.visits() + extra; };
  const Visits end = more(budget);
  constexpr int kRounds = 3;
  for (int round = 0; round < kRounds && !is_done(search); ++round) {
    const Visits share = std::max(end - search.visits(), budget / 8) / (kRounds - round);
    const Visits bold_end = more(round == 0 ? budget : share);
    while (search.visits() < bold_end && search.try_bold_rules(bold_end))
      search.descend(more(budget));
    search.anneal(
        more(std::max(share / 2, bold_end - search.visits() - (round == 0 ? budget - share : 0))),
        round % 2 == 0 ? 35 : 20);
    if (round == 0) search.descend_fully(more(budget));
  }
  if (compresses()) return compress(search, budget);
  search.enter_late_stage();
  search.descend(more(std::max(budget, kMostFirstVisits / 2)));
  if (is_done(search)) return;
  const Visits bold_end = more(budget / 2);
  while (search.try_bold_rules(bold_end)) search.descend(more(budget));
  search.anneal(more(budget / 5), 20);
  search.descend_fully(more(2 * budget));
}

// Aliases and glyphs seldom pay here, so the late rules get no descent of their own.
void Draft::compress(Search& search, Visits budget) {
  search.descend_fully(search.visits() + budget);
  search.anneal_compressed(search.visits() + budget * 4 / 3, 60, 30);
  search.enter_late_stage();
  search.anneal_compressed(search.visits() + budget * 2 / 3, 30, 10);
}

bool Draft::guess(const Rom& rom) {
  const Visits budget = visits_for(job_.options.effort, search_->facts().size());
  report("guessing");
  if (is_done(*search_) || !apply_guesses(*search_, rom, 3 * budget)) return false;
  if (compresses()) {
    search_->anneal_compressed(search_->visits() + budget / 2, 40, 10);
  } else {
    search_->anneal(search_->visits() + budget / 20, 20);
  }
  return true;
}

bool Draft::uses(Assurance assurance) const { return search_ && search_->has_used(assurance); }

std::vector<Rewrite> Draft::rewrites(int laid_out_length, const std::string& code) const {
  std::vector<Rewrite> all;
  all.push_back({"rename", "give variables, fields and labels the lightest names",
                 Assurance::Proved, 0, true, laid_out_length - renamed_length_});
  int unexplained = renamed_length_ - length_of(code);
  std::map<std::pair<std::string_view, uint32_t>, size_t> places;
  for (const Step& step : search_ ? search_->steps() : std::vector<Step>{}) {
    if (step.rule == nullptr) continue;
    const auto [place, is_new] = places.try_emplace({step.rule->name, step.origin}, all.size());
    if (is_new) all.push_back({step.rule->name, step.rule->summary, step.assurance(), step.origin});
    all[place->second].saving += step.saving;
    unexplained -= step.saving;
  }
  all.push_back({"knock-on", "what those did to names, aliases and separators", Assurance::Proved,
                 0, true, unexplained});
  std::erase_if(all, [](const Rewrite& rewrite) {
    return rewrite.saving == 0 && rewrite.assurance == Assurance::Proved;
  });
  return all;
}

std::vector<Portion> Draft::portions(const std::string& code) const {
  enum { kNumbers, kStrings, kBuiltins, kNames, kKeywords, kRest };
  std::vector<Portion> all = {{"numbers"}, {"strings"},  {"builtins"},
                              {"names"},   {"keywords"}, {"operators and punctuation"}};
  for (const Ref node : facts().root().nodes()) {
    const int own = node.is_leaf() && node.is_expression() ? measure(node, facts().symbols) : 0;
    const bool prints = node.is(Kind::Builtin) && node.builtin() == Builtin::Print;
    if (node.is(Kind::Number)) all[kNumbers].length += own;
    if (node.is(Kind::String)) all[kStrings].length += own;
    if (node.is(Kind::Builtin)) all[kBuiltins].length += prints ? 1 : own;
    if (node.is(Kind::Variable) || node.is(Kind::Key)) all[kNames].length += std::max(own, 1);
    all[kKeywords].length += keyword_length(node);
  }
  int rest = length_of(code);
  for (const Portion& portion : all) rest -= portion.length;
  all[kRest].length = rest;
  std::erase_if(all, [](const Portion& portion) { return portion.length <= 0; });
  std::stable_sort(all.begin(), all.end(),
                   [](const Portion& a, const Portion& b) { return a.length > b.length; });
  return all;
}

}  // namespace tcart::minify
