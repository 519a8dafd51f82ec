#include "model/io/source.hpp"

#include <array>

#include "base/errors.hpp"
#include "base/paths.hpp"
#include "base/strings.hpp"
#include "model/io/find.hpp"
#include "ophist/limits.hpp"
#include "ops/decode.hpp"

namespace ophist::detail {
namespace {

// A smaller file is quicker to read whole.
constexpr std::size_t kSmallestThinnedFile = std::size_t{256} * 1024;

// Looks at the start of a large file, to refuse another format without reading it all.
Result<Encoding> sniff_model_file(const File& file, const std::string& path) {
  std::array<char, 256> buffer{};
  std::size_t count = 0;
  std::error_code error = file.read(buffer.data(), buffer.size(), count);
  if (!error) error = file.seek(0);
  if (error) return read_error(path, error);
  const std::string_view head(buffer.data(), count);
  if (Status status = check_not_foreign(head, path); !status) return status.error();
  return likely_encoding(head);
}

std::string absolute_path(const std::string& path) {
  std::error_code error;
  return to_utf8(std::filesystem::absolute(to_path(path), error));
}

}  // namespace

Status ModelSource::load(const std::string& path) {
  const auto found = find_model(path);
  if (!found) return found.error();
  name_ = display_name(found->file);
  if (!found->directory.empty()) directory_ = absolute_path(found->directory);
  if (found->file != "-") return read(found->file);
  const auto bytes = reader_.read(found->file);
  return bytes ? borrow(*bytes, name_) : bytes.error();
}

Status ModelSource::borrow(std::string_view bytes, std::string_view name) {
  name_ = std::string(name);
  bytes_ = bytes;
  if (bytes.size() > kMaxInputBytes) return input_too_large(name_);
  return check_not_foreign(bytes, name_);
}

Status ModelSource::read(const std::string& path) {
  File file;
  if (const auto error = file.open_to_read(path)) return read_error(path, error);
  if (const std::optional<FileStamp> stamp = file.stamp()) {
    stamp_ = *stamp;
    file_ = absolute_path(path);
  }
  if (stamp_.size >= kSmallestThinnedFile) {
    const auto encoding = sniff_model_file(file, path);
    if (!encoding) return encoding.error();
    if (stamp_.size > kMaxInputBytes) return input_too_large(path);
    if (*encoding == Encoding::kBinary) {
      Status status = read_thinned(file, static_cast<std::size_t>(stamp_.size), path, thinned_);
      if (file.stamp() != stamp_) return changed_error(path);
      bytes_ = {thinned_.bytes.data(), thinned_.bytes.size()};
      return status;
    }
  }
  const auto bytes = reader_.read(file, path);
  return bytes ? borrow(*bytes, name_) : bytes.error();
}

Error ModelSource::with_file_offset(Error error) const {
  const std::string thinned = "at byte offset " + std::to_string(error.location.offset);
  if (!starts_with(error.message, thinned)) return error;
  error.location.offset = file_offset(cuts(), error.location.offset);
  error.message.replace(0, thinned.size(),
                        "at byte offset " + std::to_string(error.location.offset));
  return error;
}

}  // namespace ophist::detail
