tcart_tests(golden tcart_golden tcart_io)
