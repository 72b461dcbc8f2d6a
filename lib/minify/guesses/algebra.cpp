// Guesses that are right on paper, and differ only in the lowest bits.

#include "minify/guesses/product.h"
#include "minify/rules/arithmetic.h"
#include "minify/rules/rule.h"

namespace tcart::minify {
namespace {

using namespace trait;

constexpr size_t kMostExpandedTerms = 8;

void gather_constants(Ref node, const Facts&, Proposals& out) {
  const Product product = Product().times(node);
  if (!product.above.empty() && product.above[0] == node) return;
  for (const Tree& spelling : product.spellings()) {
    if (!same(spelling.root(), node)) out.add(node, spelling);
  }
}

// The ways to write `common*(first+second)` or `common*(first-second)`.
std::vector<Tree> factored(const Product& first, const Product& second, bool subtracts,
                           const Product& common) {
  std::vector<Tree> all;
  for (const Tree& left : first.spellings()) {
    for (const Tree& right : second.spellings()) {
      const Tree sum = sum_of({{left}, {right, subtracts}});
      for (Tree& spelling : Product(common).times(sum.root()).spellings())
        all.push_back(std::move(spelling));
    }
  }
  return all;
}

void factor_roughly(Ref node, const Facts& facts, Proposals& out) {
  const std::vector<TermRef> terms =
      is_sum(node) && !is_sum(facts.parent(node)) ? terms_of(node) : std::vector<TermRef>{};
  for (size_t i = 0; i < terms.size() && terms.size() <= kMostExpandedTerms; ++i) {
    for (size_t j = 0; j < terms.size(); ++j) {
      if (i == j) continue;
      Product first = Product().times(terms[i].value);
      Product second = Product().times(terms[j].value);
      Product common = take_common(first, second);
      const auto offer = [&] {
        for (Tree& both : factored(first, second, terms[i].negative != terms[j].negative, common)) {
          std::vector<Term> rest = copies_of(terms);
          rest[i].value = std::move(both);
          rest.erase(rest.begin() + static_cast<ptrdiff_t>(j));
          out.add(node, sum_of(std::move(rest)));
        }
      };
      if (i < j && common.above.size() + common.below.size() > 0) offer();
      common.scale = std::exchange(first.scale, 1);
      second.scale /= common.scale;
      if (common.scale != 1) offer();
    }
  }
}

void distribute_roughly(Ref node, const Facts&, Proposals& out) {
  const Product product = Product().times(node);
  for (size_t i = 0; i < product.above.size(); ++i) {
    if (!is_sum(product.above[i]) || product.above[i] == node) continue;
    Product rest = product;
    rest.above.erase(rest.above.begin() + static_cast<ptrdiff_t>(i));
    for (Tree& sum : rest.distributed_over(product.above[i])) out.add(node, std::move(sum));
  }
}

constexpr Rule kAlgebraGuesses[] = {
    {"rough-product",
     "gather a product's constants into one factor or divisor",
     {Kind::Binary},
     gather_constants,
     kGentle,
     Assurance::Tested},
    {"rough-factor",
     "take a common factor or divisor out of a sum",
     {Kind::Binary},
     factor_roughly,
     kGentle,
     Assurance::Tested},
    {"rough-distribute",
     "multiply or divide each term of a sum",
     {Kind::Binary},
     distribute_roughly,
     kGentle,
     Assurance::Tested},
};

}  // namespace

std::span<const Rule> algebra_guesses() { return kAlgebraGuesses; }

}  // namespace tcart::minify
