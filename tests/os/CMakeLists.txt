tcart_tests(os tcart_os)
