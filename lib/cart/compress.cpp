#include <climits>
#include <vector>

#include "cart/compression.h"
#include "cart/pxa.h"

namespace tcart {
namespace {

using pxa::kOffsetForms;
using pxa::kShortestCopy;

// Bounds on the search, which only very repetitive code reaches.
constexpr int kMostCandidates = 256;
constexpr int kLongCopy = 64;
// Ways kept to each position, times the positions.
constexpr size_t kSearchBudget = 1 << 15;
constexpr size_t kLeastWays = 2;
constexpr size_t kMostWays = 16;

struct Copy {
  int offset = 0;
  int length = 0;
};

// The longest copy within the reach of each form of offset.
using Copies = std::array<Copy, kOffsetForms.size()>;

std::vector<Copies> find_copies(std::string_view code) {
  const int size = static_cast<int>(code.size());
  std::vector<Copies> found(code.size());
  std::vector<int> latest(1 << 16, -1);
  std::vector<int> previous(code.size());
  for (int at = 0; at + kShortestCopy <= size; ++at) {
    const auto key = static_cast<uint16_t>(code[at] * 1619 + code[at + 1] * 41 + code[at + 2]);
    previous[at] = latest[key];
    latest[key] = at;
    if (at > 0 && found[at - 1].back().length > kLongCopy) {
      found[at] = found[at - 1];
      for (Copy& copy : found[at]) --copy.length;
      continue;
    }
    int candidate = previous[at];
    int tried = 0;
    Copy best;
    for (size_t form = 0; form < kOffsetForms.size(); ++form) {
      const int first = std::max(0, at - (1 << kOffsetForms[form].bits));
      for (; candidate >= first && tried < kMostCandidates;
           candidate = previous[candidate], ++tried) {
        if (at + best.length == size || code[candidate + best.length] != code[at + best.length])
          continue;
        const auto end =
            std::mismatch(code.begin() + at, code.end(), code.begin() + candidate).first;
        const int length = static_cast<int>(end - code.begin()) - at;
        if (length > best.length) best = {at - candidate, length};
      }
      found[at][form] = best;
    }
  }
  return found;
}

enum class Move : uint8_t { Literal, Copy, PlainRun };

// One way to code everything up to a position.
struct Way {
  int bits = INT_MAX;
  int from = 0;  // The index of the way that it extends.
  int offset = 0;
  Move move = Move::Literal;
  uint64_t history = 0;  // A hash of its latest literals, to tell ways that are really different.
};

// A literal's cost depends on the literals before it, so the shortest path is not exact. Several
// ways to each position are kept, and the dearer ones may pay off later.
class Planner {
 public:
  Planner(std::string_view code, bool plain_runs)
      : code_(code),
        plain_runs_(plain_runs),
        width_(std::clamp(kSearchBudget / (code.size() + 1), kLeastWays, kMostWays)),
        ways_((code.size() + 1) * width_),
        recency_index_(ways_.size()) {}

  struct Step {
    Move move;
    std::string_view bytes;
    int offset;
  };

  std::vector<Step> plan(const std::vector<Copies>& copies) {
    ways_[0].bits = 0;
    recencies_.reserve(ways_.size());
    recencies_.emplace_back();
    for (size_t at = 0; at < code_.size(); ++at) {
      for (size_t way = at * width_; way < (at + 1) * width_ && ways_[way].bits < INT_MAX; ++way) {
        extend(at, static_cast<int>(way), copies[at]);
      }
      if (plain_runs_) extend_plain_run(at);
    }
    std::vector<Step> steps;
    for (size_t way = code_.size() * width_; way > 0; way = ways_[way].from) {
      const size_t begin = ways_[way].from / width_;
      steps.push_back(
          {ways_[way].move, code_.substr(begin, way / width_ - begin), ways_[way].offset});
    }
    std::reverse(steps.begin(), steps.end());
    return steps;
  }

 private:
  // The ways to a position stay in order of cost.
  void offer(size_t at, const Way& way) {
    Way* const first = &ways_[at * width_];
    Way* slot = first + width_ - 1;
    if (way.bits >= slot->bits) return;
    slot = std::find_if(first, slot, [&](const Way& kept) { return kept.history == way.history; });
    if (way.bits >= slot->bits) return;
    for (; slot > first && way.bits < slot[-1].bits; --slot) *slot = slot[-1];
    *slot = way;
  }

