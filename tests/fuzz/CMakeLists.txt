# scripts/fuzz.sh builds and runs these. Without the option they are still compiled, so that they
# keep up with the libraries.
option(TCART_FUZZ "Link the libFuzzer targets, which needs clang" OFF)

# Builds NAME_fuzzer.cpp. The arguments are what it links.
function(tcart_fuzzer name)
  if(TCART_FUZZ)
    add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
    target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${name}_fuzzer OBJECT ${name}_fuzzer.cpp)
  endif()
  target_link_libraries(${name}_fuzzer PRIVATE ${ARGN})
endfunction()

tcart_fuzzer(artwork tcart_pack)
tcart_fuzzer(data tcart_golden tcart_cart tcart_machine tcart_runtime tcart_terminal)
tcart_fuzzer(engines tcart_runtime)
tcart_fuzzer(source tcart_cart tcart_minify)
