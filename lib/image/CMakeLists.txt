tcart_library(image PUBLIC tcart_base
              PRIVATE tcart_io tcart_machine tcart_sound PNG::PNG ZLIB::ZLIB PkgConfig::webp Threads::Threads)
