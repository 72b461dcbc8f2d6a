tcart_library(machine PUBLIC tcart_base tcart_semantics)
