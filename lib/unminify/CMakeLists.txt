tcart_library(unminify PUBLIC tcart_base PRIVATE tcart_syntax tcart_trace)
