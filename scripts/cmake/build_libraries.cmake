# Builds the libraries from what scripts/library-sources put in TCART_LIBRARY_SOURCES, for a system
# that has no packages of them here.
enable_language(C)
set(from ${TCART_LIBRARY_SOURCES})

# Makes the target `alias`. SOURCES are patterns, and EXCEPT is a regular expression.
function(library_from_source alias)
  cmake_parse_arguments(PARSE_ARGV 1 the "" "EXCEPT;LANGUAGE" "SOURCES;INCLUDES;DEFINITIONS;LINKS")
  string(REPLACE "::" "_" name ${alias})
  file(GLOB sources ${the_SOURCES})
  if(the_EXCEPT)
    list(FILTER sources EXCLUDE REGEX ${the_EXCEPT})
  endif()
  if(the_LANGUAGE)
    set_source_files_properties(${sources} PROPERTIES LANGUAGE ${the_LANGUAGE})
  endif()
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  add_library(${alias} ALIAS ${name})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  target_compile_options(${name} PRIVATE -w -O2)
  target_include_directories(${name} SYSTEM PUBLIC ${the_INCLUDES})
  target_compile_definitions(${name} PUBLIC ${the_DEFINITIONS})
  target_link_libraries(${name} PUBLIC ${the_LINKS})
endfunction()

foreach(name CLI11 nlohmann_json tomlplusplus xbyak)
  add_library(${name}::${name} INTERFACE IMPORTED)
  target_include_directories(${name}::${name} INTERFACE ${from}/include)
endforeach()

# Recent versions of clang reject the way in which fmt 9 checks formats.
library_from_source(fmt::fmt SOURCES ${CMAKE_CURRENT_LIST_DIR}/fmt_library.cpp
                    INCLUDES ${from}/include DEFINITIONS $<$<CXX_COMPILER_ID:Clang>:FMT_CONSTEVAL=>)
library_from_source(PkgConfig::UTF8PROC SOURCES ${from}/utf8proc/utf8proc.c
                    INCLUDES ${from}/utf8proc DEFINITIONS UTF8PROC_STATIC)
library_from_source(PkgConfig::xxhash SOURCES ${from}/xxhash/xxhash.c INCLUDES ${from}/xxhash)
library_from_source(pugixml::pugixml SOURCES ${from}/pugixml/src/pugixml.cpp
                    INCLUDES ${from}/pugixml/src)
library_from_source(ZLIB::ZLIB SOURCES ${from}/zlib/*.c EXCEPT "/gz[a-z]*\\.c$" INCLUDES ${from}/zlib)
# Otherwise zlib takes macOS for the old Mac OS, and hides fdopen().
target_compile_definitions(ZLIB_ZLIB PRIVATE fdopen=fdopen)

configure_file(${from}/libpng1.6/scripts/pnglibconf.h.prebuilt generated/pnglibconf.h COPYONLY)
library_from_source(PNG::PNG SOURCES ${from}/libpng1.6/png*.c EXCEPT "pngtest"
                    INCLUDES ${from}/libpng1.6 ${CMAKE_CURRENT_BINARY_DIR}/generated
                    DEFINITIONS PNG_ARM_NEON_OPT=0 LINKS ZLIB::ZLIB)
# libpng makes the same mistake, and would look for <fp.h> in place of this.
target_compile_options(PNG_PNG PRIVATE $<$<PLATFORM_ID:Darwin>:-includemath.h>)

set(webp ${from}/libwebp)
library_from_source(PkgConfig::webp INCLUDES ${webp} ${webp}/src
                    SOURCES ${webp}/src/dec/*.c ${webp}/src/dsp/*.c ${webp}/src/enc/*.c
                            ${webp}/src/mux/*.c ${webp}/src/utils/*.c ${webp}/sharpyuv/*.c)

# As C++, and without the standard libraries, which tcart never opens. Debian's luaconf.h wants
# one more header.
file(CONFIGURE OUTPUT generated/lua5.4-deb-multiarch.h CONTENT "#define DEB_HOST_MULTIARCH \"\"\n")
library_from_source(PkgConfig::Lua LANGUAGE CXX SOURCES ${from}/lua5.4/src/*.c
                    EXCEPT "/(luac?|linit|loadlib|l(base|coro|db|io|math|os|str|tab|utf8)lib)\\.c$"
                    INCLUDES ${from}/lua5.4/src ${CMAKE_CURRENT_BINARY_DIR}/generated)
