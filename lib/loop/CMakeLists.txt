tcart_library(loop PUBLIC tcart_runtime PRIVATE tcart_sound tcart_syntax tcart_trace)
