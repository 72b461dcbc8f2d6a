# Loading shared libraries takes longer than running a short cart, so tcart links everything in.
# Sets `static_libraries` to the archives, or to nothing if the system lacks one.
set(static_libraries)
foreach(package libutf8proc libpng libwebpmux libwebp lua5.4-c++ libxxhash pugixml)
  pkg_check_modules(static_${package} QUIET ${package})
  list(REMOVE_ITEM static_${package}_STATIC_LIBRARIES m dl pthread)
  foreach(name IN LISTS static_${package}_STATIC_LIBRARIES)
    find_library(archive_${name} lib${name}.a)
    list(APPEND static_libraries ${archive_${name}})
  endforeach()
endforeach()
if(static_libraries MATCHES NOTFOUND)
  set(static_libraries)
  return()
endif()

add_library(fmt_library STATIC ${PROJECT_SOURCE_DIR}/scripts/cmake/fmt_library.cpp)
target_link_libraries(fmt_library PRIVATE fmt::fmt)

# Naming a target would bring the shared libraries that it links, so its file is named instead.
foreach(library IN LISTS libraries ITEMS fmt_library)
  list(APPEND static_libraries $<TARGET_FILE:${library}>)
endforeach()
add_dependencies(tcart ${libraries} fmt_library)
target_include_directories(tcart PRIVATE ${PROJECT_SOURCE_DIR}/lib)
target_compile_definitions(tcart PRIVATE $<TARGET_PROPERTY:fmt::fmt,INTERFACE_COMPILE_DEFINITIONS>)
# With plain -static, the first exception sorts all the unwinding tables, which takes 0.6 ms.
target_link_options(tcart PRIVATE -static-pie)
