tcart_library(fastvm PUBLIC tcart_builtins tcart_lower)
if(TCART_NATIVE_CODE)
  target_link_libraries(tcart_fastvm PRIVATE xbyak::xbyak)
endif()
