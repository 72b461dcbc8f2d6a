tcart_library(machine PUBLIC tcart_base tcart_semantics tcart_sound)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Packing each x and y into a vector costs more than it saves.
  target_compile_options(tcart_machine PRIVATE -fno-tree-slp-vectorize)
endif()
