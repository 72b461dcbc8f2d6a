#include "minify/forced_trials.h"

#include <algorithm>
#include <deque>

#include "io/parallel.h"
#include "minify/names.h"
#include "syntax/parser.h"
#include "trace/trials.h"

namespace tcart::minify {
namespace {

using Outcomes = std::map<uint32_t, bool>;

// Long enough for several frames after a moved start.
constexpr runtime::Ticks kForcedTicks = 20;

// A test is a part of an `if`'s condition that is not made of others with `and`, `or` or `not`.
template <class Visit>
void for_each_test(Ref condition, bool outcome, const Visit& visit) {
  if (condition.is(Op::Not)) return for_each_test(condition[0], !outcome, visit);
  if (!condition.is(Op::And) && !condition.is(Op::Or)) return visit(condition, outcome);
  for (const Ref part : condition.children()) for_each_test(part, outcome, visit);
}

bool is_barely_late(const trace::Trace& trace) {
  constexpr float kMostLoad = 1.25;
  return std::all_of(trace.samples.begin(), trace.samples.end(),
                     [](const trace::Sample& sample) { return sample.load < kMostLoad; });
}

void note_test_ends(const syntax::Expr& condition, std::map<uint32_t, uint32_t>& ends) {
  if (condition.kind == syntax::ExprKind::Paren || condition.op == Op::Not ||
      condition.op == Op::And || condition.op == Op::Or) {
    for (const syntax::Expr& part : condition.children) note_test_ends(part, ends);
  } else {
    ends[condition.span.begin] = condition.span.end;
  }
}

void copy_forced(Ref part, const Outcomes& outcomes, Tree& out) {
  Tree children;
  for (const Ref child : part.children()) copy_forced(child, outcomes, children);
  const Tree copy = branch(*part.begin(), children);
  const auto wanted = part->forced == Forced::No ? outcomes.end() : outcomes.find(part->origin);
  if (wanted == outcomes.end()) {
    out += copy;
  } else if (wanted->second != (part->forced == Forced::Negated)) {
    out += binary(Op::Or, single(copy), leaf(Kind::True));
  } else {
    out += binary(Op::And, single(copy), leaf(Kind::False));
  }
}

}  // namespace

struct ForcedTrials::ForcedCode {
  std::string text;
  std::map<uint32_t, uint32_t> added;  // How many characters have been added before each place.

  uint32_t source_offset(uint32_t at) const {
    const auto after = added.upper_bound(at);
    return after == added.begin() ? UINT32_MAX : at - std::prev(after)->second;
  }
};

// Calls, as PICO-8 reads parentheses after `if` in a way of its own.
ForcedTrials::ForcedCode ForcedTrials::force(const Outcomes& outcomes) const {
  std::multimap<uint32_t, std::string_view> insertions = {
      {0, "local function __yes()return true end local function __no()return false end\n"}};
  for (const auto& [origin, outcome] : outcomes) {
    insertions.emplace(origin, outcome ? " __yes(" : " __no(");
    insertions.emplace(test_ends_.at(origin), ")");
  }
  ForcedCode forced;
  uint32_t copied = 0;
  for (const auto& [at, text] : insertions) {
    forced.text.append(code_.substr(copied, at - copied));
    const auto start = static_cast<uint32_t>(forced.text.size());
    forced.text.append(text);
    copied = at;
    if (at > 0) forced.added[start] = start - at;
    forced.added[forced.text.size()] = forced.text.size() - at;
  }
  forced.text.append(code_.substr(copied));
  return forced;
}

// Forces as many branches at once as it can, and splits a set that makes the cart fail or overrun.
class ForcedTrials::Planner {
 public:
  Planner(ForcedTrials& owner, const Facts& source, Coverage& coverage)
      : owner_(owner), source_(source), coverage_(coverage) {}

  void run(const std::vector<Opening>& openings) {
    constexpr runtime::Work kWorkForEachNode = std::chrono::microseconds(100);
    runtime::Work budget = std::chrono::milliseconds(100) + kWorkForEachNode * source_.size();
    // A branch is forced in a trial that soon comes to its `if`, if there is one.
    for (const Opening& opening : openings) add_frontier({}, opening.settings, &opening.hits);
    add_frontier({}, {.input = trace::random_input(kForcedTicks, 1)});
    for (; !pending_.empty() && budget.count() > 0; pending_.pop_front())
      budget -= attempt(pending_.front());
  }

