pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8)
tcart_library(sound PUBLIC tcart_base PRIVATE PkgConfig::xxhash)
