pkg_check_modules(Digests REQUIRED IMPORTED_TARGET libmd)
tcart_tests(runtime tcart_runtime tcart_semantics nlohmann_json::nlohmann_json PkgConfig::Digests)
