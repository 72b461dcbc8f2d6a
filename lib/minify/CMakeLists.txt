pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
tcart_library(minify PUBLIC tcart_runtime tcart_syntax tcart_posting
              PRIVATE tcart_lower tcart_machine PkgConfig::xxhash)
