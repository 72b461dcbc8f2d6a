tcart_library(platforms PUBLIC tcart_base PRIVATE tcart_cart)
