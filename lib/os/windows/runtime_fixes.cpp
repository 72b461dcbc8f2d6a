// Stand-ins for functions of MinGW's runtime, which the linker puts in their places.
#include <pthread.h>

#include <cwchar>
#include <memory>
#include <utility>

#include "base/p8scii.h"
#include "os/windows/win32.h"

// Before version 13, libstdc++ makes a path from a std::string through mbrtowc(), which reads the
// C locale's code page, though it turns paths back into UTF-8.
// A character of four bytes takes two calls: three bytes for one surrogate, and one for the other.
extern "C" size_t __wrap_mbrtowc(wchar_t* wide, const char* bytes, size_t size, mbstate_t* state) {
  auto& low_surrogate = *reinterpret_cast<wchar_t*>(state);
  if (low_surrogate != 0) {
    *wide = std::exchange(low_surrogate, 0);
    return 1;
  }
  std::string_view rest(bytes, size);
  tcart::take_code_point(rest);
  const size_t length = size - rest.size();
  const std::wstring units = tcart::os::to_wide({bytes, length});
  if (wide) *wide = units[0];
  if (units.size() == 1) return units[0] == 0 ? 0 : length;
  low_surrogate = units[1];
  return length - 1;
}

namespace {

struct ThreadLocal {
  void (*destroy)(void*);
  void* object;
  ThreadLocal* earlier;
};

void destroy_thread_locals(void* latest) {
  for (std::unique_ptr<ThreadLocal> next(static_cast<ThreadLocal*>(latest)); next;
       next.reset(next->earlier)) {
    next->destroy(next->object);
  }
}

// Keys are cleaned up in the order of their making, and this one is made before main().
const pthread_key_t kThreadLocals = [] {
  pthread_key_t key{};
  pthread_key_create(&key, destroy_thread_locals);
  return key;
}();

}  // namespace

// The runtime frees a thread's thread_local variables before it calls their destructors.
extern "C" int __wrap___cxa_thread_atexit(void (*destroy)(void*), void* object, void*) {
  auto* earlier = static_cast<ThreadLocal*>(pthread_getspecific(kThreadLocals));
  return pthread_setspecific(kThreadLocals, new ThreadLocal{destroy, object, earlier});
}
