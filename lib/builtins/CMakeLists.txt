tcart_library(builtins PUBLIC tcart_machine tcart_syntax)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # As for tcart_machine.
  target_compile_options(tcart_builtins PRIVATE -fno-tree-slp-vectorize)
endif()
