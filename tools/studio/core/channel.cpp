#include "channel.h"

#include <cstdlib>
#include <memory>
#include <new>

#include "syntax/hints.h"

extern "C" {
int studio_attach(const char* data, size_t size);
void studio_send(const char* json);
char* studio_receive();
}

namespace tcart::studio {
namespace {

void send(const char* kind, const Json& body) {
  studio_send(Json{{kind, body}}.dump(-1, ' ', false, Json::error_handler_t::replace).c_str());
}

Cart cart_of(const Json& given) {
  Cart cart = read_cart("cart.lua", given.at("code").get<std::string>());
  if (std::string data = given.at("data").get<std::string>(); !data.empty()) {
    Cart rest = read_cart("cart.p8", std::move(data));
    cart.rom = rest.rom;
    cart.label = rest.label;
    cart.other_sections = std::move(rest.other_sections);
  }
  return cart;
}

Json place_of(const Cart& cart, uint32_t offset) {
  const Location place = locate(cart, offset);
  return {{"line", place.line}, {"column", place.column}};
}

}  // namespace

int attach(std::string_view bytes) { return studio_attach(bytes.data(), bytes.size()); }

void report(const Json& message) { send("report", message); }

Json receive() {
  const std::unique_ptr<char, decltype(&std::free)> text(studio_receive(), std::free);
  return Json::parse(static_cast<const char*>(text.get()));
}

Json problem_of(const Cart& cart, const Diagnostic& diagnostic) {
  return {{"message", diagnostic.message},
          {"hint", diagnostic.hint.empty() ? syntax::hint_for(cart.code, diagnostic.span)
                                           : diagnostic.hint},
          {"from", place_of(cart, diagnostic.span.begin)},
          {"to", place_of(cart, diagnostic.span.end)}};
}

// The arguments last until the answer has been sent.
extern "C" void studio_handle(const char* json, const char* file, size_t file_size) {
  const auto request = std::make_unique<Request>(Request{{}, {file, file_size}});
  try {
    request->json = Json::parse(json);
    if (request->json.contains("cart")) request->cart = cart_of(request->json["cart"]);
    send("answer", answer(*request));
  } catch (const CartError& error) {
    send("problem", problem_of(request->cart, error.diagnostic()));
  } catch (const std::bad_alloc&) {
    send("problem", {{"message", "that takes more memory than the browser allows"}});
  } catch (const std::exception& error) {
    send("problem", {{"message", error.what()}});
  }
}

}  // namespace tcart::studio
