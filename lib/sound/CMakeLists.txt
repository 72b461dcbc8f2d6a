tcart_library(sound PUBLIC tcart_base PRIVATE PkgConfig::xxhash)
