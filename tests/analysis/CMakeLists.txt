tcart_tests(analysis tcart_analysis)
