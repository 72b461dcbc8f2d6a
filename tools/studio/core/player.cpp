#include <limits>
#include <vector>

#include "channel.h"
#include "runtime/runtime.h"
#include "sound/wav.h"
#include "syntax/hints.h"

namespace tcart::studio {
namespace {

using runtime::Flow;
using runtime::Ticks;

constexpr size_t kMostPrintedLines = 50;
constexpr size_t kLongestPrintedLine = 400;

std::string rgba_of(const Frame& frame) {
  std::string bytes(4 * kScreenPixels, '\xff');
  char* out = bytes.data();
  for (const uint8_t index : frame.pixels) {
    const Rgb colour = kPalette[index];
    out[0] = static_cast<char>(colour.red);
    out[1] = static_cast<char>(colour.green);
    out[2] = static_cast<char>(colour.blue);
    out += 4;
  }
  return bytes;
}

// Runs as many ticks as the page asks for, then shows the last of them and waits.
class Player {
 public:
  explicit Player(const Json& request)
      : resume_at_(request.at("resumeAt").get<Ticks>()),
        patience_(std::chrono::milliseconds(request.at("patience").get<int>())) {}

  runtime::Outcome play(const runtime::Program& program) {
    runtime::Observer observer;
    observer.on_tick = [this](const runtime::Tick& tick) { return see(tick); };
    observer.on_print = [this](std::string_view line) {
      if (printed_.size() == kMostPrintedLines) printed_.erase(printed_.begin());
      printed_.push_back(to_utf8(line.substr(0, kLongestPrintedLine)));
    };
    observer.live_controls = [this](Ticks) { return controls_; };
    observer.hears = true;
    runtime::Outcome outcome = run(program, {}, std::numeric_limits<Ticks>::max(), observer);
    if (!printed_.empty()) report({{"printed", printed_}});
    return outcome;
  }

 private:
  // An edited cart runs unseen up to where the last one was. That is bounded by work, not by the
  // clock, so that one edit after another lands on the same moment.
  Flow see(const runtime::Tick& tick) {
    changed_ |= tick.fresh;
    if (tick.index < resume_at_ && tick.work < patience_) return Flow::Continue;
    sound_.insert(sound_.end(), tick.samples.begin(), tick.samples.end());
    audible_ |= tick.sound != 0;
    if (--owed_ > 0) return Flow::Continue;

    show(tick);
    const Json order = receive();
    if (order.is_null()) return Flow::Stop;
    owed_ = order.at("ticks").get<Ticks>();
    controls_ = {order.at("buttons").get<uint16_t>(), order.at("mouseX").get<int>(),
                 order.at("mouseY").get<int>(), order.at("mouseButtons").get<uint8_t>()};
    return Flow::Continue;
  }

  void show(const runtime::Tick& tick) {
    Json moment = {{"tick", tick.index},
                   {"fps", tick.fps},
                   {"cpu", tick.cpu_share},
                   {"finished", tick.finished}};
    if (std::exchange(changed_, false)) moment["picture"] = attach(rgba_of(tick.frame));
    if (std::exchange(audible_, false)) {
      moment["sound"] = attach(sound::bytes_of(sound_));
    }
    sound_.clear();
    report({{"moment", moment}, {"printed", std::exchange(printed_, {})}});
  }

  const Ticks resume_at_;
  const runtime::Work patience_;
  Ticks owed_ = 1;
  runtime::Controls controls_;
  bool changed_ = true;
  bool audible_ = false;
  std::vector<int16_t> sound_;
  std::vector<std::string> printed_;
};

}  // namespace

Json answer(const Request& request) {
  const Cart& cart = request.cart;
  Json warnings = Json::array();
  if (const auto slip = syntax::find_floor_division(cart.code)) {
    warnings.push_back(problem_of(cart, *slip));
  }
  report({{"warnings", warnings}});
  const runtime::Outcome outcome = Player(request.json).play({cart.code, cart.rom});
  if (outcome.error) throw CartError(*outcome.error);
  return Json::object();
}

}  // namespace tcart::studio
