tcart_library(trace PUBLIC tcart_runtime PRIVATE tcart_lower tcart_machine tcart_semantics tcart_syntax PkgConfig::xxhash)
