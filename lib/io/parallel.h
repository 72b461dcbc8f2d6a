#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "os/process.h"

// Throughout, `jobs` is a number of threads, and 0 means one for each core. The caller's thread is
// one of them. The others have stacks as large as a main thread's.
namespace tcart::io {

using os::core_count;

// Calls work(0) to work(count - 1), in any order. If calls throw, no more are started and the
// exception of the lowest index is thrown again.
void parallel_for(size_t count, int jobs, const std::function<void(size_t)>& work);

// Like parallel_for, and also calls finish(i) after work(i), one at a time and in order of index.
// work(i) never starts before finish(i - window) has returned.
void parallel_pipeline(size_t count, int jobs, size_t window,
                       const std::function<void(size_t)>& work,
                       const std::function<void(size_t)>& finish);

// Calls consume(i, produce(i)) in order of index, one at a time but from any thread, while later
// results are produced in parallel. At most `window` results are held, whatever the count.
template <class Produce, class Consume>
void parallel_ordered(size_t count, int jobs, Produce produce, Consume consume,
                      size_t window = 256) {
  std::vector<std::optional<std::invoke_result_t<Produce, size_t>>> slots(window);
  parallel_pipeline(
      count, jobs, window, [&](size_t index) { slots[index % window].emplace(produce(index)); },
      [&](size_t index) {
        consume(index, std::move(*slots[index % window]));
        slots[index % window].reset();
      });
}

}  // namespace tcart::io
