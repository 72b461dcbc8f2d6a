find_package(GIF REQUIRED)
pkg_check_modules(webpdemux REQUIRED IMPORTED_TARGET libwebpdemux)
tcart_tests(image tcart_image GIF::GIF ZLIB::ZLIB PkgConfig::webpdemux)
