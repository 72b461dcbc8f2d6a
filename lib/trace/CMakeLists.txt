pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
tcart_library(trace PUBLIC tcart_runtime PRIVATE tcart_machine PkgConfig::xxhash)
