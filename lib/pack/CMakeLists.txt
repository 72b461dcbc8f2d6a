tcart_library(pack PUBLIC tcart_base tcart_image PRIVATE tcart_machine tcart_minify pugixml::pugixml)
