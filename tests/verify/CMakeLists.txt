tcart_tests(verify tcart_verify)
