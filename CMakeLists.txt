cmake_minimum_required(VERSION 3.22)
project(tcart VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Minify, render and verify PICO-8 tweetcarts")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Most of the compiler's time goes on headers, so each target is compiled as one file.
option(TCART_UNITY "Join each target's sources. Turn it off for quicker rebuilds" ON)
set(CMAKE_UNITY_BUILD ${TCART_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

option(TCART_WERROR "Treat warnings as errors" OFF)
add_compile_options(-Wall -Wextra -Wshadow $<$<BOOL:${TCART_WERROR}>:-Werror>)
# g++ 12 sees overlapping copies in ordinary uses of std::string, wherever it inlines them.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)
endif()
# Results must not depend on whether a processor fuses multiplication and addition.
add_compile_options(-ffp-contract=off)

option(TCART_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
if(TCART_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -O1 -g1 -UNDEBUG -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|amd64|AMD64")
  set(TCART_NATIVE_CODE ON)
endif()
set(TCART_LIBRARY_SOURCES "" CACHE PATH "Build the libraries from these sources too")
if(TCART_LIBRARY_SOURCES)
  include(scripts/cmake/build_libraries.cmake)
else()
  include(scripts/cmake/find_libraries.cmake)
endif()
find_package(Threads REQUIRED)

# Builds the calling folder of lib/ as tcart_NAME. The arguments are what it links.
function(tcart_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(tcart_${name} STATIC ${sources})
  target_include_directories(tcart_${name} PUBLIC ${PROJECT_SOURCE_DIR}/lib)
  target_link_libraries(tcart_${name} ${ARGN})
  set_property(GLOBAL APPEND PROPERTY TCART_LIBRARIES tcart_${name})
endfunction()

file(GLOB libraries CONFIGURE_DEPENDS lib/*/CMakeLists.txt)
foreach(library IN LISTS libraries)
  cmake_path(GET library PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
add_subdirectory(tools/tcart)
add_subdirectory(tools/studio EXCLUDE_FROM_ALL)

option(BUILD_TESTING "Build the tests" ON)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
