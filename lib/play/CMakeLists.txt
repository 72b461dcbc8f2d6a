tcart_library(play PUBLIC tcart_cart tcart_runtime tcart_terminal PRIVATE tcart_sound)
