#include "os/files.h"

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include "os/windows/win32.h"

namespace tcart::os {
namespace {

namespace fs = std::filesystem;

constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::optional<FileId> id_of_handle(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileType(file) != FILE_TYPE_DISK || !GetFileInformationByHandle(file, &facts)) {
    return std::nullopt;
  }
  return FileId(facts.dwVolumeSerialNumber,
                uint64_t{facts.nFileIndexHigh} << 32 | facts.nFileIndexLow);
}

}  // namespace

std::optional<FileId> id_of(const fs::path& path) {
  if (is_stream(path)) return std::nullopt;  // Opening a pipe would use it up.
  const HANDLE file = CreateFileW(path.c_str(), 0, kShareAll, nullptr, OPEN_EXISTING, 0, nullptr);
  if (file == INVALID_HANDLE_VALUE) return std::nullopt;
  const std::optional<FileId> id = id_of_handle(file);
  CloseHandle(file);
  return id;
}

std::optional<FileId> id_of(std::FILE* stream) {
  return id_of_handle(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))));
}

// In full, NUL is \\.\NUL.
bool is_stream(const fs::path& path) {
  wchar_t full[MAX_PATH] = {};
  GetFullPathNameW(path.c_str(), MAX_PATH, full, nullptr);
  return std::wstring_view(full).starts_with(LR"(\\.\)");
}

bool is_writable(const fs::path& path) { return _waccess(path.c_str(), W_OK) == 0; }

std::FILE* open_file(const fs::path& path, const char* mode) {
  return _wfopen(path.c_str(), to_wide(mode).c_str());
}

int create_file(const fs::path& path) {
  const HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, kShareAll, nullptr, CREATE_NEW,
                                  FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file != INVALID_HANDLE_VALUE) {
    return _open_osfhandle(reinterpret_cast<intptr_t>(file), _O_WRONLY | _O_BINARY);
  }
  take_last_error();
  return -1;
}

void delete_file(const fs::path& path) { DeleteFileW(path.c_str()); }

// A virus scanner or a viewer may hold either file for a moment.
bool replace_file(const fs::path& from, const fs::path& to) {
  constexpr DWORD kLongestWaitMs = 512;
  for (DWORD wait = 1; !MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING);
       wait *= 2) {
    if (take_last_error() != EACCES || wait > kLongestWaitMs) return false;
    Sleep(wait);
  }
  return true;
}

}  // namespace tcart::os
