#include "base/replace_file.hpp"

#include <optional>
#include <utility>

#include "base/errors.hpp"
#include "base/paths.hpp"
#include "base/platform.hpp"

namespace ophist::detail {
namespace {

namespace fs = std::filesystem;

// A new file or directory beside a target, removed again unless it is moved into place.
class Temporary {
 public:
  Temporary() = default;
  Temporary(const Temporary&) = delete;
  Temporary& operator=(const Temporary&) = delete;
  Temporary(Temporary&&) = delete;
  Temporary& operator=(Temporary&&) = delete;
  ~Temporary() {
    std::error_code ignored;
    if (path_.empty() || fs::remove(path_, ignored)) return;
    unless_out_of_memory([&] { fs::remove_all(path_, ignored); }, [] {});
  }

  // `make` must fail with file_exists for a name that is taken.
  template <class Make>
  std::error_code create_beside(const fs::path& target, const Make& make) {
    for (unsigned attempt = 0;; ++attempt) {
      fs::path candidate = target.parent_path() / (".ophist-" + std::to_string(attempt) + ".tmp");
      const std::error_code error = make(candidate);
      if (!error) path_ = std::move(candidate);
      if (error != std::errc::file_exists) return error;
    }
  }

  std::error_code create_directory_beside(const fs::path& target) {
    return create_beside(target, [](const fs::path& path) {
      std::error_code error;
      const bool is_new = fs::create_directory(path, error);
      return is_new || error ? error : std::make_error_code(std::errc::file_exists);
    });
  }

  [[nodiscard]] const fs::path& path() const { return path_; }
  void keep() { path_.clear(); }

 private:
  fs::path path_;
};

std::optional<fs::perms> permissions_of(const fs::path& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) return std::nullopt;
  return status.permissions();
}

std::error_code write_temporary(Temporary& temporary, const fs::path& target,
                                std::optional<fs::perms> permissions, const Pieces& pieces) {
  File file;
  std::error_code error = temporary.create_beside(
      target, [&](const fs::path& path) { return file.create(to_utf8(path)); });
  // Before any bytes go in, so that those of a private file are never open to others.
  if (!error && permissions) fs::permissions(temporary.path(), *permissions, error);

  constexpr std::size_t kBatch = std::size_t{256} * 1024;
  std::string batch;
  for (const std::string_view piece : pieces) {
    if (!error && batch.size() + piece.size() > kBatch) {
      error = file.write(std::exchange(batch, {}));
    }
    if (error) return error;
    if (piece.size() > kBatch) {
      error = file.write(piece);
    } else {
      batch += piece;
    }
  }
  if (!error) error = file.write(batch);
  return error ? error : file.sync();
}

// Follows symbolic links, so that the copy stands on its own. `target` is where it will end up.
Status copy_contents(const fs::path& from, const fs::path& to, const fs::path& except,
                     const std::string& target) {
  const auto refuse = [](const fs::path& path, const std::string& cause) {
    return file_error(ErrorCode::kFile, to_utf8(path), "cannot copy it: " + cause);
  };
  std::error_code error;
  if (const auto permissions = permissions_of(from)) {
    fs::permissions(to, *permissions | fs::perms::owner_all, error);
  }
  std::vector<std::string> names;
  if (!error) error = list_directory(to_utf8(from), names);
  if (error) return refuse(from, error.message());

  for (const std::string& utf8_name : names) {
    const fs::path name = to_path(utf8_name);
    if (name == except) continue;
    const fs::path entry = from / name;
    if (is_within(to_utf8(entry), target) || is_within(target, to_utf8(entry))) {
      return refuse(entry, "it is a link to the output, or to a directory above that");
    }
    if (!fs::is_directory(entry, error)) {
      fs::copy_file(entry, to / name, error);
    } else if (fs::create_directory(to / name, error)) {
      if (Status status = copy_contents(entry, to / name, {}, target); !status) return status;
    }
    if (error) return refuse(entry, error.message());
  }
  return Done{};
}

// A directory that is in the way moves aside first, and back if the new one cannot take its place.
std::error_code move_directory(Temporary& fresh, const fs::path& target) {
  std::error_code error;
  Temporary holder;
  fs::path aside;
  if (fs::exists(target, error)) {
    error = holder.create_directory_beside(target);
    aside = holder.path() / "old";
    if (!error) fs::rename(target, aside, error);
  }
  if (error) return error;
  fs::rename(fresh.path(), target, error);
  if (!error) fresh.keep();
  if (error && !aside.empty()) {
    std::error_code restore_error;
    fs::rename(aside, target, restore_error);
    if (restore_error) holder.keep();
  }
  return error;
}

}  // namespace

Status replace_file(const std::string& path, const Pieces& pieces, const std::string& original) {
  const PathKind kind = path_kind(path);
  if (kind != PathKind::kMissing && kind != PathKind::kFile) {
    return write_error(path, "it is not a regular file");
  }
  const fs::path target = resolve_path(path);
  std::optional<fs::perms> permissions = permissions_of(target);
  if (!permissions && path_kind(original) == PathKind::kFile) {
    permissions = permissions_of(to_path(original));
    if (permissions) *permissions |= fs::perms::owner_write;
  }
  Temporary temporary;
  std::error_code error = write_temporary(temporary, target, permissions, pieces);
  if (!error) fs::rename(temporary.path(), target, error);
  if (error) return write_error(path, error.message());
  temporary.keep();
  return Done{};
}

Status replace_directory(const std::string& path, const std::string& original,
                         const std::string& name, const Pieces& pieces) {
  const fs::path target = resolve_path(path);
  Temporary fresh;
  std::error_code error = fresh.create_directory_beside(target);
  if (error) return write_error(path, error.message());
  Status status = copy_contents(to_path(original), fresh.path(), to_path(name), path);
  if (!status) return status;
  status = replace_file(to_utf8(fresh.path() / to_path(name)), pieces,
                        to_utf8(to_path(original) / to_path(name)));
  if (!status) {
    Error failure = std::move(status).error();
    failure.location.file = path;
    return failure;
  }
  error = move_directory(fresh, target);
  if (error) return write_error(path, error.message());
  return Done{};
}

}  // namespace ophist::detail
