#include "os/subprocess.h"

#include <windows.h>

#include <optional>
#include <system_error>
#include <utility>

#include "os/windows/win32.h"

namespace tcart::os {
namespace {

constexpr DWORD kPipeBytes = 1 << 16;

HANDLE as_handle(intptr_t value) { return reinterpret_cast<HANDLE>(value); }

// Backslashes are doubled only where a quote follows them.
std::string command_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    line += '"';
    size_t backslashes = 0;
    for (const char c : word) {
      if (c == '"') line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    line.append(backslashes, '\\') += "\" ";
  }
  return line;
}

// Windows would look in the current folder first, which may be a stranger's archive.
std::wstring find_program(const std::string& name) {
  const wchar_t* folders = _wgetenv(L"PATH");
  wchar_t found[MAX_PATH] = {};
  if (!folders || !SearchPathW(folders, to_wide(name).c_str(), L".exe", MAX_PATH, found, nullptr)) {
    throw std::system_error(ENOENT, std::generic_category());
  }
  return found;
}

// None if the reader has gone.
std::optional<DWORD> write_to_pipe(HANDLE pipe, std::string_view bytes, DWORD mode) {
  DWORD written = 0;
  SetNamedPipeHandleState(pipe, &mode, nullptr, nullptr);
  const bool open =
      WriteFile(pipe, bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr);
  return open ? std::optional(written) : std::nullopt;
}

}  // namespace

Subprocess::Subprocess(std::vector<std::string> words, const std::filesystem::path& log) {
  const std::wstring program = find_program(words[0]);
  std::wstring line = to_wide(command_line(words));
  SECURITY_ATTRIBUTES inherited = {sizeof inherited, nullptr, TRUE};
  HANDLE reader = nullptr, writer = nullptr;
  if (!CreatePipe(&reader, &writer, nullptr, kPipeBytes)) {
    throw std::system_error(take_last_error(), std::generic_category());
  }
  SetHandleInformation(reader, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);

  STARTUPINFOW start{};
  start.cb = sizeof start;
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdInput = reader;
  start.hStdOutput = start.hStdError =
      CreateFileW(log.empty() ? L"NUL" : log.c_str(), GENERIC_WRITE,
                  FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, &inherited, OPEN_EXISTING,
                  0, nullptr);
  PROCESS_INFORMATION started{};
  const int error = CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE, 0, nullptr,
                                   nullptr, &start, &started)
                        ? 0
                        : take_last_error();
  CloseHandle(start.hStdOutput);
  CloseHandle(reader);
  if (error != 0) {
    CloseHandle(writer);
    throw std::system_error(error, std::generic_category());
  }
  CloseHandle(started.hThread);
  process_ = reinterpret_cast<intptr_t>(started.hProcess);
  input_ = reinterpret_cast<intptr_t>(writer);
}

Subprocess::~Subprocess() {
  if (input_ < 0) return;
  TerminateProcess(as_handle(process_), 1);
  finish();
}

bool Subprocess::write(std::string_view bytes) {
  return write_to_pipe(as_handle(input_), bytes, PIPE_WAIT) == bytes.size();
}

size_t Subprocess::offer(std::string_view bytes) {
  return write_to_pipe(as_handle(input_), bytes, PIPE_NOWAIT).value_or(0);
}

bool Subprocess::finish() {
  CloseHandle(as_handle(std::exchange(input_, -1)));
  WaitForSingleObject(as_handle(process_), INFINITE);
  DWORD code = 1;
  GetExitCodeProcess(as_handle(process_), &code);
  CloseHandle(as_handle(process_));
  return code == 0;
}

}  // namespace tcart::os