  void extend(size_t at, int index, const Copies& copies) {
    const Way way = ways_[index];
    recency_index_[index] = recency_index_[way.from];
    if (at > 0 && way.move == Move::Literal) {
      recency_index_[index] = static_cast<int>(recencies_.size());
      pxa::Recency& recency = recencies_.emplace_back(recencies_[recency_index_[way.from]]);
      recency.use(recency.rank_of(code_[at - 1]));
    }
    const int rank = recencies_[recency_index_[index]].rank_of(code_[at]);
    const uint64_t history = (way.history << 2) + (at + 1) * 0x9e3779b97f4a7c15;
    offer(at + 1, {way.bits + pxa::literal_bits(rank), index, 0, Move::Literal, history});

    int length = kShortestCopy;
    for (size_t form = 0; form < copies.size(); ++form) {
      for (const Copy& copy = copies[form]; length <= copy.length; ++length) {
        if (length > kLongCopy) length = copy.length;
        const int bits = way.bits + pxa::copy_bits(kOffsetForms[form], length);
        offer(at + length, {bits, index, copy.offset, Move::Copy, way.history});
      }
    }
  }

  // Either the cheapest open run takes in one more byte, or a new one starts here.
  void extend_plain_run(size_t at) {
    constexpr int kOverhead = 1 + pxa::kPlainRunForm.prefix_bits + pxa::kPlainRunForm.bits + 8;
    const Way& best = ways_[at * width_];
    if (best.bits + kOverhead < run_.bits) {
      run_ = {best.bits + kOverhead, static_cast<int>(at * width_), 0, Move::PlainRun,
              best.history};
    }
    run_.bits += 8;
    offer(at + 1, run_);
  }

  std::string_view code_;
  bool plain_runs_;
  size_t width_;
  std::vector<Way> ways_;
  std::vector<int> recency_index_;
  std::vector<pxa::Recency> recencies_;
  Way run_;
};

class BitWriter {
 public:
  std::string bytes;

  void write(uint32_t value, int count) {
    for (int bit = 0; bit < count; ++bit, ++position_) {
      if (position_ % 8 == 0) bytes += '\0';
      bytes.back() = static_cast<char>(bytes.back() | (value >> bit & 1) << position_ % 8);
    }
  }

  void write_offset(const pxa::OffsetForm& form, int offset) {
    write(form.prefix << 1, form.prefix_bits + 1);
    write(offset - 1, form.bits);
  }

 private:
  size_t position_ = 0;
};

std::string encode(const std::vector<Planner::Step>& steps) {
  BitWriter out;
  pxa::Recency recency;
  for (const Planner::Step& step : steps) {
    if (step.move == Move::Literal) {
      const int rank = recency.rank_of(step.bytes[0]);
      const int ones = pxa::ones_for(rank);
      out.write((2U << ones) - 1, ones + 2);
      out.write(rank - pxa::first_rank(ones), pxa::kLeastRankBits + ones);
      recency.use(rank);
    } else if (step.move == Move::Copy) {
      out.write_offset(pxa::form_for(step.offset), step.offset);
      for (int left = static_cast<int>(step.bytes.size()) - kShortestCopy; left >= 0;
           left -= pxa::kFullLengthPart) {
        out.write(std::min(left, pxa::kFullLengthPart), pxa::kLengthPartBits);
      }
    } else {
      out.write_offset(pxa::kPlainRunForm, 1);
      for (const char byte : step.bytes) out.write(static_cast<uint8_t>(byte), 8);
      out.write(0, 8);
    }
  }
  return std::move(out.bytes);
}

}  // namespace

std::string compress_code(std::string_view code) {
  const std::vector<Copies> copies = find_copies(code);
  const std::vector<Planner::Step> steps = Planner(code, true).plan(copies);
  std::string bits = encode(steps);
  // A plain run teaches the literals nothing, so one that looks cheap may be a trap.
  if (std::any_of(steps.begin(), steps.end(),
                  [](const auto& step) { return step.move == Move::PlainRun; })) {
    std::string without = encode(Planner(code, false).plan(copies));
    if (without.size() < bits.size()) bits = std::move(without);
  }

  const size_t stored_size = pxa::kHeaderBytes + bits.size();
  if (stored_size >= code.size()) return std::string(code);
  std::string stored(pxa::kMagic);
  for (const size_t length : {code.size(), stored_size}) {
    stored += {static_cast<char>(length >> 8), static_cast<char>(length)};
  }
  return stored + bits;
}

}  // namespace tcart
