// Holds each row of semantics/signatures.cpp against the running builtin, with generated calls.

#include "semantics/signatures.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <climits>
#include <random>

#include "base/number_text.h"
#include "machine/addresses.h"
#include "runtime/runtime.h"
#include "support/catch.h"

namespace tcart::runtime {
namespace {

namespace address = machine::address;
using Kind = Parameter::Kind;
using Arguments = std::vector<std::string>;

constexpr std::string_view kFreeBuiltin = "rawequal";

// All of the state follows from `seed`, and the parts in `altered` then differ.
struct Scene {
  int seed = 0;
  State altered = State::None;

  int variant(State part) const { return seed * 2 + (overlap(altered, part) ? 1 : 0); }
};

struct Observed {
  std::vector<std::string> results;  // Each as its type, a colon and its text.
  std::string list;                  // What the table among the arguments holds afterwards.
  std::vector<std::string> outside;
  std::vector<uint8_t> memory;
  Ticks ticks = 0;
  int64_t cycles = 0;
  bool failed = false;
};

std::string prelude(const Scene& scene) {
  const int pen = scene.variant(State::Pen);
  return fmt::format(
      "cartdata'a' dset(1,{0}) list={{{1},2,1,k={1}}}"
      "camera({2},-{2}) clip({2},0,120,120) cursor({2},9,{3}) pal({3},{2}) fillp({2})"
      "local function show(v) if(type(v)!='table') return tostr(v,1)\n"
      "local s='' for k,x in next,v do s..=k..'='..tostr(x)..' ' end return s end ",
      scene.variant(State::Memory), scene.variant(State::Tables), pen % 3, pen % 15 + 1);
}

Observed run_in(const Scene& scene, const std::string& code) {
  Rom rom;
  std::minstd_rand bytes(scene.variant(State::Memory) + 1);
  std::generate(rom.begin(), rom.end(), [&] { return uint8_t(bytes() >> 8); });
  const Settings settings{
      .engine = Engine::Bytecode,
      .seed = Fix::from_int(scene.variant(State::Random)),
      .input = {{0, {.buttons = uint16_t(scene.variant(State::Input) % 2 == 0 ? 0 : 0x3f3f)}}},
      .screen_fill = uint8_t(scene.variant(State::Screen) * 0x11),
      .clock_offset = scene.variant(State::Clock)};
  Observed seen;
  const Observer observer{
      .on_tick =
          [&](const Tick& tick) {
            seen.memory.assign(tick.memory.begin(), tick.memory.end());
            seen.ticks = tick.index;
            seen.cycles = tick.cycles;
            if (tick.sound != 0) seen.outside.emplace_back("a sound");
            return tick.finished ? Flow::Stop : Flow::Continue;
          },
      .on_print =
          [&](std::string_view line) {
            if (line.starts_with("list:")) {
              seen.list = line;
            } else {
              const bool is_result = line.starts_with('=');
              (is_result ? seen.results : seen.outside).emplace_back(line.substr(is_result));
            }
          },
      .on_system_call = [&](std::string_view name,
                            std::string_view) { seen.outside.emplace_back(name); },
      .sees_pictures = false};
  seen.failed = run(Program(prelude(scene) + code, rom), settings, 20, observer).error.has_value();
  return seen;
}

Observed observe(const Scene& scene, std::string_view name, const Arguments& arguments) {
  return run_in(scene, fmt::format("local r=pack({}({})) printh('list:'..show(list))"
                                   "for i=1,r.n do printh('='..type(r[i])..':'..show(r[i])) end",
                                   name, fmt::join(arguments, ",")));
}

int64_t cycles_of(const Scene& scene, std::string_view name, const Arguments& arguments) {
  const auto spent = [&](int which) {
    return run_in(scene, fmt::format("local f=({{{},{}}})[{}] f({})", name, kFreeBuiltin, which,
                                     fmt::join(arguments, ",")))
        .cycles;
  };
  return spent(1) - spent(2);
}

State part_at(int at) {
  if (at >= address::kScreen && at < address::kUpperMemory) return State::Screen;
  if (at >= address::kRandomState && at < address::kButtons) return State::Random;
  if (at >= address::kButtons && at < address::kSheetPage) return State::Input;
  return at >= address::kDrawState && at < address::kDrawStateEnd ? State::Pen : State::Memory;
}

// The parts in which two runs ended differently.
State differences(const Observed& a, const Observed& b) {
  constexpr std::array kEdges = {0,
                                 address::kDrawState,
                                 address::kRandomState,
                                 address::kButtons,
                                 address::kSheetPage,
                                 address::kDrawStateEnd,
                                 address::kScreen,
                                 address::kUpperMemory,
                                 address::kEnd};
  State parts = State::None;
  for (size_t i = 0; i + 1 < kEdges.size(); ++i) {
    if (!std::equal(a.memory.data() + kEdges[i], a.memory.data() + kEdges[i + 1],
                    b.memory.data() + kEdges[i]))
      parts = parts | part_at(kEdges[i]);
  }
  if (a.list != b.list) parts = parts | State::Tables;
  if (a.outside != b.outside) parts = parts | State::World;
  return a.ticks != b.ticks ? parts | State::Clock : parts;
}

bool alike(const Observed& a, const Observed& b, State parts = State::Everything) {
  if (a.failed || b.failed) return a.failed == b.failed;
  return a.results == b.results && !overlap(differences(a, b), parts);
}

State all_but(State parts) { return static_cast<State>(~uint16_t(parts)) & State::Everything; }

bool gives(Returns returns, const std::vector<std::string>& results) {
  const auto one = [&](std::string_view type) {
    return results.size() == 1 && results[0].starts_with(type);
  };
  switch (returns) {
    case Returns::Nothing: return results.empty();
    case Returns::Number: return one("number");
    case Returns::Boolean: return one("boolean");
    case Returns::String: return one("string");
    case Returns::Any: return one("");
    default: return true;
  }
}

// Mostly what people pass, so that shapes land on the screen.
std::string some_argument(Kind kind, std::mt19937& random) {
  constexpr std::array kOthers = {"nil", "true", "false", "''", "'3'", "'a,b'", "list"};
  const uint32_t choice = random() % 16;
  if (choice == 0 || (kind == Kind::Any && choice < 8)) return kOthers[random() % kOthers.size()];
  if (kind == Kind::Table) return "list";
  if (kind == Kind::String) return "'a'";
  if (kind == Kind::Truth) return choice % 2 == 0 ? "true" : "false";
  const uint32_t whole = random() % (choice % 2 == 0 ? 4 : 60) - (choice == 15 ? 60 : 0);
  return to_hex(Fix::from_bits(whole << 16 | (choice % 3 == 0 ? random() & 0xffff : 0)));
}

class RowTest {
 public:
  RowTest(const Signature& row, int seed, size_t count) : row_(row), scene_{seed}, random_(seed) {
    for (size_t place = 0; place < count; ++place)
      arguments_.push_back(some_argument(row.parameter(place, count).kind, random_));
    usual_ = call(arguments_);
  }

