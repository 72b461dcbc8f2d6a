#pragma once

#include <string_view>

// What each side of Terminal sends.
namespace tcart::os::escapes {

// The other screen, no cursor, no wrapping, and key releases where kitty's protocol is spoken.
inline constexpr std::string_view kEnter = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[>11u\x1b[?u";
inline constexpr std::string_view kLeave =
    "\x1b[?2026l\x1b[?1003l\x1b[?1006l\x1b[<u\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";
inline constexpr std::string_view kMouseOn = "\x1b[?1003h\x1b[?1006h";
inline constexpr std::string_view kMouseOff = "\x1b[?1003l\x1b[?1006l";

}  // namespace tcart::os::escapes