 private:
  struct Way {
    Ref branch;
    bool outcome;
  };
  struct Plan {
    Outcomes base;
    runtime::Settings settings;
    std::vector<Way> ways;
    bool is_retry = false;
  };

  // Whether it leads straight to a statement that has not run.
  bool is_wanted(Way way) const {
    const Ref block = way.branch[way.outcome ? 1 : 2];
    if (block && block[0]) {
      for (const Ref statement : block.children()) {
        if (!coverage_.is_untested(statement) && !statement.is_leaf()) return false;
        if (coverage_.is_untested(statement)) return true;
      }
      return false;
    }
    const Ref next = source_.next(way.branch);
    return next && coverage_.is_untested(next);
  }

  void add_frontier(const Outcomes& base, const runtime::Settings& settings,
                    const Coverage::Hits* among = nullptr) {
    std::array<Plan, 2> plans = {{{base, settings, {}}, {base, settings, {}}}};
    for (const Ref part : source_.root().nodes()) {
      if (among != nullptr && (!among->contains(part->origin) || among->at(part->origin) == 0))
        continue;
      if (!part.is(Kind::If) || coverage_.is_untested(part) || !known_.insert(part).second)
        continue;
      size_t count = 0;
      for (const bool outcome : {true, false}) {
        if (is_wanted({part, outcome})) plans[count++].ways.push_back({part, outcome});
      }
    }
    for (Plan& plan : plans) pending_.push_back(std::move(plan));
  }

  void split(const Plan& plan) {
    const auto middle = plan.ways.begin() + std::ssize(plan.ways) / 2;
    if (plan.ways.size() < 2) return;
    pending_.push_back({plan.base, plan.settings, {plan.ways.begin(), middle}});
    pending_.push_back({plan.base, plan.settings, {middle, plan.ways.end()}});
  }

  Outcomes outcomes_for(const Plan& plan) const {
    Outcomes outcomes = plan.base;
    std::vector<Way> ways = plan.ways;
    // Its `if` may itself be in a branch that is taken only late.
    for (const Way way : plan.is_retry ? plan.ways : std::vector<Way>{}) {
      for (Ref inner = way.branch; source_.parent(inner); inner = source_.parent(inner)) {
        const Ref outer = source_.parent(inner);
        if (outer.is(Kind::If) && inner.is(Kind::Block)) ways.push_back({outer, inner == outer[1]});
      }
    }
    for (const Way way : ways) {
      for_each_test(way.branch[0], way.outcome, [&](Ref test, bool outcome) {
        const Value& value = source_.value(test);
        const bool open = !value.is_truthy() && value.may_be(static_cast<type::Set>(~type::kFalsy));
        if (open && owner_.test_ends_.contains(test->origin)) outcomes[test->origin] = outcome;
      });
    }
    return outcomes;
  }

  // Gives the work that it took.
  runtime::Work attempt(Plan plan) {
    constexpr runtime::Work kCompilingEachNode = std::chrono::microseconds(2);
    const auto drop_reached = [&] {
      return std::erase_if(plan.ways, [&](Way way) { return !is_wanted(way); });
    };
    drop_reached();
    if (plan.ways.empty()) return {};
    const Examiner& examiner = owner_.examiner_;
    Trial trial{outcomes_for(plan), plan.ways.front().branch->origin};
    const ForcedCode forced = owner_.force(trial.outcomes);
    const auto program = examiner.compile(forced.text);
    runtime::Work work = kCompilingEachNode * source_.size();
    if (!program) return work;
    trial.run = examiner.run(*program, {"with a branch forced", plan.settings, kForcedTicks});
    const trace::Trace& trace = trial.run.trace;
    work += trace.work;
    const bool ends_frames =
        trace.finished || (!trace.samples.empty() && trace.samples.back().load > 0);
    if (trace.error || !ends_frames || trace.length() < kForcedTicks ||
        (trace.overruns && plan.ways.size() > 1)) {
      split(plan);
      return work;
    }
    runtime::Settings settings = trial.run.trial.settings;
    if (trace.overruns && is_barely_late(trace)) {
      // What forcing itself costs may be to blame, so only the code's meaning is compared.
      trace::Trial unhurried = trial.run.trial;
      unhurried.settings.cpu = runtime::Cpu::Unlimited;
      trial.run = examiner.run(*program, unhurried);
      if (trace.error || trace.overruns) return 2 * work;
    }
    settings.cpu = runtime::Cpu::Pico8;
    const runtime::Profile profile = runtime::profile(
        examiner.is_driven() ? runtime::Program(forced.text, program->rom()) : *program, settings,
        trial.run.trial.length);
    if (coverage_.add(
            coverage_.hits_in(profile, [&](uint32_t at) { return forced.source_offset(at); }))) {
      add_frontier(trial.outcomes, plan.settings);
      owner_.trials_.push_back(std::move(trial));
    }
    if (drop_reached() > 0 || (plan.ways.size() == 1 && !std::exchange(plan.is_retry, true))) {
      pending_.push_back(plan);
    } else {
      split(plan);
    }
    return 2 * work + profile.outcome.work;
  }

