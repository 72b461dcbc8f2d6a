#pragma once

#include <string>
#include <vector>

#include "post/attachment.h"
#include "post/text.h"

namespace tcart::post {

struct File {
  std::string name;
  std::string label;  // What it is, in a few words.
  std::string bytes;
};

// All the files of a post, with its preview page last. `name` is what the page calls the cart.
std::vector<File> bundle(const Cart& cart, const std::string& name, const TextRequest& request,
                         const Text& text, const Attachment& attachment);

}  // namespace tcart::post
