#include "play/player.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "base/p8scii.h"
#include "play/gamepad.h"
#include "play/loudspeaker.h"
#include "play/pacer.h"
#include "play/watcher.h"

namespace tcart::play {
namespace {

using namespace std::chrono_literals;
using runtime::Flow;
using terminal::Tone;

constexpr auto kWatchInterval = 80ms;
constexpr auto kIdleInterval = 40ms;
constexpr runtime::Ticks kAYear = runtime::kTicksPerSecond * 60 * 60 * 24 * 365;
constexpr size_t kLongestPrintedLine = 400;
constexpr std::string_view kHelp = "space pause   . step   r restart   q quit   arrows z x buttons";

enum class Request : uint8_t { None, Restart, Quit };

// What is known of the current run.
struct Progress {
  runtime::Ticks tick = 0;
  int fps = 30;
  double cpu_share = 0;
  bool finished = false;
  std::optional<std::string> printed = {};
  std::optional<std::string> error = {};
  runtime::InputScript played = {};
};

class Player {
 public:
  Player(const std::filesystem::path& path, const Options& options)
      : options_(options),
        watcher_(path),
        name_(path.filename().string()),
        painter_(options.colours),
        paused_(options.paused) {}

  Ending run() {
    start_measuring();
    while (request_ != Request::Quit) {
      request_ = Request::None;
      run_cart();
      if (options_.length && request_ == Request::None) break;
      while (request_ == Request::None) idle();
    }
    runtime::InputScript& played = progress_.played;
    // The cart asks for the controls before the tick is shown.
    std::erase_if(played, [&](const auto& change) { return change.tick > progress_.tick; });
    played.push_back({progress_.tick + 1, {}, true});
    return {progress_.error, played};
  }

 private:
  void run_cart() {
    progress_ = {};
    stepping_ = true;
    pacer_.restart();
    // A copy, because the watcher moves on while this runs.
    const Version version = watcher_.current();
    if (!version.cart) {
      progress_.error = "error: " + version.error;
      return;
    }
    const Cart& cart = *version.cart;
    // Reporting the mouse stops text from being selected, so only carts that may read it get it.
    terminal_.report_mouse(cart.code.find("stat") != std::string::npos);
    runtime::Observer observer = {.on_tick = [&](const runtime::Tick& tick) { return show(tick); },
                                  .on_print =
                                      [&](std::string_view line) {
                                        progress_.printed =
                                            to_utf8(line.substr(0, kLongestPrintedLine));
                                      }};
    observer.hears = !options_.mute;
    if (options_.settings.input.empty()) {
      observer.live_controls = [&](runtime::Ticks tick) {
        controls_.buttons = gamepad_.buttons();
        runtime::InputScript& played = progress_.played;
        if (controls_ != (played.empty() ? runtime::Controls{} : played.back().controls))
          played.push_back({tick, controls_});
        return controls_;
      };
    }
    try {
      const runtime::Outcome outcome =
          runtime::run(runtime::Program(cart.code, cart.rom), options_.settings,
                       options_.length.value_or(kAYear), observer);
      if (outcome.error) progress_.error = describe(cart, *outcome.error);
    } catch (const CartError& error) {
      progress_.error = describe(cart, error.diagnostic());
    }
  }

  Flow show(const runtime::Tick& tick) {
    gamepad_.advance_one_tick();
    const Clock::time_point due = pacer_.next_tick(Clock::now());
    do {
      attend(std::chrono::ceil<std::chrono::milliseconds>(due - Clock::now()));
    } while (Clock::now() < due && request_ == Request::None);

    if (!paused_) loudspeaker_.play(tick.samples);
    progress_.tick = tick.index;
    progress_.fps = tick.fps;
    progress_.cpu_share = tick.cpu_share;
    progress_.finished = tick.finished;
    if (tick.fresh) frame_ = tick.frame;
    if (tick.fresh || tick.finished) stepping_ = false;
    if (pacer_.should_paint(due, Clock::now())) paint();

    while (paused_ && !stepping_ && request_ == Request::None) {
      idle();
      pacer_.restart();
    }
    return request_ == Request::None ? Flow::Continue : Flow::Stop;
  }

  void idle() {
    paint();
    attend(kIdleInterval);
  }

  // To the keyboard and the file.
  void attend(std::chrono::milliseconds patience) {
    const std::optional<std::string> typed = terminal_.read(std::max(patience, 0ms));
    if (!typed) return ask(Request::Quit);
    // Only a real silence shows that an escape byte is not the start of an arrow key.
    if (!typed->empty()) last_typed_ = Clock::now();
    if (!typed->empty() || Clock::now() - last_typed_ > 100ms) {
      for (const terminal::Event& event : keys_.feed(*typed)) {
        std::visit([&](const auto& input) { accept(input); }, event);
      }
    }
    if (Clock::now() < next_watch_) return;
    const Clock::time_point start = Clock::now();
    if (watcher_.poll()) {
      start_measuring();
      ask(Request::Restart);
    }
    next_watch_ =
        Clock::now() + std::max<Clock::duration>(kWatchInterval, (Clock::now() - start) * 20);
  }

