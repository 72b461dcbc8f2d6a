pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8)
tcart_library(io PUBLIC tcart_base PRIVATE Threads::Threads PkgConfig::UTF8PROC PkgConfig::xxhash)
