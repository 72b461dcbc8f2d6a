tcart_library(trace PUBLIC tcart_runtime PRIVATE tcart_machine PkgConfig::xxhash)
