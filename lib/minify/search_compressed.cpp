// Annealing with the compressor as the cost. It moves among the same rules' edits and among names,
// and is drawn to whatever repeats.

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "cart/compression.h"
#include "minify/name_supply.h"
#include "minify/search.h"

namespace tcart::minify {
namespace {

constexpr uint32_t kSure = 1 << 16;
constexpr int kVisitsForACharacter = 6;
constexpr int kNamingVisitsForANode = 6;
// An edit that adds more characters than this will not compress away.
constexpr int kMostGrowth = 40;
constexpr int kRenamingPercent = 40;

}  // namespace

class Search::Compressing {
 public:
  explicit Compressing(Search& search) : search_(search), supply_(search.symbols_.weights()) {
    for (int kind = 0; kind < kKindCount; ++kind) {
      for (const Rule* rule : search_.by_kind_[kind]) {
        if (!rule->has(trait::kCostly | trait::kSearches)) moves_[kind].push_back(rule);
      }
    }
    now_ = settle(search_.wishes_);
    best_ = {search_.snapshot(), now_.wishes, now_.bits};
  }

  void run(Visits limit, int first_heat, int last_heat) {
    const size_t first_step = search_.steps_.size();
    const Visits start = search_.visits_;
    while (search_.visits_ < limit) {
      const Visits left = (limit - search_.visits_) * 1024 / (limit - start);
      odds_ = static_cast<uint32_t>((last_heat * Visits{1024} + (first_heat - last_heat) * left) *
                                    kSure / 1024 / 100);
      if (static_cast<int>(search_.random(100)) < kRenamingPercent) {
        try_name();
      } else {
        try_edit();
      }
      if (now_.bits < best_.bits) best_ = {search_.snapshot(), now_.wishes, now_.bits};
    }
    search_.restore(best_.program);
    search_.wishes_ = best_.wishes;
    if (search_.steps_.size() > first_step) search_.sum_up(first_step, first_step);
  }

 private:
  // The program as it stands, with its names.
  struct State {
    std::unique_ptr<Namer> namer;
    NameWishes wishes;
    Names names;
    int bits = 0;
  };
  struct Best {
    Snapshot program;
    NameWishes wishes;
    int bits = 0;
  };

  int bits_of(Ref program, const Names& names) {
    const std::string text = print_shortest(program, search_.symbols_, names);
    search_.visits_ += kVisitsForACharacter * std::ssize(text);
    return estimate_compressed_bits(text);
  }

  State settle(NameWishes wishes) {
    search_.visits_ += Visits{kNamingVisitsForANode} * search_.facts().size();
    auto namer = std::make_unique<Namer>(search_.facts(), supply_);
    Names names = namer->grant(wishes);
    const int bits = bits_of(search_.program_.root(), names);
    return {std::move(namer), std::move(wishes), std::move(names), bits};
  }

  // How many bits this move may lose.
  int allowance() {
    int bits = 0;
    while (search_.random(kSure) < odds_) ++bits;
    return bits;
  }

  Ref random_node() {
    return search_.facts().node(static_cast<int>(search_.random(search_.facts().size())));
  }

  // Gives one name another letter. Either all that had that letter take the old one, or those
  // that must make way do.
  void try_name() {
    constexpr int kTries = 16;
    NameWishes wishes = now_.wishes;
    std::vector<int>* table = nullptr;
    Ref node;
    for (int tries = 0; tries < kTries && table == nullptr; ++tries) {
      node = random_node();
      table = node.is(Kind::Variable) ? &wishes.variables
              : node.is(Kind::Key)    ? &wishes.keys
              : node.is(Kind::Label)  ? &wishes.labels
                                      : nullptr;
    }
    search_.visits_ += kTries;
    if (table == nullptr || (*table)[node.id()] < 0) return;
    const int from = (*table)[node.id()];
    const int to = static_cast<int>(search_.random(kLetters.size()));
    if (from == to) return;
    if (search_.random(3) == 0) {
      for (std::vector<int>* each : {&wishes.variables, &wishes.keys, &wishes.labels}) {
        for (int& wish : *each) wish = wish == from ? to : wish == to ? from : wish;
      }
    } else {
      for (int id = 0; id < std::ssize(*table); ++id) {
        const bool in_the_way = !node.is(Kind::Variable) || now_.namer->clash(node.id(), id);
        if ((*table)[id] == to && in_the_way) (*table)[id] = from;
      }
      (*table)[node.id()] = to;
    }
    Names names = now_.namer->grant(wishes);
    const int bits = bits_of(search_.program_.root(), names);
    if (bits > now_.bits + allowance()) return;
    now_ = {std::move(now_.namer), std::move(wishes), std::move(names), bits};
  }

  // An edit is first tried with the names as they are, which needs no analysis.
  void try_edit() {
    constexpr int kTries = 64;
    for (int tries = 0; tries < kTries; ++tries) {
      const Ref node = random_node();
      const std::vector<const Rule*>& rules = moves_[static_cast<size_t>(node.kind())];
      ++search_.visits_;
      if (rules.empty()) continue;
      const Rule& rule = *rules[search_.random(rules.size())];
      std::vector<Edit>& edits = search_.propose(rule, node);
      if (edits.empty()) continue;
      Edit& edit = edits[search_.random(edits.size())];
      const Choice choice{&edit, search_.saving_of(edit)};
      if (-choice.saving > kMostGrowth) continue;
      const int most = now_.bits + allowance();
      edit.apply(search_.program_.root(), search_.facts().parents(), trial_);
      name_newcomers();
      if (bits_of(trial_.root(), now_.names) <= most) take(rule, node, choice, most);
      return;
    }
  }

  void name_newcomers() {
    for (const Ref node : trial_.root().nodes()) {
      std::vector<std::string>* table = node.is(Kind::Variable) ? &now_.names.variables
                                        : node.is(Kind::Key)    ? &now_.names.keys
                                        : node.is(Kind::Label) || node.is(Kind::Goto)
                                            ? &now_.names.labels
                                            : nullptr;
      if (table == nullptr) continue;
      if (node.id() >= std::ssize(*table)) table->resize(node.id() + 1);
      if ((*table)[node.id()].empty()) (*table)[node.id()] = "e";
    }
  }

  void take(const Rule& rule, Ref node, const Choice& choice, int most_bits) {
    if (!search_.commit(rule, node, choice)) return;
    State next = settle(now_.wishes);
    if (next.bits <= most_bits) {
      now_ = std::move(next);
      return;
    }
    // The commit left the program and its facts as spares.
    std::swap(search_.program_, search_.candidate_);
    std::swap(search_.facts_, search_.spare_facts_);
    search_.steps_.pop_back();
    search_.adopt();
  }

  Search& search_;
  NameSupply supply_;
  RulesByKind moves_;
  State now_;
  Best best_;
  Tree trial_;
  uint32_t odds_ = 0;  // Out of kSure, of accepting each further bit.
};

void Search::anneal_compressed(Visits limit, int first_heat_percent, int last_heat_percent) {
  Compressing(*this).run(limit, first_heat_percent, last_heat_percent);
}

}  // namespace tcart::minify
