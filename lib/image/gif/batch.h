#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "image/gif/lzw.h"
#include "image/gif/runs.h"
#include "image/picture.h"

namespace tcart::image::gif {

struct Shown {
  Picture picture;
  int centiseconds;
};

// Consecutive pictures. Batches are encoded independently, and so in parallel.
struct Batch {
  std::optional<Picture> before;
  std::vector<Shown> pictures;
};

// The file's one colour table: colours of kPalette, a power of two of them.
using ColourTable = std::vector<uint8_t>;

// One way of encoding a picture. None always wins, but the winner seldom changes.
struct Recipe {
  Unchanged unchanged = Unchanged::Opaque;
  BackOff back_off = BackOff::ForDistance;
  // Interlacing fills the dictionary from all over the picture, after which it is kept.
  bool interlaced = false;
  // In half pixels of the unscaled picture. One can lock onto a pattern that another learns well.
  int margin = 2;

  friend bool operator==(Recipe, Recipe) = default;
};

class BatchEncoder {
 public:
  BatchEncoder(ColourTable table, int scale);

  // The blocks of the GIF file that show the batch.
  std::string encode(const Batch& batch);

 private:
  struct Attempt {
    Recipe recipe;
    int code_bits = 0;
    std::optional<uint8_t> transparent_index;
    std::string data;
  };

  size_t attempt(Recipe recipe);
  std::vector<Recipe> survey();
  void append_best(std::string& out, Rect area, int centiseconds) const;

  ColourTable table_;
  int scale_;
  RunScanner scanner_;
  Lzw lzw_;
  Attempt best_;
};

}  // namespace tcart::image::gif
