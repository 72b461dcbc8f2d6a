#include <unistd.h>

#include <fstream>
#include <thread>

#include "play/gamepad.h"
#include "play/pacer.h"
#include "play/watcher.h"
#include "support/catch.h"

namespace tcart::play {
namespace {

using namespace std::chrono_literals;
using terminal::Action;
namespace fs = std::filesystem;

void advance(Gamepad& gamepad, runtime::Ticks ticks) {
  while (ticks-- > 0) gamepad.advance_one_tick();
}

// Polls as often as a change needs to be believed.
bool notices(Watcher& watcher) { return !watcher.poll() && watcher.poll() && !watcher.poll(); }

std::string code_of(const Watcher& watcher) { return watcher.current().cart.value_or(Cart{}).code; }

}  // namespace

TEST_CASE("a typed key is held briefly, and a pressed one until it is released") {
  Gamepad gamepad;
  gamepad.accept({terminal::kLeft});
  gamepad.accept({'x', Action::Pressed});
  CHECK(gamepad.buttons() == 0b100001);
  gamepad.accept({terminal::kRight});
  CHECK(gamepad.buttons() == 0b100010);
  advance(gamepad, Gamepad::kTapTicks);
  CHECK(gamepad.buttons() == 0b100000);
  gamepad.accept({'x', Action::Released});
  gamepad.accept({'e', Action::Pressed});
  gamepad.accept({'e', Action::Released});
  advance(gamepad, 2);
  CHECK(gamepad.buttons() == 1 << 10);
  advance(gamepad, 1);
  CHECK(gamepad.buttons() == 0);
}

TEST_CASE("ticks do not drift, and a stall is not made up for") {
  Pacer pacer;
  const Clock::time_point start(1h);
  Clock::time_point due = pacer.next_tick(start);
  for (int i = 0; i < 6000; ++i) due = pacer.next_tick(due + 20ms);
  CHECK((due == start + 100s));
  CHECK((pacer.next_tick(due + 5s) == due + 5s));
}

TEST_CASE("a slow terminal gets fewer pictures, but some") {
  Pacer pacer;
  const Clock::time_point start(1h);
  CHECK(pacer.should_paint(start, start + 1ms));
  CHECK_FALSE(pacer.should_paint(start + 17ms, start + 60ms));
  CHECK(pacer.should_paint(start + 33ms, start + 300ms));
}

TEST_CASE("saving is noticed, however the editor does it") {
  const fs::path folder = fs::temp_directory_path() / ("tcart-play-" + std::to_string(getpid()));
  fs::create_directories(folder);
  const fs::path cart = folder / "cart.lua";
  std::ofstream(cart) << "a=1";
  Watcher watcher(cart);
  CHECK_FALSE(watcher.poll());

  std::ofstream(cart) << "";
  CHECK_FALSE(watcher.poll());
  std::ofstream(cart) << "a=2";
  CHECK(notices(watcher));
  CHECK(code_of(watcher) == "a=2");

  fs::remove(cart);
  CHECK(notices(watcher));
  CHECK_FALSE(watcher.current().error.empty());

  std::ofstream(folder / "part.lua") << "b=1";
  std::ofstream(folder / "new") << "#include part.lua";
  fs::rename(folder / "new", cart);
  CHECK(notices(watcher));
  std::ofstream(folder / "part.lua") << "b=2";
  CHECK(notices(watcher));
  CHECK(code_of(watcher) == "b=2");
  fs::remove_all(folder);
}

}  // namespace tcart::play
