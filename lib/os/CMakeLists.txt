tcart_library(os PUBLIC tcart_base PRIVATE Threads::Threads)

get_target_property(sources tcart_os SOURCES)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/os/posix/")
  target_compile_definitions(tcart_os PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0a00)
  # Every thread gets this stack. windows/runtime_fixes.cpp replaces the two functions.
  target_link_options(tcart_os INTERFACE LINKER:--stack,16777216 
                      LINKER:--wrap=mbrtowc,--wrap=__cxa_thread_atexit)
else()
  list(FILTER sources EXCLUDE REGEX "/os/windows/")
endif()
set_target_properties(tcart_os PROPERTIES SOURCES "${sources}")
