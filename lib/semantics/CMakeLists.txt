tcart_library(semantics PUBLIC tcart_base)
