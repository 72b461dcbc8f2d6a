tcart_library(loop PUBLIC tcart_runtime PRIVATE tcart_syntax tcart_trace)
