tcart_library(io PUBLIC tcart_base tcart_os PRIVATE Threads::Threads PkgConfig::UTF8PROC PkgConfig::xxhash)
