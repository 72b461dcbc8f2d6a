tcart_library(platforms PUBLIC tcart_base)
