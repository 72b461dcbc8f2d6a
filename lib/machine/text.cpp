#include "machine/text.h"

#include <algorithm>
#include <utility>

#include "machine/memory.h"
#include "machine/text_cursor.h"
#include "machine/text_screen.h"
#include "machine/text_sound.h"
#include "machine/text_style.h"
#include "machine/work.h"
#include "semantics/text_commands.h"

namespace tcart::machine {
namespace {

constexpr Cycles kStartCycles = 2;
constexpr Cycles kByteCycles = 2;
constexpr Cycles kPokeCycles = 2;
// The cursor stops here, so that it cannot overflow.
constexpr int kFarAway = 1 << 30;
constexpr int kScrollStep = 6;

class Printer {
 public:
  Printer(Machine& machine, std::string_view text, Scrolling scrolling,
          const std::function<void()>& flip)
      : machine_(machine),
        flip_(flip),
        parser_(text),
        style_(machine),
        scrolls_(scrolling == Scrolling::On && !machine.has(Feature::NoScrolling)),
        wraps_(machine.has(Feature::WrapText)),
        right_margin_(clip_box(machine).right),
        at_(cursor(machine)),
        home_{cursor_home(machine), at_.y},
        furthest_(at_),
        last_advance_(style_.width) {}

  std::optional<Point> run() {
    machine_.clock.charge(kStartCycles);
    while (!ended_ && !is_exhausted(machine_.clock)) {
      const Cycles before = machine_.clock.system_cycles;
      const TextCommand command = parser_.next();
      pay_for_reading(command);
      obey(command);
      add_backlog(machine_.clock.system_cycles - before);
      at_ = {std::clamp(at_.x, -kFarAway, kFarAway), std::clamp(at_.y, -kFarAway, kFarAway)};
      furthest_ = {std::max(furthest_.x, at_.x), std::max(furthest_.y, at_.y)};
      if (repeats_ > 0 && command.op != TextOp::Repeat && --repeats_ > 0) rewind(command);
    }
    move_cursor(machine_, at_);
    return waited_ ? std::nullopt : std::optional{furthest_};
  }

 private:
  void pay_for_reading(const TextCommand& command) {
    const size_t first = std::clamp(paid_up_to_, command.begin, command.end);
    machine_.clock.charge(kByteCycles * static_cast<Cycles>(command.end - first));
  }

  // Going over bytes again costs as much as one.
  void rewind(const TextCommand& repeated) {
    machine_.clock.charge(kByteCycles);
    paid_up_to_ = repeated.end;
    parser_.seek(repeat_start_);
  }

  // What a frame overspends is forgiven, so cycles alone would let every frame print a megabyte.
  void add_backlog(Cycles cycles) {
    add_work(machine_.clock, Operation::PassedValue);
    // Scrolling costs far more cycles than time.
    constexpr Cycles kLeast = 4, kMost = 1024;
    machine_.clock.backlog += work_of(Operation::PrintingCycle, std::clamp(cycles, kLeast, kMost));
  }

  void obey(const TextCommand& command) {
    using enum TextOp;
    const int value = command.value;
    switch (command.op) {
      case Character: put_character(value); break;
      case End: ended_ = true; break;
      case Repeat:
        repeats_ = value;
        repeat_start_ = command.end;
        break;
      case Background:
        style_.solid = true;
        style_.background = value;
        break;
      case Shift: at_ = {at_.x + command.x, at_.y + command.y}; break;
      case Sound: play_text_sound(machine_, parser_.sound()); break;
      case Backspace: at_.x -= last_advance_; break;
      case Tab: at_.x = next_tab_stop(machine_, style_, at_.x, cursor_home(machine_)); break;
      case Newline: new_line(); break;
      case Decorate: start_decoration({command.x, command.y}); break;
      case Foreground: machine_.ram[address::kPen] = uint8_t(value); break;
      case Return: at_.x = home_.x; break;
      case CustomFont: style_.select_font(machine_, command.on); break;
      case Wide: style_.wide = command.on; break;
      case Tall: style_.tall = command.on; break;
      case Striped: style_.striped = command.on; break;
      case Pinball: style_.pinball = command.on; break;
      case Inverted: style_.inverted = command.on; break;
      case Padded: style_.padded = command.on; break;
      case Solid: style_.solid = command.on; break;
      case Underlined: style_.underlined = command.on; break;
      case Wrap: wraps_ = command.on; break;
      case Outline: set_outline(command); break;
      case Clear: clear_screen(value); break;
      case Delay: delay_ = value; break;
      case Wait: wait(value); break;
      case GoHome: at_ = home_; break;
      case SetHome: home_ = at_; break;
      case Jump: at_ = {command.x, command.y}; break;
      case WrapAt:
        wraps_ = true;
        right_margin_ = value;
        break;
      case TabWidth: style_.tab_width = value; break;
      case Width: style_.set_width(value); break;
      case Height: style_.height = value; break;
      case PokeRest: ended_ = true; [[fallthrough]];
      case Poke: poke_bytes(value, command.data); break;
      case OneOff: put_one_off(command); break;
      case Ignored: break;
    }
  }

