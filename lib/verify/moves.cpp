#include "verify/moves.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "golden/recording.h"
#include "verify/blank.h"

namespace tcart::verify {
namespace {

constexpr runtime::Ticks kOpening = runtime::kTicksPerSecond;

// Of the files that a cart might have left, only this many are compared in full.
constexpr int kMostTries = 8;

uint64_t content_hash(std::string_view code, std::string_view packed_rom) {
  return golden::hash(fmt::format("{} {}", packed_rom, code));
}

std::string file_name(const std::string& key) { return key.substr(key.rfind('/') + 1); }

// The abandoned files, by what they are known by.
class LostAndFound {
 public:
  LostAndFound(std::set<std::string>& abandoned, const golden::Folder& goldens)
      : abandoned_(abandoned), goldens_(goldens) {
    for (const std::string& key : abandoned) {
      try {
        const std::optional<golden::Golden> file = goldens.read(key);
        if (!file) continue;
        by_content_[content_hash(file->code, file->packed_rom)].emplace(file_name(key), key);
        if (file->length() < kOpening || does_nothing(file->tracks)) continue;
        by_opening_.emplace(file->tracks.pictures[kOpening - 1], key);
      } catch (const golden::GoldenError&) {
        continue;
      }
    }
  }

  // Of several copies, the one with the cart's own name is the likeliest.
  void match_content(Task& task) {
    const Cart cart = task.cart.load();
    auto& copies = by_content_[content_hash(cart.code, golden::pack(cart.rom))];
    auto found = copies.find(file_name(task.key));
    if (found == copies.end()) found = copies.begin();
    if (found == copies.end()) return;
    give(task, found->second);
    copies.erase(found);
  }

  // A golden file keeps the old code after an edit that changes nothing else.
  void match_trace(Task& task, const runtime::Settings& settings) {
    const Cart cart = task.cart.load();
    const runtime::Program program(cart.code, cart.rom);
    const golden::Tracks opening = golden::tracks_of(golden::record(program, settings, kOpening));
    if (opening.length() < kOpening) return;
    auto [candidate, end] = by_opening_.equal_range(opening.pictures.back());
    for (int tries = 0; candidate != end && tries < kMostTries; ++candidate) {
      if (!abandoned_.contains(candidate->second)) continue;
      ++tries;
      const std::optional<golden::Golden> file = goldens_.read(candidate->second);
      if (!file) continue;
      const auto tracks = golden::tracks_of(golden::record(program, settings, file->length()));
      if (tracks.length() == file->length() && golden::agree(file->tracks, tracks)) {
        return give(task, candidate->second);
      }
    }
  }

 private:
  void give(Task& task, const std::string& key) {
    task.moved_from = key;
    abandoned_.erase(key);
  }

  std::set<std::string>& abandoned_;
  const golden::Folder& goldens_;
  std::map<uint64_t, std::multimap<std::string, std::string>> by_content_;  // Then by file name.
  std::multimap<golden::Digest, std::string> by_opening_;
};

}  // namespace

size_t claim_moved(const std::vector<Task*>& newcomers, std::set<std::string>& abandoned,
                   const golden::Folder& goldens, const archive::RuleChanges& overrides) {
  if (newcomers.empty()) return 0;
  const size_t before = abandoned.size();
  LostAndFound files(abandoned, goldens);
  const auto for_each_unmatched = [&](const auto& match) {
    for (Task* task : newcomers) {
      if (abandoned.empty() || !task->moved_from.empty()) continue;
      try {
        const archive::Rules rules = task->cart.rules(overrides);
        if (!rules.skip.set) match(*task, rules.settings);
      } catch (const std::runtime_error&) {
        continue;  // Its own check will say why.
      }
    }
  };
  for_each_unmatched([&](Task& task, const runtime::Settings&) { files.match_content(task); });
  for_each_unmatched(
      [&](Task& task, const runtime::Settings& settings) { files.match_trace(task, settings); });
  return before - abandoned.size();
}

}  // namespace tcart::verify
