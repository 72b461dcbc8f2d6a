#include <pthread.h>

#include "os/process.h"

namespace tcart::os {

// std::thread cannot ask for a stack size, and the 512 KB that macOS gives is too little for a
// deeply nested cart. MinGW has POSIX threads too.
void run_on_threads(size_t count, std::function<void()> work) {
  constexpr size_t kStackBytes = size_t{8} << 20;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  const auto entry = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  std::vector<pthread_t> threads;
  threads.reserve(count);
  pthread_t thread{};
  while (threads.size() + 1 < count && pthread_create(&thread, &attributes, entry, &work) == 0) {
    threads.push_back(thread);
  }
  pthread_attr_destroy(&attributes);
  work();
  for (const pthread_t started : threads) pthread_join(started, nullptr);
}

}  // namespace tcart::os
