#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "golden/golden.h"

namespace tcart::golden {

// The golden files of an archive. They mirror the carts' paths as seen from this folder's parent,
// so a cart has the same one whatever the working folder and however the cart was named.
class Folder {
 public:
  explicit Folder(const std::filesystem::path& folder);

  // The folder that has, or is to have, the golden files of the carts in `carts_folder`.
  static Folder find(const std::filesystem::path& carts_folder);

  const std::filesystem::path& path() const { return folder_; }

  // What identifies a cart within the archive, such as "cartridges/orbit.lua".
  std::string key_of(const std::filesystem::path& cart) const;
  std::filesystem::path cart_of(const std::string& key) const;  // Absolute and tidy.
  std::filesystem::path file_of(const std::string& key) const;

  // Of every file that is named as a golden file is, in order.
  std::vector<std::string> keys() const;
  // Whether the file's content shows that tcart wrote it.
  bool is_ours(const std::string& key) const;
  // Whether the file has a cart when another folder on its path is taken for the golden folder.
  bool belongs_elsewhere(const std::string& key) const;

  // Nothing if there is no such file. Throws GoldenError.
  std::optional<Golden> read(const std::string& key) const;

  // These throw InputError, also if a symbolic link would lead them out of the folder.
  void write(const std::string& key, const Golden& golden) const;
  // These two also remove the folders that they leave empty.
  void move(const std::string& from, const std::string& to) const;
  void remove(const std::string& key) const;
  // Removes what a killed update left behind.
  void remove_abandoned_files() const;

 private:
  std::filesystem::path make_room_for(const std::string& key) const;

  std::filesystem::path folder_;
  std::filesystem::path base_;       // The absolute path of its parent.
  std::filesystem::path real_base_;  // The same, with links followed.
};

}  // namespace tcart::golden
