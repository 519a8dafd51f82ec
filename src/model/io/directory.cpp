#include "model/io/directory.hpp"

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/paths.hpp"
#include "base/strings.hpp"
#include "model/io/find.hpp"

namespace ophist::detail {
namespace {

namespace fs = std::filesystem;

class CopyLister {
 public:
  CopyLister(const std::string& top, const std::string& output) : top_(top), output_(output) {}

  // `name` is empty for the top.
  Status list(const std::string& name) {
    const std::string directory = join_path(top_, name);
    std::vector<std::string> names;
    if (const auto error = list_directory(directory, names)) return read_error(directory, error);
    std::sort(names.begin(), names.end());
    open_.push_back(directory);
    for (const std::string& inner : names) {
      if (Status status = add(join_path(name, inner)); !status) return status;
    }
    open_.pop_back();
    return Done{};
  }

  std::vector<DirectoryEntry> entries() && { return std::move(entries_); }

 private:
  Status add(const std::string& name) {
    const std::string path = join_path(top_, name);
    const auto refuse = [&](const std::string& cause) {
      return file_error(ErrorCode::kFile, path, "cannot copy it: " + cause);
    };
    const PathKind kind = path_kind(path);
    const std::optional<FileStamp> stamp = stamp_of(path);
    if (!stamp) return refuse("it is a link to nothing, or it may not be read");
    if (kind == PathKind::kOther) return refuse("it is neither a file nor a directory");
    if (is_within(path, output_) || is_within(output_, path)) {
      return refuse("it is a link to the output, or to a directory above that");
    }
    entries_.push_back({name, kind == PathKind::kDirectory, *stamp});
    if (kind != PathKind::kDirectory) return Done{};
    const auto is_under = [&](const std::string& directory) { return is_within(directory, path); };
    if (std::any_of(open_.begin(), open_.end(), is_under)) {
      return refuse("it is a link to a directory that holds it");
    }
    return list(name);
  }

  const std::string& top_;
  const std::string& output_;
  std::vector<std::string> open_;  // The directories that are being listed.
  std::vector<DirectoryEntry> entries_;
};

// Whether TensorFlow would take the file at `name` for part of whichever model is beside it. An
// asset is not, as a model names those that it uses.
bool describes_the_model(std::string_view name) {
  return is_model_file_name(name) || name == kFingerprintFile || name == "keras_metadata.pb" ||
         name == "debug/saved_model_debug_info.pb" || name == "variables/variables.index" ||
         starts_with(name, "variables/variables.data-");
}

// Empties and removes `old_top`/`name`, moving what must be kept under `new_top`. It follows no
// link, and deletes one name at a time, so that a failure leaves the rest where it is.
std::error_code dissolve(const fs::path& old_top, const fs::path& new_top,
                         const std::string& name) {
  const fs::path from = old_top / to_path(name);
  const fs::path to = new_top / to_path(name);
  std::error_code error;
  const bool is_directory = fs::is_directory(fs::symlink_status(from, error));
  const fs::file_status there = fs::symlink_status(to, error);
  error.clear();
  if (is_directory) {
    std::vector<std::string> names;
    error = list_directory(to_utf8(from), names);
    if (!error && !fs::exists(there)) fs::create_directory(to, from, error);
    for (const std::string& inner : names) {
      if (!error) error = dissolve(old_top, new_top, join_path(name, inner));
    }
    const bool is_left_empty = !fs::exists(there) && !names.empty();
    if (std::error_code not_empty; is_left_empty) fs::remove(to, not_empty);
  } else if (!fs::exists(there) && !describes_the_model(name)) {
    return rename_to_new(to_utf8(from), to_utf8(to));
  }
  if (!error) fs::remove(from, error);
  return error;
}

}  // namespace

Result<std::vector<DirectoryEntry>> list_for_copy(const std::string& directory,
                                                  const std::string& output) {
  CopyLister lister(directory, output);
  if (Status status = lister.list({}); !status) return status.error();
  return std::move(lister).entries();
}

bool is_replaceable_directory(const std::string& path) {
  std::vector<std::string> names;
  return !list_directory(path, names) &&
         (names.empty() || std::any_of(names.begin(), names.end(), is_model_file_name));
}

// The old directory moves aside first, and back if the new one cannot take its place.
Status replace_saved_model(Staged& fresh, const std::string& output) {
  Staged holder(output);
  if (Status status = holder.create_directory(); !status) return status;
  const fs::path held = holder.path();
  const std::string old = to_utf8(held / "old");
  if (const auto error = rename_to_new(fresh.target(), old)) {
    return write_error(output, error.message());
  }
  holder.keep();  // From here on, nothing in it is deleted unseen.

  Status status = fresh.move_to_new();
  std::error_code error = status ? dissolve(to_path(old), to_path(fresh.target()), {})
                                 : rename_to_new(old, fresh.target());
  if (error) {
    return file_error(ErrorCode::kFile, output,
                      "cannot move what was here before: " + error.message(),
                      "it is now in " + old);
  }
  fs::remove(held, error);
  sync_directory(fresh.target());
  return status;
}

}  // namespace ophist::detail
