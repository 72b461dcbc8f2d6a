pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8)
tcart_library(golden PUBLIC tcart_trace PRIVATE tcart_io PkgConfig::xxhash)
