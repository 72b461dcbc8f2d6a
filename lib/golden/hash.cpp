#include "golden/hash.h"

#include <xxhash.h>

namespace tcart::golden {

uint64_t hash(std::string_view bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace tcart::golden
