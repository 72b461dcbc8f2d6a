#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "cart/cart.h"

// All that passes between the page and C++: JSON, with files beside it. src/wasm/protocol.ts gives
// the shape of each message.
namespace tcart::studio {

using Json = nlohmann::json;

struct Request {
  Json json;
  std::string_view file;
  // From the editor's text and the cart's other sections. Empty if the request has none.
  Cart cart = {};

  std::string text(const char* key) const { return json.at(key).get<std::string>(); }
};

// Each module defines this. A CartError or InputError reaches the page as a problem.
Json answer(const Request& request);

// Sends bytes with the next message, and gives their place among its files.
int attach(std::string_view bytes);

// A message before the answer.
void report(const Json& message);

// Suspends the module until the page says more, or gives null if it has moved on to another
// request. Only the player is built for this.
Json receive();

Json problem_of(const Cart& cart, const Diagnostic& diagnostic);

}  // namespace tcart::studio
