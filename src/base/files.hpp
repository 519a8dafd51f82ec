// Reading whole files. They are never mapped: a mapped file that another program cuts short would
// end the process.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "base/allocation.hpp"
#include "base/arena.hpp"
#include "ophist/result.hpp"

namespace ophist::detail {

class File;
struct FileStamp;

/// What errors call a path: "<stdin>" for "-", and otherwise the path.
std::string display_name(std::string_view path);

std::string join_path(std::string_view directory, std::string_view name);

/// kFile for a path that could not be read.
Error read_error(const std::string& path, std::error_code cause);

/// kFile for a file that another program wrote to while it was in use here.
Error changed_error(const std::string& path);

/// Keeps the bytes of every file that it reads until it goes.
class FileReader {
 public:
  /// Reads standard input for "-". Fails if the file changes meanwhile.
  Result<std::string_view> read(const std::string& path);

  /// The same for a file that has just been opened from `path`.
  Result<std::string_view> read(const File& file, const std::string& path);

  /// Reads to the end of a file that may still be growing, such as a log.
  Result<std::string_view> read_growing(const std::string& path);

  /// Reads each of `names` in `directory`, and calls `take` with its path and bytes.
  Status read_each(const std::string& directory, const std::vector<std::string>& names,
                   const std::function<void(std::string path, std::string_view bytes)>& take);

  std::string_view keep(std::string_view bytes) { return arena_.copy(bytes); }

 private:
  Result<std::string_view> read_sized(const File& file, const FileStamp& stamp,
                                      const std::string& path);
  Result<std::string_view> read_stream(const File& file, const std::string& path);
  char* allocate(std::size_t size);

  Arena arena_;
  std::vector<Allocation<char>> streams_;
};

}  // namespace ophist::detail
