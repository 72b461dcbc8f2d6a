tcart_library(terminal PUBLIC tcart_base tcart_os PRIVATE tcart_io)
