tcart_library(verify
  PUBLIC tcart_archive tcart_golden tcart_pages
  PRIVATE tcart_loop tcart_syntax pugixml::pugixml)
