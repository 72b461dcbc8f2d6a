#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace tcart::os {

// Work of low priority that reports lines of text, and is dropped when this is destroyed. It runs
// in a forked process, so the caller must have no other threads. On Windows it runs in a thread,
// which ends by an exception from its next report, so it must own the data that it uses.
class BackgroundJob {
 public:
  using Report = std::function<void(std::string_view line)>;

  explicit BackgroundJob(const std::function<void(const Report&)>& work);
  BackgroundJob(const BackgroundJob&) = delete;
  BackgroundJob& operator=(const BackgroundJob&) = delete;
  ~BackgroundJob();

  // The last line reported so far. It never waits.
  const std::optional<std::string>& latest();

 private:
  struct Worker;

  std::unique_ptr<Worker> worker_;
  std::optional<std::string> latest_;
};

}  // namespace tcart::os
