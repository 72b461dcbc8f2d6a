#include "machine/text.h"

#include <algorithm>
#include <utility>

#include "machine/effort.h"
#include "machine/memory.h"
#include "machine/text_cursor.h"
#include "machine/text_reader.h"
#include "machine/text_screen.h"
#include "machine/text_sound.h"
#include "machine/text_style.h"

namespace tcart::machine {
namespace {

constexpr Cycles kStartCycles = 2;
constexpr Cycles kPokeCycles = 2;
// The cursor stops here, so that it cannot overflow.
constexpr int kFarAway = 1 << 30;
constexpr int kScrollStep = 6;

// The characters below 16.
enum class Code : uint8_t {
  End,
  Repeat,
  Background,
  ShiftX,
  ShiftY,
  Shift,
  Special,
  Sound,
  Backspace,
  Tab,
  Newline,
  Decorate,
  Foreground,
  Return,
  CustomFont,
  BuiltInFont,
};

// A special command without these is ignored.
int required_parameters(uint8_t command, bool on) {
  if (command == 'o') return on ? 3 : 0;
  return std::string_view("cdjrsxy").find(char(command)) != std::string_view::npos ? 1 : 0;
}

class Printer {
 public:
  Printer(Machine& machine, std::string_view text, Scrolling scrolling,
          const std::function<void()>& flip)
      : machine_(machine),
        flip_(flip),
        reader_(text, machine.clock),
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
      step();
      tire(machine_.clock.system_cycles - before);
      at_ = {std::clamp(at_.x, -kFarAway, kFarAway), std::clamp(at_.y, -kFarAway, kFarAway)};
      furthest_ = {std::max(furthest_.x, at_.x), std::max(furthest_.y, at_.y)};
      if (repeats_ > 0) {
        if (!starting_repeat_ && --repeats_ > 0) reader_.rewind(repeat_start_);
        starting_repeat_ = false;
      }
    }
    move_cursor(machine_, at_);
    return waited_ ? std::nullopt : std::optional{furthest_};
  }

 private:
  void step() {
    const uint8_t byte = reader_.next();
    const auto code = static_cast<Code>(byte);
    if (code > Code::BuiltInFont || lacks_parameter(code)) {
      put(font_glyph(machine_, style_, byte));
    } else {
      obey(code);
    }
  }

  // What a frame overspends is forgiven, so cycles alone would let every frame print a megabyte.
  void tire(Cycles cycles) {
    reckon(machine_.clock, Effort::PassedValue);
    // Scrolling costs far more cycles than time.
    constexpr Cycles kLeast = 4, kMost = 1024;
    machine_.clock.fatigue += work_of(Effort::PrintingCycle, std::clamp(cycles, kLeast, kMost));
  }

  // Such a code is drawn like any other character.
  bool lacks_parameter(Code code) const {
    if (code < Code::Repeat || code > Code::Special) return false;
    return !reader_.has_parameters(code == Code::Shift ? 2 : 1);
  }

  void obey(Code code) {
    switch (code) {
      case Code::End: ended_ = true; break;
      case Code::Repeat: start_repeat(); break;
      case Code::Background:
        style_.solid = true;
        style_.background = reader_.parameter();
        break;
      case Code::ShiftX: at_.x += read_shift(); break;
      case Code::ShiftY: at_.y += read_shift(); break;
      case Code::Shift:
        at_.x += read_shift();
        at_.y += read_shift();
        break;
      case Code::Special: obey_special(); break;
      case Code::Sound: read_sound(machine_, reader_); break;
      case Code::Backspace: at_.x -= last_advance_; break;
      case Code::Tab: at_.x = next_tab_stop(machine_, style_, at_.x, cursor_home(machine_)); break;
      case Code::Newline: new_line(); break;
      case Code::Decorate: start_decoration(); break;
      case Code::Foreground: machine_.ram[address::kPen] = uint8_t(reader_.parameter()); break;
      case Code::Return: at_.x = home_.x; break;
      case Code::CustomFont: style_.select_font(machine_, true); break;
      case Code::BuiltInFont: style_.select_font(machine_, false); break;
    }
  }

