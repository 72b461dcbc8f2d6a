#pragma once

#include <cstdint>
#include <string_view>

namespace tcart::golden {

// XXH3, whose values are the same on every machine and in every version from 0.8.
uint64_t hash(std::string_view bytes);

}  // namespace tcart::golden
