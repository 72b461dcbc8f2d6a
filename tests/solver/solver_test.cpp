// Proves rewrites, ranges and demanded bits for every value that the variables can have.

#include "encoding.h"
#include "minify/edit_check.h"
#include "support/catch.h"
#include "syntax/operators.h"

namespace tcart::minify::testing {
namespace {

class Prover {
 public:
  std::map<std::string_view, int> proved;
  int undecided = 0;

  // The program's last statement is a call, whose first argument is what is looked at.
  void check_edits(const std::string& code, const std::vector<const Rule*>& rules) {
    Workbench bench(code);
    const Facts& facts = bench.facts();
    const Ref before = argument_of(facts.root());
    for (const Rule* rule : before ? rules : std::vector<const Rule*>{}) {
      for (const Ref node : before.nodes()) {
        for (const Edit& edit : bench.edits(*rule, node)) {
          if (edit.changes().size() > 1 || edit.changes()[0].parent) continue;
          Tree program;
          edit.apply(facts.root(), facts.parents(), program);
          const Ref after = argument_of(program.root());
          if (!after) continue;
          INFO(code << "\n  became " << to_utf8(bench.text(program)));
          prove(rule->name, facts, [&](Encoder& encoder) {
            return look_alike(encoder.encode(before), encoder.encode(after), facts.demand(before));
          });
        }
      }
    }
  }

  void check_analysis(const std::string& code) {
    const Workbench bench(code);
    const Facts& facts = bench.facts();
    const Ref whole = argument_of(facts.root());
    for (const Ref part : whole.nodes()) {
      if (!facts.is_number(part) || part.is(Kind::Number)) continue;
      INFO(code << "\n  at offset " << part->origin << ", a part of " << part->size << " nodes");
      // A branch narrows the ranges within it.
      if (!part.is_leaf() && !has_choice_around(part, facts)) {
        prove("range", facts, [&](Encoder& encoder) {
          return encoder.is_within(encoder.encode(part).bits, facts.value(part));
        });
      }
      if (facts.demand(part).bits == kAllBits) continue;
      prove("demanded bits", facts, [&](Encoder& encoder) {
        return look_alike(encoder.encode(whole), encoder.encode(whole, part), facts.demand(whole));
      });
    }
  }

 private:
  static Ref argument_of(Ref program) {
    return program.last().is(Kind::Perform) ? program.last()[0][1] : Ref();
  }

  static bool has_choice_around(Ref part, const Facts& facts) {
    while (part.is_expression() && !part.is(Op::And) && !part.is(Op::Or)) part = facts.parent(part);
    return part.is_expression();
  }

  z3::expr look_alike(const Encoded& a, const Encoded& b, DemandedBits demand) {
    z3::expr same_bits = ((a.bits ^ b.bits) & context_.bv_val(demand.bits, 32)) == 0;
    if (demand.only(DemandedBits::kArgument)) return same_bits;
    return same_bits && a.is_number == b.is_number && a.is_truthy == b.is_truthy;
  }

  template <class Claim>
  void prove(std::string_view name, const Facts& facts, Claim claim) {
    // In Z3's own steps, so that every machine gives up at the same point.
    constexpr unsigned kMostSteps = 400'000;
    try {
      Encoder encoder(context_, facts);
      const z3::expr holds = claim(encoder);
      z3::solver solver(context_, "QF_UFBV");
      solver.set("rlimit", kMostSteps);
      solver.add(encoder.assumed() && !holds);
      const z3::check_result result = solver.check();
      if (result == z3::sat) FAIL_CHECK(name << " is wrong for " << solver.get_model());
      ++(result == z3::unknown ? undecided : proved[name]);
    } catch (const NotEncoded&) {
      return;
    }
  }

  z3::context context_;
};

void check_formulas(Prover& prover, uint32_t count) {
  for (uint32_t seed = 0; seed < count; ++seed) {
    const std::string code = ProgramWriter(seed).write("x=INPUT y=INPUT k=rnd(10)\\1 FORMULA");
    prover.check_analysis(code);
    prover.check_edits(code, all_rules());
  }
}

TEST_CASE("the solver's arithmetic is the runtime's") {
  z3::context context;
  const Arithmetic maths(context);
  constexpr std::array kEdges = {0,       1,        -1,       0x8000,    0x10000,  -0x10000,
                                 0x30000, -0x2ffff, 0x200000, INT32_MAX, INT32_MIN};
  for (const Op op :
       {Op::Add, Op::Subtract, Op::Multiply, Op::Divide, Op::FloorDivide, Op::Modulo, Op::BitAnd,
        Op::BitOr, Op::BitXor, Op::ShiftLeft, Op::ShiftRight, Op::LogicalShiftRight}) {
    for (const int32_t a : kEdges) {
      for (const int32_t b : kEdges) {
        // The runtime cannot negate this count.
        if (b == INT32_MIN && op >= Op::ShiftLeft && op <= Op::LogicalShiftRight) continue;
        INFO(a << " " << syntax::spelling(op) << " " << b);
        CHECK(maths.binary(op, maths.number(a), maths.number(b)).simplify().get_numeral_uint() ==
              syntax::calculate(op, {a}, {b}).raw());
      }
    }
  }
  const auto is_as_modelled = [](int32_t bits) {
    const Fix value = sin(Fix{bits});
    return value == -sin(Fix{bits + 0x8000}) && value <= 0_fx && value >= -1_fx;
  };
  int modelled = 0;
  for (int32_t bits = -2; bits < 0x8000 - 2; ++bits) modelled += is_as_modelled(bits) ? 1 : 0;
  CHECK(modelled == 0x8000);
}

TEST_CASE("every rule that may change untested code is proved on its cases") {
  Prover prover;
  for (const RuleCase& test : kRuleCases) {
    const Rule& rule = rule_named(test.rule);
    if (rule.has(trait::kSolved))
      prover.check_edits("x=rnd(-1) y=rnd(-1) k=rnd(10)\\1\n" + case_code(test.before), {&rule});
  }
  for (const Rule* rule : all_rules()) {
    INFO(rule->name);
    if (rule->has(trait::kSolved)) CHECK(prover.proved[rule->name] > 0);
  }
}

TEST_CASE("rewrites, ranges and demanded bits are proved on random formulas") {
  Prover prover;
  check_formulas(prover, 30);
  CHECK(prover.proved["range"] > 30);
  CHECK(prover.proved["demanded bits"] > 15);
  CHECK(prover.proved.size() > 12);
}

TEST_CASE("they are proved on many more", "[.long]") {
  Prover prover;
  check_formulas(prover, 600);
  int total = 0;
  for (const auto& [name, count] : prover.proved) total += count;
  WARN(total << " claims of " << prover.proved.size() << " kinds were proved, and "
             << prover.undecided << " left undecided");
  CHECK(prover.undecided < total / 4);
}

}  // namespace
}  // namespace tcart::minify::testing
