#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "io/ledger.h"
#include "io/temporary.h"

namespace tcart::io {

// Files that tcart names, which change as a whole at commit() or not at all. A file that is already
// there is replaced or removed only if the same job wrote it, and nobody has changed it since.
// Names are relative to the folder, with "/" between their parts. Failures throw InputError.
class OutputFolder {
 public:
  // `job` tells apart the sets of files that share a folder: "post", "gallery". With `force`,
  // anything but an input is replaced; still only the job's own files are removed.
  OutputFolder(std::filesystem::path folder, const std::string& job, bool force = false);

  const std::filesystem::path& path() const { return folder_; }

  // Throws if the file could not be replaced. Adding checks too: this is for failing early.
  void check(const std::string& name) const;

  // The bytes wait on disk. Any number of threads may call this.
  void add(const std::string& name, std::string_view bytes);

  // Makes the folder, puts the files in place, and removes the others that the job last wrote.
  void commit();

  // Removes all that the job last wrote, so that it cannot pass for the result of a run that fails.
  void withdraw();

 private:
  void check_place(const std::string& name) const;
  void remove_old_files();

  std::filesystem::path folder_;
  std::filesystem::path waiting_room_;  // The folder, or the nearest above it that exists.
  bool force_;
  Ledger old_;
  Ledger new_;
  std::mutex mutex_;
  std::map<std::string, TemporaryFile> waiting_;
};

}  // namespace tcart::io
