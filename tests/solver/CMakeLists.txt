find_package(PkgConfig REQUIRED)
pkg_check_modules(z3 IMPORTED_TARGET z3)
# scripts/test installs it. A build for another system has none, and tests other things.
if(z3_FOUND AND NOT CMAKE_CROSSCOMPILING)
  tcart_tests(solver tcart_minify PkgConfig::z3)
endif()
