#include "model/io/copy.hpp"

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "base/paths.hpp"
#include "base/staging.hpp"
#include "model/io/directory.hpp"
#include "model/io/find.hpp"

namespace ophist::detail {
namespace {

namespace fs = std::filesystem;

using ByteSink = std::function<Status(std::string_view bytes)>;

// A file that is copied from, which must stay as it was when `stamp` was taken.
class CopiedFile {
 public:
  CopiedFile(std::string path, const FileStamp& stamp) : path_(std::move(path)), stamp_(stamp) {}

  Status open() {
    if (const auto error = file_.open_to_read(path_)) return read_error(path_, error);
    return check_unchanged();
  }

  Status copy(std::uint64_t offset, std::uint64_t size, const ByteSink& sink) {
    constexpr std::uint64_t kChunk = std::uint64_t{1} << 20;
    if (const auto error = file_.seek(offset)) return read_error(path_, error);
    for (std::size_t count = 0; size != 0; size -= count) {
      const auto wanted = static_cast<std::size_t>(std::min(size, kChunk));
      if (const auto error = file_.read(buffer_.room_for(wanted), wanted, count)) {
        return read_error(path_, error);
      }
      if (count == 0) return changed_error(path_);
      if (Status status = sink({buffer_.data(), count}); !status) return status;
    }
    return Done{};
  }

  [[nodiscard]] Status check_unchanged() const {
    if (file_.stamp() != stamp_) return changed_error(path_);
    return Done{};
  }

 private:
  std::string path_;
  FileStamp stamp_;
  File file_;
  Buffer<char, 1> buffer_;
};

Status emit_with_weights(const ModelSource& source, std::string_view edited, const ByteSink& sink) {
  CopiedFile original(source.file(), source.stamp());
  Status status = original.open();
  std::size_t done = 0;
  for (const Restoration& step : plan_restoration(edited, source.cuts())) {
    if (status) status = sink(edited.substr(done, step.range.offset - done));
    if (!status) return status;
    status = step.length.empty() ? original.copy(step.weights.offset, step.weights.size, sink)
                                 : sink(step.length);
    done = step.range.end();
  }
  if (status) status = sink(edited.substr(done));
  return status ? original.check_unchanged() : status;
}

Status emit_model(const ModelSource& source, const Pieces& edited, const ByteSink& sink) {
  if (source.cuts().empty()) {
    for (const std::string_view piece : edited) {
      if (Status status = sink(piece); !status) return status;
    }
    return Done{};
  }
  std::string joined;
  for (const std::string_view piece : edited) joined += piece;
  return emit_with_weights(source, joined, sink);
}

// A file that has been deleted since it was read is not out of date, and may be copied.
Status check_source_unchanged(const ModelSource& source) {
  const std::optional<FileStamp> now = stamp_of(source.file());
  if (now && *now != source.stamp()) return changed_error(source.name());
  return Done{};
}

// A copy is no more open to others than its original. Its owner can always delete it.
Permissions permissions_for_copy(const std::string& original, fs::perms for_owner) {
  Permissions permissions = permissions_of(original);
  if (permissions) *permissions = (*permissions & fs::perms::all) | for_owner;
  return permissions;
}

std::string model_file_name(const ModelSource& source) {
  return to_utf8(to_path(source.file()).filename());
}

bool has_variables_beside(const ModelSource& source) {
  const auto is_beside = [&](const char* name) {
    return path_kind(to_utf8(to_path(source.file()).replace_filename(name))) ==
           PathKind::kDirectory;
  };
  return is_model_file_name(model_file_name(source)) &&
         (is_beside("variables") || is_beside("assets"));
}

// The lone file of a SavedModel is still part of the directory that it is in.
bool would_change_input(const ModelSource& source, const std::string& output) {
  if (source.file().empty()) return false;
  if (is_within(source.file(), output)) return true;
  if (!source.directory().empty()) {
    return is_within(output, source.directory()) || is_within(source.directory(), output);
  }
  const fs::path beside = to_path(source.file()).parent_path();
  return is_model_file_name(model_file_name(source)) && path_kind(output) != PathKind::kMissing &&
         (is_within(output, to_utf8(beside / "variables")) ||
          is_within(output, to_utf8(beside / "assets")));
}

class ModelCopier {
 public:
  ModelCopier(const ModelSource& source, const Pieces& edited, const CopyRequest& request)
      : source_(source), edited_(edited), request_(request), staged_(request.output) {}

  Result<CopyReport> run() {
    Status status = source_.directory().empty() ? stage_file() : stage_directory();
    if (status) status = check_source_unchanged(source_);
    if (status) status = check_cancelled();
    if (status) status = publish();
    if (!status) return status.error();
    return report_;
  }

 private:
  Status stage_file() {
    report_.left_variables = has_variables_beside(source_);
    Permissions permissions = permissions_of(request_.output);
    if (const auto original = permissions_for_copy(source_.file(), fs::perms::owner_write)) {
      permissions = permissions.value_or(fs::perms::all) & *original;
    }
    FileWriter writer(request_.output);
    Status status = staged_.create_file(writer, permissions);
    if (status) status = emit_model(source_, edited_, sink_to(writer));
    return status ? writer.finish() : status;
  }