  // Gives the call's cycles before any refund, unless it fails.
  std::optional<int64_t> check() {
    INFO(fmt::format("{}({})", row_.name, fmt::join(arguments_, ",")));
    check_parameters();
    if (usual_.failed) return std::nullopt;
    CHECK(gives(row_.returns, usual_.results));
    const int64_t cycles =
        cycles_of(scene_, row_.name, arguments_) + row_.refund(static_cast<int>(arguments_.size()));
    const State changed = differences(usual_, observe(scene_, kFreeBuiltin, arguments_));
    // A call that takes frames, as a large copy does, has only been slow.
    const State slow = cycles > 100'000 ? State::Clock : State::None;
    CHECK((changed & all_but(row_.writes | slow)) == State::None);
    const Scene other{scene_.seed, all_but(row_.reads | row_.writes)};
    CHECK(alike(usual_, observe(other, row_.name, arguments_), row_.writes));
    if (row_.cost.is_flat) CHECK(cycles == row_.cost.least);
    return cycles;
  }

 private:
  Observed call(const Arguments& arguments) const { return observe(scene_, row_.name, arguments); }

  void check_parameters() {
    const size_t count = arguments_.size();
    Arguments other_bits = arguments_, zeros = arguments_, nils = arguments_;
    for (size_t place = 0; place < count; ++place) {
      const Parameter parameter = row_.parameter(place, count);
      if (const auto number = parse_number(arguments_[place]))
        other_bits[place] = to_hex(Fix::from_bits(number->raw() ^ (random_() & ~parameter.bits)));
      if ((parameter.kind == Kind::Number || parameter.kind == Kind::Colour) &&
          random_() % 2 == 0) {
        zeros[place] = "0";
        nils[place] = random_() % 2 == 0 ? "nil" : "true";
      }
      if (parameter.kind == Kind::Truth) {
        const bool truthy = arguments_[place] != "nil" && arguments_[place] != "false";
        zeros[place] = truthy ? "true" : "false";
        nils[place] = truthy ? "0" : "nil";
      }
    }
    if (other_bits != arguments_) CHECK(alike(usual_, call(other_bits)));
    if (zeros != nils) CHECK(alike(call(zeros), call(nils)));

    const Parameter next = row_.parameter(count, count + 1);
    Arguments longer = arguments_;
    longer.push_back(next.kind == Kind::Ignored ? "1"
                     : next.kind == Kind::Truth ? "false"
                                                : to_hex(next.fallback));
    if (next.optional || next.kind == Kind::Ignored) CHECK(alike(usual_, call(longer)));
  }

  const Signature& row_;
  Scene scene_;
  std::mt19937 random_;
  Arguments arguments_;
  Observed usual_;
};

}  // namespace

TEST_CASE("each builtin does what its row says") {
  constexpr int kFullCalls = 20;
  constexpr int kCallsOfEachLength = 2;
  for (const Signature& row : kSignatures) {
    if (row.writes == State::Everything) continue;
    INFO(row.name);
    const size_t most = row.parameters.size();
    int seed = 0;
    for (size_t count = 0; count < most; ++count) {
      for (int i = 0; i < kCallsOfEachLength; ++i) RowTest(row, ++seed, count).check();
    }
    int64_t least = INT_MAX;
    for (int i = 0; i < kFullCalls; ++i)
      least = std::min(least, RowTest(row, ++seed, most).check().value_or(least));
    CHECK(least >= row.cost.least);
    if (least != INT_MAX) CHECK(least <= row.cost.least * 3 / 2 + 20);
  }
}

}  // namespace tcart::runtime
