#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cart/cart.h"
#include "minify/minify.h"
#include "runtime/runtime.h"

namespace tcart::post {

inline constexpr int kMostPosts = 25;

struct TextRequest {
  minify::Options minify;   // Its limit is that of one post, suffix and all.
  std::string suffix = {};  // UTF-8: a comment for the end of the last post.
  int most_posts = 1;
};

struct Text {
  std::string code;                     // P8SCII, without the suffix.
  std::string whole;                    // UTF-8, with it.
  std::vector<std::string> posts = {};  // The same, as it is posted: whole, unless it was split.
  bool needs_tight_joins = false;       // A line end between two posts would break the code.
  int data_length = 0;                  // What its sprites, map and sounds came to.
  std::optional<minify::Result> minified = {};
  std::vector<std::string> faults = {};    // What stops the post from working for its readers.
  std::vector<std::string> warnings = {};  // What the platform will make of parts of it.
};

// Code that can be posted as it is stays as its author wrote it, after any data that it needs.
// Throws CartError if it does not parse.
Text make_text(const Cart& cart, const runtime::Settings& settings, const TextRequest& request);

}  // namespace tcart::post
