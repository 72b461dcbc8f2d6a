tcart_library(syntax PUBLIC tcart_base tcart_semantics)