  void ask(Request request) { request_ = std::max(request_, request); }

  void accept(const terminal::Key& key) {
    if (!key.control || key.action == terminal::Action::Released) gamepad_.accept(key);
    if (key.action == terminal::Action::Released) return;
    if (key.control) {
      // With key releases on, the terminal sends these instead of signals.
      if (key.code == 'c') ask(Request::Quit);
      if (key.code == 'z') terminal_.suspend();
    } else if (key.code == 'q' || key.code == terminal::kEscape) {
      ask(Request::Quit);
    } else if (key.code == '.') {
      paused_ = stepping_ = true;
    } else if (key.action != terminal::Action::Repeated) {
      if (key.code == ' ' || key.code == 'p') paused_ = !paused_;
      if (key.code == 'r') ask(Request::Restart);
    }
  }

  void accept(const terminal::Mouse& mouse) {
    const int side = std::max(layout_.side, 1);
    controls_.mouse_x = std::clamp(mouse.column - layout_.left, 0, side - 1) * kScreenSize / side;
    controls_.mouse_y =
        std::clamp((mouse.row - layout_.top) * 2LL, 0LL, side - 1LL) * kScreenSize / side;
    controls_.mouse_buttons = mouse.buttons;
  }

  void start_measuring() {
    measuring_.reset();
    const std::optional<Cart>& cart = watcher_.current().cart;
    if (!cart || !options_.measure) return;
    measuring_.emplace([this, copy = *cart](const os::BackgroundJob::Report& report) {
      options_.measure(copy, report);
    });
  }

  // The name comes last, since a narrow terminal cuts the line short.
  std::string status() {
    const char* state = progress_.error      ? "stopped"
                        : paused_            ? "paused "
                        : progress_.finished ? "ended  "
                                             : "playing";
    std::string text = fmt::format("{} {:.2f}s  {} fps  cpu {:3.0f}%", state,
                                   double(progress_.tick) / runtime::kTicksPerSecond, progress_.fps,
                                   progress_.cpu_share * 100);
    if (measuring_ && measuring_->latest()) text += "  " + measuring_->latest().value_or("");
    if (layout_.side < kScreenSize)
      text += fmt::format("  zoom {}%", layout_.side * 100 / kScreenSize);
    return text + "  " + name_;
  }

  void paint() {
    if (terminal_.take_disturbance()) painter_.forget();
    // The second line of text gives way if the picture needs its row.
    const os::TerminalSize size = terminal_.size();
    const bool roomy = size.rows > 10 && (size.rows - 1) % (kScreenSize / 2) != 0;
    layout_ = terminal::Layout::within(size, roomy ? 2 : 1);

    std::vector<terminal::TextLine> lines;
    std::istringstream error(progress_.error.value_or(""));
    for (std::string line; std::getline(error, line);) {
      const bool stressed = lines.empty() && options_.coloured_text;
      const size_t width = std::max(size.columns, 20);
      // The message is wrapped. The code and the caret under it must stay as they are.
      for (const bool message = lines.empty(); message && line.size() > width;) {
        const size_t space = line.rfind(' ', width);
        if (space == std::string::npos) break;
        lines.push_back({line.substr(0, space), stressed ? Tone::Alarm : Tone::Plain});
        line.erase(0, space + 1);
      }
      lines.push_back({line, stressed ? Tone::Alarm : Tone::Plain});
    }
    lines.push_back({status()});
    if (roomy) {
      lines.push_back(progress_.printed ? terminal::TextLine{"printh: " + *progress_.printed}
                                        : terminal::TextLine{std::string(kHelp), Tone::Dim});
    }
    terminal_.write(painter_.paint(layout_, frame_, std::move(lines)));
  }

  const Options& options_;
  Watcher watcher_;  // Before the session, so that a missing file leaves the terminal untouched.
  std::string name_;
  os::Terminal terminal_;
  terminal::Painter painter_;
  terminal::Layout layout_;
  terminal::KeyDecoder keys_;
  Gamepad gamepad_;
  runtime::Controls controls_;
  Pacer pacer_;
  Loudspeaker loudspeaker_;
  std::optional<os::BackgroundJob> measuring_;
  Clock::time_point next_watch_;
  Clock::time_point last_typed_;
  Frame frame_;
  Progress progress_;
  Request request_ = Request::None;
  bool paused_;
  bool stepping_ = false;  // Running on to the next new picture, even if paused.
};

}  // namespace

Ending play(const std::filesystem::path& cart, const Options& options) {
  return Player(cart, options).run();
}

}  // namespace tcart::play
