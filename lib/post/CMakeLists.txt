tcart_library(post PUBLIC tcart_cart tcart_image tcart_loop tcart_minify tcart_platforms
              PRIVATE tcart_pages)
