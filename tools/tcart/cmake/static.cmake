# Loading shared libraries takes longer than running a short cart, so tcart links them in where it
# can. Their archives come first on the command line, and --as-needed then drops the shared ones.
# Sets `static_libraries`.
set(static_libraries)
foreach(package libutf8proc libpng libwebpmux libwebp lua5.4-c++ libxxhash pugixml)
  pkg_check_modules(static_${package} QUIET ${package})
  list(REMOVE_ITEM static_${package}_STATIC_LIBRARIES m dl pthread)
  foreach(name IN LISTS static_${package}_STATIC_LIBRARIES)
    find_library(archive_${name} lib${name}.a)
    if(archive_${name})
      list(APPEND static_libraries ${archive_${name}})
    endif()
  endforeach()
endforeach()

add_library(fmt_library STATIC ${PROJECT_SOURCE_DIR}/scripts/cmake/fmt_library.cpp)
target_link_libraries(fmt_library PRIVATE fmt::fmt)
list(APPEND static_libraries fmt_library)
target_link_options(tcart PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed)
