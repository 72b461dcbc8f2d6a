#include "os/background_job.h"

#include <windows.h>

#include <mutex>
#include <thread>

namespace tcart::os {

struct BackgroundJob::Worker {
  struct Dropped {};

  void run(const std::function<void(const Report&)>& work) {
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_LOWEST);
    try {
      work([this](std::string_view line) {
        const std::lock_guard lock(mutex);
        if (dropped) throw Dropped();
        latest = line;
      });
    } catch (...) {
      return;  // Failing only ends the reports, as it does for a forked job.
    }
  }

  std::mutex mutex;
  bool dropped = false;
  std::optional<std::string> latest;
  std::thread thread;
};

BackgroundJob::BackgroundJob(const std::function<void(const Report&)>& work)
    : worker_(std::make_unique<Worker>()) {
  worker_->thread = std::thread(&Worker::run, worker_.get(), work);
}

BackgroundJob::~BackgroundJob() {
  {
    const std::lock_guard lock(worker_->mutex);
    worker_->dropped = true;
  }
  worker_->thread.join();
}

const std::optional<std::string>& BackgroundJob::latest() {
  const std::lock_guard lock(worker_->mutex);
  return latest_ = worker_->latest;
}

}  // namespace tcart::os
