#include "base/replace_file.hpp"

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/paths.hpp"
#include "base/platform.hpp"
#include "base/staging.hpp"

namespace ophist::detail {
namespace {

using Publish = std::function<Status(Staged&)>;

Status check_regular(const std::string& path) {
  if (path.empty() || path == "-") return write_error(path, "the output needs the path of a file");
  const PathKind kind = path_kind(path);
  if (kind == PathKind::kMissing || kind == PathKind::kFile) return Done{};
  return write_error(path, "it is not a regular file");
}

Status stage_and_publish(const std::string& path, const Pieces& pieces, const Publish& publish) {
  Staged staged(path);
  FileWriter writer(path);
  if (Status status = staged.create_file(writer, permissions_of(path)); !status) return status;
  for (const std::string_view piece : pieces) {
    if (Status status = writer.write(piece); !status) return status;
  }
  if (Status status = writer.finish(); !status) return status;
  return publish(staged);
}

// Ctrl-C waits for the end, so that it leaves no hidden file behind.
Status write_whole(const std::string& path, const Pieces& pieces, const Publish& publish) {
  Status status = check_regular(path);
  if (status) without_interruption([&] { status = stage_and_publish(path, pieces, publish); });
  return status;
}

}  // namespace

Status check_replaceable(const std::string& path, const FileKind& kind) {
  if (Status status = check_regular(path); !status) return status;
  if (path_kind(path) == PathKind::kMissing) return Done{};
  FileReader reader;
  const auto bytes = reader.read(path);
  if (!bytes && bytes.error().code != ErrorCode::kLimit) return bytes.error();
  if (bytes && (bytes->empty() || kind.matches(*bytes))) return Done{};
  return with_remedy(Remedy::kOverwrite, file_error(ErrorCode::kBadRequest, path,
                                                    "it is not " + std::string(kind.name) +
                                                        ", so it will not be replaced"));
}

Status replace_file(const std::string& path, const Pieces& pieces) {
  return write_whole(path, pieces, [](Staged& staged) { return staged.move_over_file(); });
}

Status replace_file_of_kind(const std::string& path, const Pieces& pieces, const FileKind& kind) {
  return write_whole(path, pieces, [&](Staged& staged) {
    Status status = staged.move_to_new();
    if (status || status.error().remedy != Remedy::kOverwrite) return status;
    status = check_replaceable(path, kind);
    return status ? staged.move_over_file() : status;
  });
}

Status replace_unchanged_file(const std::string& path, const Pieces& pieces,
                              std::string_view original) {
  return write_whole(path, pieces, [&](Staged& staged) -> Status {
    FileReader reader;
    const auto bytes = reader.read(path);
    if (!bytes) return bytes.error();
    if (*bytes != original) return changed_error(path);
    return staged.move_over_file();
  });
}

}  // namespace ophist::detail
