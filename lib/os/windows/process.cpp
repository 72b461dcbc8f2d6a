#include "os/process.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <mutex>
#include <optional>
#include <thread>

#include "os/windows/win32.h"

// The C library's own reader of the command line, which no public header declares.
extern "C" int __wgetmainargs(int* count, wchar_t*** words, wchar_t*** variables, int wildcards,
                              int* new_mode);

namespace tcart::os {
namespace {

void (*last_act)() = nullptr;

HANDLE handle_of(std::FILE* stream) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
}

std::optional<DWORD> console_mode(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) ? std::optional(mode) : std::nullopt;
}

}  // namespace

std::vector<std::string> start_up(int, char**) {
  for (std::FILE* stream : {stdin, stdout, stderr}) {
    // Typed input stays text, so that Ctrl-Z ends it.
    if (!is_terminal(stream)) _setmode(_fileno(stream), _O_BINARY);
  }
  for (std::FILE* stream : {stdout, stderr}) {
    if (const std::optional<DWORD> mode = console_mode(stream)) {
      SetConsoleMode(handle_of(stream), *mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
  }
  // Windows' shells leave wildcards to the program.
  int count = 0, new_mode = 0;
  wchar_t **wide = nullptr, **variables = nullptr;
  __wgetmainargs(&count, &wide, &variables, 1, &new_mode);
  std::vector<std::string> words;
  for (int at = 1; at < count; ++at) words.push_back(from_wide(wide[at]));
  return words;
}

std::string_view environment(const char* name) {
  static std::mutex mutex;
  static std::map<std::string, std::string> known;
  const std::lock_guard lock(mutex);
  const wchar_t* value = _wgetenv(to_wide(name).c_str());
  return known.try_emplace(name, from_wide(value ? value : L"")).first->second;
}

bool is_terminal(std::FILE* stream) { return console_mode(stream).has_value(); }

bool takes_escapes(std::FILE* stream) {
  return (console_mode(stream).value_or(0) & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

// A console takes bytes in its own code page, and UTF-16 whatever that is.
bool write_text(std::string_view text, std::FILE* stream) {
  if (text.empty()) return true;
  if (!is_terminal(stream)) return std::fwrite(text.data(), text.size(), 1, stream) == 1;
  const std::wstring wide = to_wide(text);
  for (DWORD done = 0, written = 0; done < wide.size(); done += written) {
    const auto left = static_cast<DWORD>(wide.size() - done);
    if (!WriteConsoleW(handle_of(stream), &wide[done], left, &written, nullptr)) {
      take_last_error();
      return false;
    }
  }
  return true;
}

ProcessId process_id() { return GetCurrentProcessId(); }

bool is_running(ProcessId process) {
  const HANDLE handle = OpenProcess(SYNCHRONIZE, FALSE, process);
  if (!handle) return GetLastError() != ERROR_INVALID_PARAMETER;
  const bool running = WaitForSingleObject(handle, 0) == WAIT_TIMEOUT;
  CloseHandle(handle);
  return running;
}

void on_interruption(void (*clean_up)()) {
  last_act = clean_up;
  const PHANDLER_ROUTINE handler = [](DWORD) -> BOOL {
    last_act();
    return FALSE;  // The next handler ends the process.
  };
  SetConsoleCtrlHandler(handler, TRUE);
}

// Windows starts a new thread for the handler, so there is nothing to block.
Uninterrupted::Uninterrupted() = default;
Uninterrupted::~Uninterrupted() = default;

int core_count() { return std::max(1, static_cast<int>(std::thread::hardware_concurrency())); }

}  // namespace tcart::os
