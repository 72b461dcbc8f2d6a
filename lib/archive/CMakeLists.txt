pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8)
find_package(pugixml REQUIRED)
find_package(tomlplusplus REQUIRED)

tcart_library(archive
  PUBLIC tcart_cart tcart_image tcart_io tcart_minify tcart_trace
  PRIVATE tcart_loop tcart_platforms tcart_syntax tcart_pages
          PkgConfig::xxhash pugixml::pugixml)
# Only its headers: one file uses toml++, and its shared library would slow every command's start.
target_include_directories(tcart_archive SYSTEM PRIVATE
  $<TARGET_PROPERTY:tomlplusplus::tomlplusplus,INTERFACE_INCLUDE_DIRECTORIES>)
set_source_files_properties(config.cpp PROPERTIES COMPILE_DEFINITIONS TOML_MAX_NESTED_VALUES=4)
