#pragma once

#include <exception>

#include "runtime/runtime.h"

namespace tcart::runtime {

// Passes a run on to its observer. When the run is replayed on another engine, it holds back what
// the observer has seen, and gives the same controls again.
class Dispatcher {
 public:
  Dispatcher(const Observer& observer, InputScript input, Ticks length);

  void rewind() { events_ = 0; }
  void add_work(Work work) { work_ += work; }
  Work work() const { return work_; }
  bool sees_pictures() const { return observer_.on_tick && observer_.sees_pictures; }
  bool hears() const { return observer_.on_tick && observer_.hears; }
  Ticks shown() const { return shown_; }

  // These throw builtins::Halt when the observer has had enough, or has itself thrown.
  void show(const Tick& tick);
  void print(std::string_view line);
  void system_call(std::string_view name, std::string_view arguments);
  void pause(const Pause& pause);
  Controls controls(Ticks tick);

  bool sees_screen() const { return observer_.sees_pictures || observer_.sees_screen_memory; }
  bool is_done() const { return is_done_; }
  void rethrow_failure() const;

 private:
  template <class Action>
  void attend(Action action);
  bool is_new_event();

  const Observer& observer_;
  InputScript input_;
  Ticks length_;
  Ticks shown_ = 0;
  Work work_ = {};  // Of every engine so far.
  Ticks asked_ = -1;
  size_t events_ = 0;
  size_t most_events_ = 0;
  bool is_done_ = false;
  std::exception_ptr failure_;
};

}  // namespace tcart::runtime
