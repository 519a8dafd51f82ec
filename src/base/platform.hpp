// All that differs between operating systems. Paths are UTF-8.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace ophist::detail {

enum class PathKind { kMissing, kFile, kDirectory, kOther };

/// Follows symbolic links. Pipes and devices are kOther.
PathKind path_kind(const std::string& path);

/// Which file or directory something is, and its state. Writing to a file changes its stamp.
struct FileStamp {
  std::uint64_t device = 0;
  std::uint64_t number = 0;  ///< Unique on the device, whatever names the file has.
  std::uint64_t size = 0;
  std::uint64_t written = 0;  ///< When its bytes last changed, as it claims. Programs can set this.
  std::uint64_t touched = 0;  ///< When anything about it last changed.

  [[nodiscard]] bool is_same_file(const FileStamp& other) const {
    return device == other.device && number == other.number;
  }
  friend bool operator==(const FileStamp& a, const FileStamp& b) {
    return a.is_same_file(b) && a.size == b.size && a.written == b.written &&
           a.touched == b.touched;
  }
  friend bool operator!=(const FileStamp& a, const FileStamp& b) { return !(a == b); }
};

/// Follows symbolic links. Empty if nothing is there.
std::optional<FileStamp> stamp_of(const std::string& path);

/// The absolute path with every link followed. Empty if nothing is there.
std::optional<std::string> real_path(const std::string& path);

/// The names in a directory, in no order, without "." and "..".
std::error_code list_directory(const std::string& path, std::vector<std::string>& names);

/// Renames a file or a directory, but fails with file_exists rather than replace anything.
std::error_code rename_to_new(const std::string& from, const std::string& to);

/// Asks for the names in a directory to reach the disk. Some file systems cannot, which is no
/// error.
void sync_directory(const std::string& path);

/// Says that all of this memory is about to be written. Large pages then spare most of the page
/// faults, which would cost more than the writing.
void prefer_huge_pages(void* memory, std::size_t size);
inline constexpr std::size_t kHugePageSize = std::size_t{2} << 20;

/// Runs a short piece of work. A signal that would end this thread meanwhile arrives afterwards.
void without_interruption(const std::function<void()>& work);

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
  /// Fails with file_exists if anything is at the path.
  std::error_code create(const std::string& path);
  /// Holds the directory until this goes. If someone else holds it, calls `on_wait` once and waits.
  std::error_code lock_directory(const std::string& path,
                                 const std::function<void()>& on_wait = {});

  /// Empty for a pipe or a device.
  [[nodiscard]] std::optional<FileStamp> stamp() const;
  /// Sets `count` to the bytes read, which is 0 only at the end.
  std::error_code read(char* buffer, std::size_t capacity, std::size_t& count) const;
  /// Sets where the next read starts. Not for a pipe.
  [[nodiscard]] std::error_code seek(std::uint64_t offset) const;

  [[nodiscard]] std::error_code write(std::string_view bytes) const;
  /// Returns once what was written is on the disk.
  [[nodiscard]] std::error_code sync() const;

 private:
  std::intptr_t handle_ = -1;
};

}  // namespace ophist::detail
