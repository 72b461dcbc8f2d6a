tcart_library(base PUBLIC fmt::fmt PkgConfig::UTF8PROC)
