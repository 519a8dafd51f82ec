#include "base/files.hpp"

#include "base/buffer.hpp"
#include "base/errors.hpp"
#include "base/platform.hpp"
#include "ophist/limits.hpp"

namespace ophist::detail {
namespace {

constexpr std::size_t kSmallestMapping = std::size_t{256} * 1024;
constexpr std::size_t kStreamChunk = std::size_t{64} * 1024;

Error read_error(const std::string& path, std::error_code cause) {
  return file_error(ErrorCode::kFile, display_name(path), "cannot read it: " + cause.message());
}

}  // namespace

std::string display_name(std::string_view path) {
  return std::string(path == "-" ? "<stdin>" : path);
}

std::string join_path(std::string_view directory, std::string_view name) {
  std::string path;
  path.reserve(directory.size() + 1 + name.size());
  path = directory;
  if (!path.empty() && path.back() != '/') path += '/';
  path += name;
  return path;
}

FileReader::~FileReader() {
  for (const std::string_view mapping : mappings_) {
    if (!mapping.empty()) unmap(mapping);
  }
}

Result<std::string_view> FileReader::read(const std::string& path) {
  File file;
  if (const auto error = path == "-" ? file.open_standard_input() : file.open_to_read(path)) {
    return read_error(path, error);
  }
  return read_open(file, path);
}

Status FileReader::read_each(const std::string& directory, const std::vector<std::string>& names,
                             const std::function<void(std::string, std::string_view)>& take) {
  File parent;
  if (const auto error = parent.open_directory(directory)) return read_error(directory, error);
  for (const std::string& name : names) {
    std::string path = join_path(directory, name);
    File file;
    if (const auto error = file.open_in(parent, path, name.size())) return read_error(path, error);
    const auto bytes = read_open(file, path);
    if (!bytes) return bytes.error();
    take(std::move(path), *bytes);
  }
  return Done{};
}

Result<std::string_view> FileReader::read_open(const File& file, const std::string& path) {
  const std::uint64_t stated_size = file.size().value_or(0);
  if (stated_size > kMaxInputBytes) return input_too_large(display_name(path));
  if (stated_size == 0 || path == "-") return read_stream(file, path);

  const auto size = static_cast<std::size_t>(stated_size);
  if (size >= kSmallestMapping && large_ == Large::kMap) {
    if (const auto error = file.map(size, mappings_.emplace_back())) return read_error(path, error);
    return mappings_.back();
  }
  char* const bytes = arena_.allocate(size);
  std::size_t done = 0;
  for (std::size_t count = 1; done < size && count != 0; done += count) {
    if (const auto error = file.read(bytes + done, size - done, count)) {
      return read_error(path, error);
    }
  }
  return std::string_view(bytes, done);
}

Result<std::string_view> FileReader::read_stream(const File& file, const std::string& path) {
  Buffer<char, 1> buffer;
  for (std::size_t count = 1; count != 0;) {
    if (const auto error = file.read(buffer.room_for(kStreamChunk), kStreamChunk, count)) {
      return read_error(path, error);
    }
    buffer.set_size(buffer.size() + count);
    if (buffer.size() > kMaxInputBytes) return input_too_large(display_name(path));
  }
  return keep({buffer.data(), buffer.size()});
}

}  // namespace ophist::detail
