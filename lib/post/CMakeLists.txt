tcart_library(post PUBLIC tcart_image tcart_loop tcart_platforms PRIVATE tcart_pages)
