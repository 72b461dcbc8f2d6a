# Finds the installed libraries. build_libraries.cmake makes targets of the same names.
find_package(PkgConfig REQUIRED)

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
if(fmt_VERSION VERSION_GREATER_EQUAL 12)
  # Keeps fmt::format in <fmt/core.h>.
  target_compile_definitions(fmt::fmt INTERFACE FMT_DEPRECATED_HEAVY_CORE)
endif()
find_package(nlohmann_json REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebpmux libwebp)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8)
if(TCART_NATIVE_CODE)
  find_package(xbyak REQUIRED)
endif()

# The C++ build of Lua unwinds through destructors when a cart fails.
pkg_search_module(Lua REQUIRED IMPORTED_TARGET lua5.4-c++ lua5.4 lua-5.4 lua54 lua)
if(NOT Lua_VERSION MATCHES "^5\\.4(\\.|$)")
  message(FATAL_ERROR "tcart needs Lua 5.4, but found ${Lua_VERSION}")
endif()
