tcart_library(golden PUBLIC tcart_trace PRIVATE tcart_io PkgConfig::xxhash)
