// Making a file or a directory out of sight, and giving it its name only when it is whole.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "base/platform.hpp"
#include "ophist/result.hpp"

namespace ophist::detail {

using Permissions = std::optional<std::filesystem::perms>;

/// Empty if nothing is at `path`.
Permissions permissions_of(const std::string& path);

/// Does nothing for no permissions, or on a file system that has none.
void set_permissions(const std::filesystem::path& path, Permissions permissions);

/// kBadRequest, with Remedy::kOverwrite, for an output that something is in the way of.
Error exists_error(const std::string& path);

/// Writes one new file. Its errors name the output that the file is part of.
class FileWriter {
 public:
  explicit FileWriter(std::string output) : output_(std::move(output)) {}

  /// Fails with file_exists if anything is at `path`. Without `permissions`, it gets the usual
  /// ones.
  std::error_code create(const std::filesystem::path& path, Permissions permissions);
  Status write(std::string_view bytes);
  /// Returns once all is on the disk, and closes the file.
  Status finish();

 private:
  [[nodiscard]] Status write_now(std::string_view bytes) const;

  std::string output_;
  std::optional<File> file_;
  std::string batch_;  // Short writes wait here.
};

/// A hidden file or directory beside an output. It is removed with all that is in it when this
/// goes, unless it has been moved or kept.
class Staged {
 public:
  explicit Staged(std::string output);
  Staged(const Staged&) = delete;
  Staged& operator=(const Staged&) = delete;
  Staged(Staged&&) = delete;
  Staged& operator=(Staged&&) = delete;
  ~Staged();

  Status create_file(FileWriter& writer, Permissions permissions);
  Status create_directory();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// The output, with symbolic links followed, so that a link keeps pointing at it.
  [[nodiscard]] const std::string& target() const { return target_; }

  /// Becomes the output, or fails with exists_error() if anything is there at that moment.
  Status move_to_new();
  /// Becomes the output, in place of any file that is there.
  Status move_over_file();
  void keep() { path_.clear(); }

 private:
  template <class Create>
  Status create(const Create& create_at);
  Status finish_move(std::error_code error);

  std::string output_;
  std::string target_;
  std::string parent_;
  std::filesystem::path path_;
};

}  // namespace ophist::detail
