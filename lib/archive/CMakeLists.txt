tcart_library(archive
  PUBLIC tcart_cart tcart_image tcart_io tcart_trace
  PRIVATE tcart_minify tcart_platforms)
# Only its headers: one file uses toml++, and its shared library would slow every command's start.
target_include_directories(tcart_archive SYSTEM PRIVATE
  $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(tcart_archive PRIVATE TOML_MAX_NESTED_VALUES=4)