  Status stage_directory() {
    const auto entries = list_for_copy(source_.directory(), request_.output);
    if (!entries) return entries.error();
    if (stamp_of(source_.file()) != source_.stamp()) return changed_error(source_.name());
    if (Status status = staged_.create_directory(); !status) return status;
    copy_directory_permissions({});
    for (const DirectoryEntry& entry : *entries) {
      if (Status status = stage_entry(entry); !status) return status;
    }
    // The files of a checkpoint belong together, so each must have lasted to the end.
    for (const DirectoryEntry& entry : *entries) {
      const std::string original = original_path(entry.name);
      if (entry.is_directory) {
        sync_directory(to_utf8(staged_path(entry.name)));
      } else if (stamp_of(original) != entry.stamp) {
        return changed_error(original);
      }
    }
    sync_directory(to_utf8(staged_.path()));
    return Done{};
  }

  Status stage_entry(const DirectoryEntry& entry) {
    if (entry.name == kFingerprintFile && !request_.keeps_fingerprint) {
      report_.left_fingerprint = true;
      return Done{};
    }
    if (!entry.is_directory) return stage_entry_file(entry);
    std::error_code error;
    fs::create_directory(staged_path(entry.name), error);
    if (error) return write_error(request_.output, error.message());
    copy_directory_permissions(entry.name);
    return Done{};
  }

  Status stage_entry_file(const DirectoryEntry& entry) {
    const std::string path = original_path(entry.name);
    FileWriter writer(request_.output);
    const Permissions permissions = permissions_for_copy(path, fs::perms::owner_write);
    if (const auto error = writer.create(staged_path(entry.name), permissions)) {
      return write_error(request_.output, error.message());
    }
    Status status = Done{};
    if (entry.name == model_file_name(source_)) {
      status = emit_model(source_, edited_, sink_to(writer));
    } else {
      CopiedFile original(path, entry.stamp);
      status = original.open();
      if (status) status = original.copy(0, entry.stamp.size, sink_to(writer));
    }
    return status ? writer.finish() : status;
  }

  void copy_directory_permissions(const std::string& name) const {
    set_permissions(staged_path(name),
                    permissions_for_copy(original_path(name), fs::perms::owner_all));
  }

  // The output is looked at again, as anything may have appeared there during the copy.
  Status publish() {
    Status status = staged_.move_to_new();
    if (status || status.error().remedy != Remedy::kOverwrite || !request_.overwrite) return status;
    if (status = check_output(source_, request_); !status) return status;
    if (source_.directory().empty()) return staged_.move_over_file();
    return replace_saved_model(staged_, request_.output);
  }

  [[nodiscard]] ByteSink sink_to(FileWriter& writer) const {
    return [this, &writer](std::string_view bytes) {
      const Status status = check_cancelled();
      return status ? writer.write(bytes) : status;
    };
  }

  [[nodiscard]] Status check_cancelled() const {
    if (!request_.is_cancelled || !request_.is_cancelled()) return Done{};
    return file_error(ErrorCode::kCancelled, request_.output, "cancelled; nothing was written");
  }

  [[nodiscard]] std::string original_path(const std::string& name) const {
    return join_path(source_.directory(), name);
  }
  [[nodiscard]] fs::path staged_path(const std::string& name) const {
    return staged_.path() / to_path(name);
  }

  const ModelSource& source_;
  const Pieces& edited_;
  const CopyRequest& request_;
  Staged staged_;
  CopyReport report_;
};

}  // namespace

Status check_output(const ModelSource& source, const CopyRequest& request) {
  const std::string& output = request.output;
  const auto refuse = [&](const char* message, const char* hint = "") {
    return file_error(ErrorCode::kBadRequest, output, message, hint);
  };
  if (output.empty() || output == "-") return refuse("the copy needs a path");
  if (would_change_input(source, output)) {
    return refuse("writing here would change the model itself", "choose a path outside it");
  }
  const std::string target = to_utf8(resolve_path(output));
  const PathKind kind = path_kind(target);
  if (kind == PathKind::kMissing) return Done{};
  if (!request.overwrite) return exists_error(output);
  if (source.directory().empty()) {
    if (kind != PathKind::kFile) return refuse("it is not a file, so it will not be replaced");
  } else if (!is_replaceable_directory(target)) {
    return refuse("it is not a SavedModel directory, so it will not be replaced");
  }
  return Done{};
}

Result<CopyReport> write_copy(const ModelSource& source, const Pieces& edited,
                              const CopyRequest& request) {
  if (Status status = check_output(source, request); !status) return status.error();
  return ModelCopier(source, edited, request).run();
}

Result<std::string> copy_bytes(const ModelSource& source, const Pieces& edited) {
  std::string bytes;
  bytes.reserve(static_cast<std::size_t>(source.stamp().size));
  Status status = emit_model(source, edited, [&](std::string_view piece) {
    bytes += piece;
    return Status(Done{});
  });
  if (status) status = check_source_unchanged(source);
  if (!status) return status.error();
  return bytes;
}

}  // namespace ophist::detail
