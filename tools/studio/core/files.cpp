#include "cart/save.h"
#include "image/png.h"
#include "io/file_kind.h"
#include "loop/choice.h"
#include "loop/soundtrack.h"
#include "post/animation.h"
#include "post/label.h"
#include "sound/wav.h"
#include "tools.h"

namespace tcart::studio {
namespace {

std::string wav_of(const runtime::Program& program) {
  const loop::Loop chosen = loop::choose_loop(program, {}, {.with_sound = true});
  const loop::Samples samples =
      loop::soundtrack(program, {}, post::clip_for(chosen, {}, image::Format::Wav));
  if (samples.empty()) throw InputError("this cart makes no sound");
  return sound::wav_header(samples.size()).append(sound::bytes_of(samples));
}

}  // namespace

Json open_file(const Request& request) {
  const std::string name = request.text("name");
  const io::FileKind kind = io::kind_of(name, request.file, request.file.size());
  if (kind == io::FileKind::Svg || kind == io::FileKind::Png) return {{"artwork", true}};
  if (request.file.size() > kMaxCartFileBytes) throw InputError("it is too large to be a cart");
  Cart cart = read_cart(name, std::string(request.file));
  const std::string code = code_text(cart);
  const std::vector<std::string> repaired = repairs(cart);
  cart.code.clear();
  const bool has_data = !cart.rom.is_blank() || cart.label || !cart.other_sections.empty();
  return {{"cart", {{"code", code}, {"data", has_data ? encode_p8(cart) : ""}}},
          {"repairs", repaired}};
}

Json save_file(const Request& request) {
  Cart cart = request.cart;
  const std::string format = request.text("format");
  if (format == "p8") return {{"file", attach(encode_p8(cart))}};
  const runtime::Program program(cart.code, cart.rom);
  if (format == "wav") return {{"file", attach(wav_of(program))}};
  if (!cart.label) cart.label = post::label_of(program, {});
  return {{"file", attach(encode_p8_png(cart))}};
}

Json thumbnail(const Request& request) {
  return {{"file",
           attach(image::encode_png(post::label_of({request.cart.code, request.cart.rom}, {})))}};
}

}  // namespace tcart::studio
