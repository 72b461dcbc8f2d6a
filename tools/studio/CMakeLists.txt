# scripts/studio builds this with Emscripten. Other compilers only check it.

add_library(studio_channel OBJECT core/channel.cpp)
target_include_directories(studio_channel PUBLIC core)
target_link_libraries(studio_channel PUBLIC tcart_cart tcart_runtime tcart_syntax
                                            nlohmann_json::nlohmann_json)

# Makes NAME.js and NAME.wasm.
function(studio_module name)
  cmake_parse_arguments(PARSE_ARGV 1 the "" "" "SOURCES;LINKS;OPTIONS")
  add_executable(${name} ${the_SOURCES})
  target_link_libraries(${name} PRIVATE studio_channel ${the_LINKS})
  set(imports ${CMAKE_CURRENT_SOURCE_DIR}/core/imports.js)
  set_target_properties(${name} PROPERTIES LINK_DEPENDS ${imports})
  target_link_options(${name} PRIVATE --no-entry --js-library=${imports} ${the_OPTIONS}
    -sEXPORTED_FUNCTIONS=_studio_handle,_malloc,_free -sEXPORTED_RUNTIME_METHODS=HEAPU8
    -sEXPORT_ES6 -sENVIRONMENT=worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=1GB -Wno-version-check)
endfunction()

# A worker hears nothing while it is busy, so a running cart is suspended between pictures. That
# slows the engines, so the tools have their own copy. Nothing is suspended within a catch block,
# which is what Emscripten would warn of.
studio_module(player SOURCES core/player.cpp
              OPTIONS -sASYNCIFY -sASYNCIFY_STACK_SIZE=1MB -Wno-emcc)
set_target_properties(player PROPERTIES
  CXX_LINKER_LAUNCHER "env;EM_BINARYEN_ROOT=${TCART_ASYNCIFY_BINARYEN}")
studio_module(tools SOURCES core/tools.cpp core/counting.cpp core/drawing.cpp core/files.cpp
                            core/posting.cpp
              LINKS tcart_io tcart_minify tcart_pack tcart_post tcart_unminify
              OPTIONS --js-library=${CMAKE_CURRENT_SOURCE_DIR}/core/system.js)
add_custom_target(studio DEPENDS player tools)
