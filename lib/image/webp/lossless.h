#pragma once

#include <string>

#include "image/picture.h"

namespace tcart::image::webp {

// The scaled picture as a VP8L bitstream (RFC 9649). It may have pixels of kClear. libwebp's own
// encoder has to look at every scaled pixel, and takes ten times as long.
std::string encode_lossless(const Picture& picture, int scale);

}  // namespace tcart::image::webp
