tcart_library(luavm PUBLIC tcart_builtins tcart_lower PRIVATE PkgConfig::Lua)