  ForcedTrials& owner_;
  const Facts& source_;
  Coverage& coverage_;
  std::deque<Plan> pending_;
  std::set<Ref> known_;
};

ForcedTrials::ForcedTrials(std::string_view code, const Facts& source, const Examiner& examiner,
                           const std::vector<Opening>& openings, Coverage& coverage)
    : code_(code), examiner_(examiner) {
  if (coverage.is_complete()) return;
  const syntax::Block program = syntax::parse(code);
  syntax::for_each_stmt(program, [&](const syntax::Stmt& s) {
    if (s.kind != syntax::StmtKind::If) return;
    for (const syntax::Expr& condition : s.values) note_test_ends(condition, test_ends_);
  });
  Planner(*this, source, coverage).run(openings);
}

void ForcedTrials::mark(Tree& program, const Facts& source) const {
  for (const Ref part : source.root().nodes()) {
    if (!part.is(Kind::If)) continue;
    for_each_test(part[0], true, [&](Ref test, bool) {
      const auto forces = [&](const Trial& trial) { return trial.outcomes.contains(test->origin); };
      if (std::any_of(trials_.begin(), trials_.end(), forces))
        program.nodes()[source.at(test)].forced = Forced::AsWritten;
    });
  }
}

// A test that the draft does without, as when min() stands for a branch, is forced in neither.
Examiner::Verdict ForcedTrials::judge(const Trial& trial, const Facts& draft, const Names& names,
                                      const Examiner::Demands& demands) const {
  Outcomes outcomes;
  for (const Ref part : draft.root().nodes()) {
    const auto wanted = trial.outcomes.find(part->origin);
    if (part->forced != Forced::No && wanted != trial.outcomes.end()) outcomes.insert(*wanted);
  }
  if (outcomes.empty()) return Examiner::Verdict::Same;
  std::optional<Examiner::Run> other;
  if (outcomes != trial.outcomes) {
    const auto original = examiner_.compile(force(outcomes).text);
    if (original) other = examiner_.run(*original, trial.run.trial);
    if (!other || other->trace.error || other->trace.overruns) return Examiner::Verdict::Same;
  }
  Tree forced;
  copy_forced(draft.root(), outcomes, forced);
  const auto program = examiner_.compile(print_shortest(forced.root(), draft.symbols, names));
  return program ? examiner_.judge(other ? *other : trial.run, *program, demands).verdict
                 : Examiner::Verdict::Different;
}

Examiner::Verdict ForcedTrials::judge(const Facts& draft, Examiner::Demands demands,
                                      int jobs) const {
  if (trials_.empty()) return Examiner::Verdict::Same;
  // Forcing costs cycles of its own, and makes a rare branch a common one.
  demands.no_more_load = false;
  demands.most_speed_change = std::numeric_limits<double>::infinity();
  const Names names = choose_names(draft);
  std::vector<Examiner::Verdict> verdicts(trials_.size());
  io::parallel_for(trials_.size(), jobs,
                   [&](size_t i) { verdicts[i] = judge(trials_[i], draft, names, demands); });
  return *std::max_element(verdicts.begin(), verdicts.end());
}

}  // namespace tcart::minify
