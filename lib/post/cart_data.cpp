#include "post/cart_data.h"

#include <algorithm>
#include <span>
#include <vector>

#include "analysis/facts.h"
#include "analysis/tree/import.h"
#include "post/data_layout.h"
#include "syntax/parser.h"
#include "trace/compare.h"
#include "trace/trials.h"

namespace tcart::post {
namespace {

using analysis::Ref;

constexpr runtime::Ticks kTrialTicks = 30 * runtime::kTicksPerSecond;
constexpr runtime::Work kTrialWork = std::chrono::milliseconds(60);
// Whatever has not been ruled out by then is kept.
constexpr runtime::Work kAllTrialsWork = std::chrono::milliseconds(1500);
// A sprite number with a wider range than this says nothing.
constexpr int kWidestRange = 16;

// The original's runs, to hold other versions against.
class Baseline {
 public:
  Baseline(const runtime::Program& program, const runtime::Settings& settings)
      : trials_(trace::standard_trials(kTrialTicks)) {
    trials_.front().settings = with_least_work(settings);
    for (trace::Trial& trial : trials_) {
      trial.length = affordable_ticks(program, trial.settings, trial.length, kTrialWork);
      traces_.push_back(record(program, trial));
    }
  }

  bool overruns() const { return std::ranges::any_of(traces_, &trace::Trace::overruns); }
  bool has_work_left() const { return work_ < kAllTrialsWork; }

  bool agrees(const runtime::Program& other, trace::Tolerance tolerance = {}) {
    for (size_t at = 0; at < trials_.size(); ++at) {
      const trace::Comparison comparison = compare(traces_[at], other, trials_[at], tolerance);
      work_ += comparison.second.work + std::chrono::microseconds(5) * comparison.second.length();
      if (comparison.difference) return false;
    }
    return true;
  }

 private:
  std::vector<trace::Trial> trials_;
  std::vector<trace::Trace> traces_;
  runtime::Work work_ = {};
};

// What the code names, which a trial may never reach.
class Named {
 public:
  Named(std::string_view code, const Rom& rom) : rom_(rom) {
    analysis::Symbols symbols(kUnitWeights);
    const analysis::Tree program = analysis::import_program(syntax::parse(code), {}, symbols);
    analysis::Facts facts(symbols);
    facts.analyse(program.root());
    for (const Ref call : program.root().nodes()) {
      if (!call.is(analysis::Kind::Call) || !call[1]) continue;
      const analysis::Value number = facts.value(call[1]).as_argument();
      const int first = std::max(0, Fix{number.least}.floor());
      const int last = Fix{number.most}.floor();
      if (facts.calls(call, Builtin::Spr) && last - first < kWidestRange) {
        const auto extent = [&](int place) {
          const auto size = call[place] ? facts.value(call[place]).constant() : std::nullopt;
          return std::clamp(size.value_or(1_fx).floor(), 1, kSpritesAcross);
        };
        for (int sprite = first; sprite <= last; ++sprite)
          add_sprites(sprite, extent(4), extent(5));
      }
      for (int index = first; index <= std::min(last, kSounds - 1); ++index) {
        if (facts.calls(call, Builtin::Sfx)) add_sound(index);
        if (facts.calls(call, Builtin::Music)) add_music(index);
      }
    }
  }

  bool has(const Item& item) const { return std::ranges::find(items_, item) != items_.end(); }

 private:
  void add_sprites(int first, int across, int down) {
    for (int at = 0; at < across * down; ++at)
      items_.push_back(sprite_item(first + at / across * kSpritesAcross + at % across));
  }

  void add_sound(int index) {
    if (has(sound_item(index))) return;
    const Item item = items_.emplace_back(sound_item(index));
    for (int note = 0; note < kNotes; ++note) {
      const int bits = rom_[item.address + 2 * note] | rom_[item.address + 2 * note + 1] << 8;
      const bool has_instrument = (bits & 0x8000) != 0;
      if (has_instrument) add_sound(bits >> 6 & 7);
    }
  }

  // Up to a pattern that stops or goes back, and back to where that leads.
  void add_music(int first) {
    const auto flag = [&](int pattern, int channel) {
      return (rom_[pattern_item(pattern).address + channel] & 0x80) != 0;
    };
    int last = first;
    while (last + 1 < kSounds && !flag(last, 1) && !flag(last, 2)) ++last;
    int back = last;
    while (flag(last, 1) && back > 0 && !flag(back, 0)) --back;
    for (int pattern = std::min(first, back); pattern <= last; ++pattern) {
      const Item item = items_.emplace_back(pattern_item(pattern));
      for (int channel = 0; channel < item.width; ++channel) {
        const int sound = rom_[item.address + channel] & 0x7f;
        if (sound < kSounds) add_sound(sound);
      }
    }
  }

  const Rom& rom_;
  std::vector<Item> items_;
};

// Drops all of the items if no trial notices, and otherwise tries each half.
void drop_unused(std::span<const Item> items, std::string_view code, Rom& rom, Baseline& baseline) {
  if (items.empty() || !baseline.has_work_left()) return;
  Rom fewer = rom;
  for (const Item& item : items) item.blank(fewer);
  if (baseline.agrees({code, fewer})) {
    rom = fewer;
  } else if (items.size() > 1) {
    drop_unused(items.first(items.size() / 2), code, rom, baseline);
    drop_unused(items.subspan(items.size() / 2), code, rom, baseline);
  }
}

}  // namespace

Rom used_data(std::string_view code, const Rom& rom, const runtime::Settings& settings) {
  std::vector<Item> items = filled_items(rom);
  if (items.empty()) return rom;
  const Named named(code, rom);
  std::erase_if(items, [&](const Item& item) { return named.has(item); });
  Rom used = rom;
  if (items.empty()) return used;
  Baseline baseline({code, rom}, settings);
  drop_unused(items, code, used, baseline);
  return used;
}

bool needs_data(std::string_view code, const Rom& rom) {
  const std::vector<Item> items = filled_items(rom);
  if (items.empty()) return false;
  const Named named(code, rom);
  if (std::ranges::any_of(items, [&](const Item& item) { return named.has(item); })) return true;
  Rom blank = rom;
  for (const Item& item : items) item.blank(blank);
  return !Baseline({code, rom}, {}).agrees({code, blank});
}

bool runs_alike(std::string_view code, std::string_view original, const Rom& rom,
                const runtime::Settings& settings) {
  Baseline baseline({original, rom}, settings);
  return baseline.overruns() || baseline.agrees({code, Rom{}}, trace::kMovedStart);
}

}  // namespace tcart::post