  void set_outline(const TextCommand& command) {
    style_.outline = {.neighbours = uint8_t(command.x),
                      .colour = command.value < 0 ? machine_.ram[address::kPen] : command.value,
                      .hollow = command.value == TextCommand::kOutlineAlone && command.x != 0};
  }

  void start_decoration(Point offset) {
    const Point base = std::exchange(last_glyph_at_, at_);
    at_ = {base.x + offset.x, base.y + offset.y};
    decorating_ = true;
  }

  [[gnu::flatten]] void put_character(int character) {
    put(font_glyph(machine_, style_, uint8_t(character)));
  }

  void put(const Glyph& glyph) {
    const int advance = glyph.width * style_.scale_x();
    const int height = glyph.height * style_.scale_y();
    if (!decorating_) {
      last_glyph_at_ = at_;
      if (wraps_ && at_.x + glyph.width > right_margin_) next_line();
      const int beyond = screen_y() + style_.offset.y + height - kScreenSize;
      if (scrolls_ && beyond > 0) scroll(beyond);
    }
    draw_glyph(machine_, style_, glyph, at_);
    line_height_ = std::max(line_height_, height);
    last_advance_ = advance;
    at_.x += advance;
    if (std::exchange(decorating_, false)) at_ = last_glyph_at_;
    if (delay_ > 0) wait(delay_);
  }

  void put_one_off(const TextCommand& command) {
    put({.bitmap = command.rows,
         .width = 8,
         .height = 8,
         .offset = style_.offset,
         .padded = command.on && style_.padded});
  }

  void next_line() {
    at_ = {home_.x, at_.y + (line_height_ > 0 ? line_height_ : style_.height)};
    line_height_ = 0;
  }

  void new_line() {
    next_line();
    if (scrolls_ && screen_y() > kScreenSize - kScrollStep) scroll(kScrollStep);
  }

  int screen_y() const { return at_.y - camera(machine_).y; }

  [[gnu::noinline]] void scroll(int distance) {
    at_.y -= distance;
    scroll_text_screen(machine_, distance);
  }

  void clear_screen(int colour) {
    clear_text_screen(machine_, colour);
    at_ = {};
  }

  // The bytes may land on the cursor itself.
  void poke_bytes(int start, std::string_view bytes) {
    move_cursor(machine_, at_);
    for (const char byte : bytes) {
      poke(machine_, start++, uint8_t(byte));
      machine_.clock.charge(kPokeCycles);
    }
    at_ = cursor(machine_);
  }

  [[gnu::noinline]] void wait(int frames) {
    waited_ = true;
    move_cursor(machine_, at_);
    for (int i = 0; i < frames; ++i) flip_();
  }

  Machine& machine_;
  const std::function<void()>& flip_;
  TextParser parser_;
  size_t paid_up_to_ = 0;
  TextStyle style_;
  bool scrolls_;
  bool wraps_;
  int right_margin_;
  int delay_ = 0;

  Point at_;
  Point home_;
  Point furthest_;
  int line_height_ = 0;  // Of the tallest character on this line.
  Point last_glyph_at_;  // While decorating, the place to carry on from.
  int last_advance_;
  bool decorating_ = false;

  int repeats_ = 0;
  size_t repeat_start_ = 0;
  bool waited_ = false;
  bool ended_ = false;
};

}  // namespace

std::optional<Point> print(Machine& machine, std::string_view text, Scrolling scrolling,
                           const std::function<void()>& flip) {
  return Printer(machine, text, scrolling, flip).run();
}

}  // namespace tcart::machine
