# Each file commands/NAME.cpp defines `Command NAME_command::define()`.
file(GLOB commands CONFIGURE_DEPENDS commands/*.cpp)
list(TRANSFORM commands REPLACE ".*/(.*)\\.cpp" "TCART_COMMAND(\\1)\n" OUTPUT_VARIABLE entries)
string(JOIN "" entries ${entries})
file(CONFIGURE OUTPUT commands.inc CONTENT "${entries}")

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
get_property(libraries GLOBAL PROPERTY TCART_LIBRARIES)
add_executable(tcart ${sources} ${commands})
target_include_directories(tcart PRIVATE . ${CMAKE_CURRENT_BINARY_DIR})
option(TCART_STATIC "On Debian and Ubuntu, link libraries in so that tcart starts sooner" ON)
if(TCART_STATIC AND EXISTS /etc/debian_version AND fmt_VERSION VERSION_LESS 13
   AND NOT TCART_LIBRARY_SOURCES AND NOT TCART_SANITIZE AND NOT CMAKE_CXX_FLAGS MATCHES sanitize)
  include(cmake/static.cmake)
endif()
if(static_libraries)
  set(libraries -Wl,--start-group ${static_libraries} -Wl,--end-group)
endif()
target_link_libraries(tcart PRIVATE ${libraries} CLI11::CLI11 nlohmann_json::nlohmann_json)
set_source_files_properties(help.cpp PROPERTIES
  COMPILE_DEFINITIONS TCART_VERSION="${PROJECT_VERSION}")
target_compile_options(tcart PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(tcart PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(cmake/install.cmake)
