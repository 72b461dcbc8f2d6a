#include "minify/scope_faults.h"

#include <algorithm>

namespace tcart::minify {
namespace {

using namespace analysis;

// The top level has room for 141, and a smaller program cannot have as many.
constexpr int kSafeLocals = 120;
constexpr int kSmallProgram = 400;
// After these, the top level has to load the name of a global or a field. A function has more.
constexpr int kOperandConstants = 136;

class FaultCounter {
 public:
  explicit FaultCounter(const Outline& program) : program_(program) {}

  int in_function(Ref function) {
    constants_ = 0;
    return faults_in(function, 0);
  }

 private:
  bool is_own_local(Ref part) const {
    const Ref declaration = part.is(Kind::Variable) ? program_.usage(part.id()).declaration : Ref();
    return declaration && program_.function_of(declaration) == program_.function_of(part);
  }

  bool is_global(Ref part) const {
    return part.is(Kind::Variable) && !program_.is_local(part.id());
  }

  bool is_constant(Ref part) const {
    return part.is(Kind::Number) || part.is(Kind::String) || part.is(Kind::Key);
  }

  int locals_of(Ref statement) const {
    if (statement.is(Kind::Local)) return statement.targets();
    if (!statement.is(Kind::Compound)) return 0;
    const Ref target = statement[0];
    const bool full = constants_ >= kOperandConstants;
    if (!target.is(Kind::Index)) return int{full && is_global(target)};
    // A glyph is a global.
    const bool fits = !full && is_constant(target[1]) && target[1]->form == 0;
    return int{!target[0].is(Kind::Variable) || is_global(target[0])} +
           int{!fits && !is_own_local(target[1])};
  }

  // Locals are out of scope again at the labels that end a block.
  bool is_jumped_over(Ref statement) const {
    const Ref block = program_.parent(statement);
    const bool continues = block == program_.root() || program_.parent(block).is(Kind::Repeat);
    return std::any_of(program_.jumps().begin(), program_.jumps().end(), [&](Ref jump) {
      Ref later = jump < statement ? program_.label(jump.id()) : Ref();
      if (!later || later < statement || program_.parent(later) != block) return false;
      while (later.is(Kind::Label)) later = program_.next(later);
      return later || continues;
    });
  }

  int faults_in(Ref part, int locals) {
    // A `for` has three of its own.
    if (part.is(Kind::For) || part.is(Kind::ForIn)) locals += 3 + std::max(part.targets(), 1);
    int faults = 0;
    for (const Ref child : part.children()) {
      if (const int added = locals_of(child)) {
        locals += added;
        faults += std::clamp(locals - kSafeLocals, 0, added) + int{is_jumped_over(child)};
      }
      constants_ += int{is_constant(child) || is_global(child) || child.is(Kind::Builtin)};
      if (!child.is_leaf() && !child.is(Kind::Function)) faults += faults_in(child, locals);
    }
    return faults;
  }

  const Outline& program_;
  int constants_ = 0;
};

}  // namespace

int scope_faults(const Outline& program) {
  const auto is_forward = [&](Ref jump) { return jump < program.label(jump.id()); };
  if (program.size() < kSmallProgram &&
      std::none_of(program.jumps().begin(), program.jumps().end(), is_forward))
    return 0;
  FaultCounter counter(program);
  int faults = counter.in_function(program.root());
  for (const Ref function : program.functions()) faults += counter.in_function(function);
  return faults;
}

}  // namespace tcart::minify
