// All that differs between operating systems. Paths are UTF-8. files.hpp builds on this.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace ophist::detail {

enum class PathKind { kMissing, kFile, kDirectory, kOther };

/// Follows symbolic links. Pipes and devices are kOther.
PathKind path_kind(const std::string& path);

/// The names in a directory, in no order, without "." and "..".
std::error_code list_directory(const std::string& path, std::vector<std::string>& names);

/// An open file, closed when it goes.
class File {
 public:
  File() = default;
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  File(File&&) = delete;
  File& operator=(File&&) = delete;
  ~File();

  std::error_code open_to_read(const std::string& path);
  std::error_code open_directory(const std::string& path);
  /// Opens `path`, whose last `name_size` bytes name a file in `directory`, without walking it
  /// again.
  std::error_code open_in(const File& directory, const std::string& path, std::size_t name_size);
  std::error_code open_standard_input();
  /// Fails if the path exists.
  std::error_code create(const std::string& path);
  /// Waits until nobody else holds the directory, and holds it until this goes.
  std::error_code lock_directory(const std::string& path);

  /// Empty for a pipe or a device, whose size is not known until it has been read.
  [[nodiscard]] std::optional<std::uint64_t> size() const;
  /// Sets `count` to the bytes read, which is 0 only at the end.
  std::error_code read(char* buffer, std::size_t capacity, std::size_t& count) const;
  /// Maps the first `size` bytes until unmap() is called, even if the file is closed.
  std::error_code map(std::size_t size, std::string_view& bytes) const;

  [[nodiscard]] std::error_code write(std::string_view bytes) const;
  /// Returns once what was written is on the disk.
  [[nodiscard]] std::error_code sync() const;

 private:
  std::intptr_t handle_ = -1;
};

void unmap(std::string_view bytes);

}  // namespace ophist::detail
