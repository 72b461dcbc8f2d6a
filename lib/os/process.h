#pragma once

#include <cstdint>
#include <cstdio>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

// This process and its standard streams. All text is UTF-8.
namespace tcart::os {

// main() calls this first. It makes the streams binary, and gives the words after the program's
// name.
std::vector<std::string> start_up(int argc, char** argv);

// Empty if the variable is not set.
std::string_view environment(const char* name);

bool is_terminal(std::FILE* stream);
// Whether escape sequences work there, as against being shown.
bool takes_escapes(std::FILE* stream);
// False, with errno set, if it fails.
bool write_text(std::string_view text, std::FILE* stream);

using ProcessId = uint32_t;
ProcessId process_id();
bool is_running(ProcessId process);

// From now on Ctrl-C, a closed pipe and their kind call `clean_up`, then end the process as they
// otherwise would. It may be called on any thread, and must not allocate.
void on_interruption(void (*clean_up)());

// While one exists, that call does not come on this thread.
class Uninterrupted {
 public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();
};

// The cores that this process may use.
int core_count();

// Calls `work` on this thread and on `count - 1` others, with stacks as large as a main thread's,
// and waits for them all. If the system refuses a thread, there is one call fewer.
void run_on_threads(size_t count, std::function<void()> work);

}  // namespace tcart::os
