#include "base/staging.hpp"

#include <utility>

#include "base/errors.hpp"
#include "base/paths.hpp"

namespace ophist::detail {

namespace fs = std::filesystem;

Permissions permissions_of(const std::string& path) {
  std::error_code error;
  const fs::file_status status = fs::status(to_path(path), error);
  if (error) return std::nullopt;
  return status.permissions();
}

void set_permissions(const fs::path& path, Permissions permissions) {
  std::error_code ignored;
  if (permissions) fs::permissions(path, *permissions, ignored);
}

Error exists_error(const std::string& path) {
  return with_remedy(Remedy::kOverwrite,
                     file_error(ErrorCode::kBadRequest, path, "it already exists"));
}

std::error_code FileWriter::create(const fs::path& path, Permissions permissions) {
  const std::error_code error = file_.emplace().create(to_utf8(path));
  // Before any bytes go in, so that those of a private file are never open to others.
  if (!error) set_permissions(path, permissions);
  return error;
}

Status FileWriter::write(std::string_view bytes) {
  constexpr std::size_t kBatchSize = std::size_t{256} * 1024;
  if (batch_.size() + bytes.size() >= kBatchSize) {
    if (Status status = write_now(batch_); !status) return status;
    batch_.clear();
    if (bytes.size() >= kBatchSize) return write_now(bytes);
  }
  batch_ += bytes;
  return Done{};
}

Status FileWriter::finish() {
  if (Status status = write_now(batch_); !status) return status;
  if (const std::error_code error = file_->sync()) return write_error(output_, error.message());
  file_.reset();
  return Done{};
}

Status FileWriter::write_now(std::string_view bytes) const {
  if (const std::error_code error = file_->write(bytes)) {
    return write_error(output_, error.message());
  }
  return Done{};
}

Staged::Staged(std::string output)
    : output_(std::move(output)),
      target_(to_utf8(resolve_path(output_))),
      parent_(parent_directory(output_)) {}

Staged::~Staged() {
  std::error_code ignored;
  // Removing one name needs no memory, which may be what has run out.
  if (path_.empty() || fs::remove(path_, ignored)) return;
  unless_out_of_memory([&] { fs::remove_all(path_, ignored); }, [] {});
}

// `create_at` must fail with file_exists for a name that is taken.
template <class Create>
Status Staged::create(const Create& create_at) {
  for (unsigned attempt = 0;; ++attempt) {
    fs::path candidate = to_path(parent_) / (".ophist-" + std::to_string(attempt) + ".tmp");
    const std::error_code error = create_at(candidate);
    if (error == std::errc::file_exists) continue;
    if (error) return write_error(output_, error.message());
    path_ = std::move(candidate);
    return Done{};
  }
}

Status Staged::create_file(FileWriter& writer, Permissions permissions) {
  return create([&](const fs::path& path) { return writer.create(path, permissions); });
}

Status Staged::create_directory() {
  return create([](const fs::path& path) {
    std::error_code error;
    const bool is_new = fs::create_directory(path, error);
    return is_new || error ? error : std::make_error_code(std::errc::file_exists);
  });
}

Status Staged::move_to_new() {
  const std::error_code error = rename_to_new(to_utf8(path_), target_);
  if (error == std::errc::file_exists) return exists_error(output_);
  return finish_move(error);
}

Status Staged::move_over_file() {
  std::error_code error;
  fs::rename(path_, to_path(target_), error);
  return finish_move(error);
}

Status Staged::finish_move(std::error_code error) {
  if (error) return write_error(output_, error.message());
  keep();
  sync_directory(parent_);
  return Done{};
}

}  // namespace ophist::detail
