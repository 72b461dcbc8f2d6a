tcart_library(pages PUBLIC tcart_base PRIVATE tcart_io)
