tcart_tests(trace tcart_trace)