  // "\^" ["-"] command parameters
  void obey_special() {
    const bool on = !reader_.accept('-');
    const uint8_t command = reader_.next();
    if (!reader_.has_parameters(required_parameters(command, on))) return;
    switch (command) {
      case 0: ended_ = true; break;
      case 'w': style_.wide = on; break;
      case 't': style_.tall = on; break;
      case '=': style_.striped = on; break;
      case 'p': style_.pinball = on; break;
      case 'i': style_.inverted = on; break;
      case 'b': style_.padded = on; break;
      case '#': style_.solid = on; break;
      case 'u': style_.underlined = on; break;
      case '$': wraps_ = on; break;
      case 'o': style_.outline = on ? read_outline() : Outline{}; break;
      case 'c': clear_screen(reader_.parameter()); break;
      case 'd': delay_ = reader_.parameter(); break;
      case 'g': at_ = home_; break;
      case 'h': home_ = at_; break;
      case 'j':
        at_.x = reader_.parameter() * 4;
        at_.y = reader_.parameter() * 4;
        break;
      case 'r':
        wraps_ = true;
        right_margin_ = reader_.parameter() * 4;
        break;
      case 's': style_.tab_width = reader_.parameter() * 4; break;
      case 'x': style_.set_width(reader_.parameter()); break;
      case 'y': style_.height = reader_.parameter(); break;
      case '@': poke_counted(); break;
      case '!': poke_rest(); break;
      case '.':
      case ',': put_one_off(1, command == ','); break;
      case ':':
      case ';': put_one_off(2, command == ';'); break;
      default:
        if (command >= '1' && command <= '9') wait(1 << (command - '1'));
    }
  }

  int read_shift() { return reader_.parameter() - 16; }

  Outline read_outline() {
    Outline outline;
    const uint8_t ink = reader_.next();
    outline.colour =
        ink == '!' || ink == '$' ? machine_.ram[address::kPen] : TextReader::parameter_value(ink);
    outline.neighbours = uint8_t(reader_.parameters(2));
    outline.hollow = ink == '!' && outline.neighbours != 0;
    return outline;
  }

  void start_repeat() {
    repeats_ = reader_.parameter();
    repeat_start_ = reader_.position();
    starting_repeat_ = true;
    if (repeats_ == 0) reader_.next();
  }

  void start_decoration() {
    const int place = reader_.parameter();
    const Point base = std::exchange(last_glyph_at_, at_);
    at_ = {base.x + place % 4 - 2, base.y + place / 4 - 8};
    decorating_ = true;
  }

  void put(const Glyph& glyph) {
    const int advance = glyph.width * style_.scale_x();
    const int height = glyph.height * style_.scale_y();
    if (!decorating_) {
      last_glyph_at_ = at_;
      if (wraps_ && at_.x + glyph.width > right_margin_) next_line();
      if (scrolls_) scroll(screen_y() + style_.offset.y + height - kScreenSize);
    }
    draw_glyph(machine_, style_, glyph, at_);
    line_height_ = std::max(line_height_, height);
    last_advance_ = advance;
    at_.x += advance;
    if (std::exchange(decorating_, false)) at_ = last_glyph_at_;
    if (delay_ > 0) wait(delay_);
  }

  void put_one_off(size_t row_length, bool padded) {
    Glyph glyph = {.bitmap = {},
                   .width = 8,
                   .height = 8,
                   .offset = style_.offset,
                   .padded = padded && style_.padded};
    if (reader_.remaining() < glyph.bitmap.size() * row_length) return;
    for (uint8_t& row : glyph.bitmap) {
      row = row_length == 1 ? reader_.next() : uint8_t(reader_.parameters(2));
    }
    put(glyph);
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

  void scroll(int distance) {
    if (distance <= 0) return;
    at_.y -= distance;
    scroll_text_screen(machine_, distance);
  }

  void clear_screen(int colour) {
    clear_text_screen(machine_, colour);
    at_ = {};
  }

  void poke_counted() {
    const int start = reader_.parameters(4);
    poke_bytes(start, reader_.parameters(4));
  }

  void poke_rest() {
    poke_bytes(reader_.parameters(4), address::kEnd);
    ended_ = true;
  }

  // The bytes may land on the cursor itself.
  void poke_bytes(int start, int count) {
    move_cursor(machine_, at_);
    for (int i = 0; i < count && reader_.remaining() > 0; ++i) {
      poke(machine_, start + i, reader_.next());
      machine_.clock.charge(kPokeCycles);
    }
    at_ = cursor(machine_);
  }

  void wait(int frames) {
    waited_ = true;
    move_cursor(machine_, at_);
    for (int i = 0; i < frames; ++i) flip_();
  }

  Machine& machine_;
  const std::function<void()>& flip_;
  TextReader reader_;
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
  bool starting_repeat_ = false;
  bool waited_ = false;
  bool ended_ = false;
};

}  // namespace

std::optional<Point> print(Machine& machine, std::string_view text, Scrolling scrolling,
                           const std::function<void()>& flip) {
  return Printer(machine, text, scrolling, flip).run();
}

}  // namespace tcart::machine
