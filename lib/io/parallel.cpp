#include "io/parallel.h"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <mutex>

namespace tcart::io {
namespace {

using Step = std::function<void(size_t)>;

class Pipeline {
 public:
  Pipeline(size_t count, size_t window, const Step& work, const Step& finish)
      : end_(count), worked_(window), work_(work), finish_(finish) {}

  void take_part() {
    std::unique_lock lock(mutex_);
    for (;;) {
      room_.wait(lock, [&] { return started_ >= end_ || started_ < finished_ + worked_.size(); });
      if (started_ >= end_) return;
      const size_t index = started_++;
      attempt(work_, index, lock);
      worked_[index % worked_.size()] = true;
      finish_what_is_ready(lock);
    }
  }

  void rethrow() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void finish_what_is_ready(std::unique_lock<std::mutex>& lock) {
    // Clearing the mark before the lock is let go keeps other threads from finishing out of turn.
    while (finished_ < end_ && worked_[finished_ % worked_.size()]) {
      worked_[finished_ % worked_.size()] = false;
      attempt(finish_, finished_, lock);
      ++finished_;
      room_.notify_all();
    }
  }

  void attempt(const Step& step, size_t index, std::unique_lock<std::mutex>& lock) {
    std::exception_ptr failure;
    lock.unlock();
    try {
      step(index);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (failure && index < end_) {
      failure_ = failure;
      end_ = index;
      room_.notify_all();
    }
  }

  std::mutex mutex_;
  std::condition_variable room_;
  size_t started_ = 0;
  size_t finished_ = 0;
  size_t end_;  // Lowered to the first index that failed.
  std::vector<bool> worked_;
  std::exception_ptr failure_;
  const Step& work_;
  const Step& finish_;
};

}  // namespace

void parallel_for(size_t count, int jobs, const Step& work) {
  parallel_pipeline(count, jobs, count, work, [](size_t) {});
}

void parallel_pipeline(size_t count, int jobs, size_t window, const Step& work,
                       const Step& finish) {
  if (count == 0) return;
  Pipeline pipeline(count, window, work, finish);
  const size_t wanted = std::min(count, static_cast<size_t>(jobs > 0 ? jobs : core_count()));
  os::run_on_threads(wanted, [&] { pipeline.take_part(); });
  pipeline.rethrow();
}

}  // namespace tcart::io
