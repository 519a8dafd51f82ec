// Reading whole files.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/arena.hpp"
#include "ophist/result.hpp"

namespace ophist::detail {

class File;

/// What errors call a path: "<stdin>" for "-", and otherwise the path.
std::string display_name(std::string_view path);

std::string join_path(std::string_view directory, std::string_view name);

/// Keeps the bytes of every file that it reads until it goes.
class FileReader {
 public:
  /// A large file is mapped, so that pages nobody looks at cost nothing. A reader that outlives
  /// the call that made it must copy instead: someone may then change the file.
  enum class Large { kMap, kCopy };

  explicit FileReader(Large large = Large::kMap) : large_(large) {}
  FileReader(const FileReader&) = delete;
  FileReader& operator=(const FileReader&) = delete;
  FileReader(FileReader&&) = delete;
  FileReader& operator=(FileReader&&) = delete;
  ~FileReader();

  /// Reads standard input for "-".
  Result<std::string_view> read(const std::string& path);

  /// Reads each of `names` in `directory`, and calls `take` with its path and bytes.
  Status read_each(const std::string& directory, const std::vector<std::string>& names,
                   const std::function<void(std::string path, std::string_view bytes)>& take);

  std::string_view keep(std::string_view bytes) { return arena_.copy(bytes); }

 private:
  Result<std::string_view> read_open(const File& file, const std::string& path);
  Result<std::string_view> read_stream(const File& file, const std::string& path);

  Large large_;
  Arena arena_;
  std::vector<std::string_view> mappings_;
};

}  // namespace ophist::detail
