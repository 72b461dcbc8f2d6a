tcart_tests(minify tcart_minify)

add_executable(fuzz_rules fuzzer/fuzz_rules.cpp)
target_link_libraries(fuzz_rules PRIVATE tcart_minify fmt::fmt)
target_compile_definitions(fuzz_rules PRIVATE TCART_TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
