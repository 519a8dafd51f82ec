// A history with the files that it was read from. A Store alone does not know which file has an op.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.hpp"
#include "base/name_index.hpp"
#include "history/history_paths.hpp"
#include "history/op_file.hpp"
#include "ophist/store.hpp"

namespace ophist::detail {

class HistoryFiles {
 public:
  struct Found {
    const OpFile* file = nullptr;  ///< Null if no file has the op.
    std::size_t last = 0;          ///< The index there of its last definition.
  };

  /// Reads the bytes of every file.
  Status read(const HistoryPath& history);
  /// Adds a file that is not on disk. `bytes` must outlive this.
  void add(std::string path, std::string_view bytes) { files_.push_back({std::move(path), bytes}); }
  /// Makes the store, once every file is there. In a directory, each must have a definition.
  Status decode(bool is_directory);

  /// In the order in which they were read or added.
  [[nodiscard]] const std::vector<OpFile>& files() const { return files_; }
  [[nodiscard]] const Store& store() const { return store_; }

  /// The first call indexes the ops.
  Found find(std::string_view op);

 private:
  void index_ops();

  FileReader reader_;
  std::vector<OpFile> files_;
  Store store_;
  std::vector<Ref> definitions_;  // Their records in the store, in the order of the files.
  std::vector<Found> found_;      // For each op.
  NameIndex places_;              // In `found_`.
};

}  // namespace ophist::detail
