tcart_tests(pages tcart_pages)
