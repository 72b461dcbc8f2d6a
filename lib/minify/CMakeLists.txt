tcart_library(minify PUBLIC tcart_analysis tcart_platforms tcart_trace
              PRIVATE tcart_cart tcart_io tcart_lower tcart_machine PkgConfig::xxhash)
