tcart_library(loop PUBLIC tcart_analysis tcart_runtime 
              PRIVATE tcart_lower tcart_sound tcart_syntax tcart_trace)
