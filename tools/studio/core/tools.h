#pragma once

#include "base/frame.h"
#include "channel.h"
#include "platforms/platform.h"

// One function for each request in src/wasm/protocol.ts.
namespace tcart::studio {

Json facts(const Request& request);

Json open_file(const Request& request);
Json save_file(const Request& request);
Json thumbnail(const Request& request);

Json minify_cart(const Request& request);
Json unminify_cart(const Request& request);

Json find_loop(const Request& request);
Json propose_fixes(const Request& request);
Json fit_gif(const Request& request);

Json pack_file(const Request& request);
Json pack_points(const Request& request);

const platforms::PlatformFacts& target_of(const Request& request);

}  // namespace tcart::studio
