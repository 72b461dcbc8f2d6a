#include "runtime/dispatcher.h"

#include <algorithm>
#include <utility>

#include "builtins/host.h"

namespace tcart::runtime {

Dispatcher::Dispatcher(const Observer& observer, InputScript input, Ticks length)
    : observer_(observer), length_(length), is_done_(length <= 0) {
  if (!observer.live_controls) input_ = std::move(input);
}

// Lua would swallow an exception of a type that it does not know.
template <class Action>
void Dispatcher::attend(Action action) {
  try {
    action();
  } catch (...) {
    failure_ = std::current_exception();
    is_done_ = true;
  }
  if (is_done_) throw builtins::Halt{};
}

void Dispatcher::show(const Tick& tick) {
  attend([&] {
    if (tick.index >= shown_) {
      const Flow flow = observer_.on_tick ? observer_.on_tick(tick) : Flow::Continue;
      is_done_ = ++shown_ >= length_ || flow == Flow::Stop;
    }
    is_done_ |= work_ > observer_.most_work;
  });
}

void Dispatcher::pause(const Pause& pause) {
  if (observer_.on_pause) attend([&] { observer_.on_pause(pause); });
}

bool Dispatcher::is_new_event() {
  if (++events_ <= most_events_) return false;
  most_events_ = events_;
  return true;
}

void Dispatcher::print(std::string_view line) {
  if (is_new_event() && observer_.on_print) attend([&] { observer_.on_print(line); });
}

void Dispatcher::system_call(std::string_view name, std::string_view arguments) {
  if (is_new_event() && observer_.on_system_call)
    attend([&] { observer_.on_system_call(name, arguments); });
}

Controls Dispatcher::controls(Ticks tick) {
  if (observer_.live_controls && tick > asked_) {
    asked_ = tick;
    attend([&] {
      const Controls now = observer_.live_controls(tick);
      if (input_.empty() || input_.back().controls != now) input_.push_back({tick, now});
    });
  }
  const auto later =
      std::partition_point(input_.begin(), input_.end(),
                           [&](const ControlChange& change) { return change.tick <= tick; });
  return later == input_.begin() ? Controls{} : std::prev(later)->controls;
}

void Dispatcher::rethrow_failure() const {
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace tcart::runtime
