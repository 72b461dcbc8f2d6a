#include "os/terminal.h"

#include <windows.h>

#include <array>
#include <atomic>
#include <span>

#include "base/diagnostic.h"
#include "os/escapes.h"
#include "os/process.h"
#include "os/windows/win32.h"

namespace tcart::os {
namespace {

// The handler of Ctrl-C can reach only globals.
HANDLE keyboard = nullptr;
DWORD original_mode = 0;
std::atomic<bool> taken = false;

BOOL WINAPI give_back(DWORD) {
  if (!taken.exchange(false)) return FALSE;
  write_text(escapes::kLeave, stdout);
  FlushConsoleInputBuffer(keyboard);
  SetConsoleMode(keyboard, original_mode);
  return FALSE;
}

// A console that does not spell out the arrow keys itself gives only their key codes.
std::wstring text_of(const KEY_EVENT_RECORD& key) {
  if (!key.bKeyDown) return {};
  if (key.uChar.UnicodeChar != 0) return {key.uChar.UnicodeChar};
  switch (key.wVirtualKeyCode) {
    case VK_UP: return L"\x1b[A";
    case VK_DOWN: return L"\x1b[B";
    case VK_RIGHT: return L"\x1b[C";
    case VK_LEFT: return L"\x1b[D";
    default: return {};
  }
}

}  // namespace

Terminal::Terminal() {
  if (!takes_escapes(stdout)) throw InputError(kNoTerminal);
  // Standard input may have held the cart.
  keyboard = CreateFileW(L"CONIN$", GENERIC_READ | GENERIC_WRITE,
                         FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr);
  if (!GetConsoleMode(keyboard, &original_mode)) throw InputError(kNoKeyboard);
  SetConsoleCtrlHandler(give_back, TRUE);
  take_over();
}

Terminal::~Terminal() {
  give_back(0);
  SetConsoleCtrlHandler(give_back, FALSE);
  CloseHandle(keyboard);
}

// Ctrl-C stays an event, so that it works however busy the cart is.
void Terminal::take_over() {
  SetConsoleMode(keyboard, ENABLE_PROCESSED_INPUT | ENABLE_WINDOW_INPUT | ENABLE_EXTENDED_FLAGS |
                               ENABLE_VIRTUAL_TERMINAL_INPUT);
  taken = true;
  write(escapes::kEnter);
  disturbed_ = true;
}

TerminalSize Terminal::size() const {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (!GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &screen)) return {80, 24};
  const SMALL_RECT& window = screen.srWindow;
  return {window.Right - window.Left + 1, window.Bottom - window.Top + 1};
}

void Terminal::write(std::string_view bytes) {
  if (taken) write_text(bytes, stdout);
}

std::optional<std::string> Terminal::read(std::chrono::milliseconds patience) {
  if (WaitForSingleObject(keyboard, static_cast<DWORD>(patience.count())) == WAIT_TIMEOUT)
    return "";
  std::array<INPUT_RECORD, 256> events{};
  DWORD count = 0;
  if (!ReadConsoleInputW(keyboard, events.data(), events.size(), &count)) return std::nullopt;
  std::wstring typed;
  for (const INPUT_RECORD& event : std::span(events).first(count)) {
    if (event.EventType == KEY_EVENT) typed += text_of(event.Event.KeyEvent);
    if (event.EventType == WINDOW_BUFFER_SIZE_EVENT) disturbed_ = true;
  }
  return from_wide(typed);
}

void Terminal::report_mouse(bool wanted) {
  if (std::exchange(mouse_, wanted) != wanted)
    write(wanted ? escapes::kMouseOn : escapes::kMouseOff);
}

// Windows has no job control.
void Terminal::suspend() {}

}  // namespace tcart::os
