#include "base/files.hpp"

#include <memory>

#include "base/buffer.hpp"
#include "base/errors.hpp"
#include "base/platform.hpp"
#include "ophist/limits.hpp"

namespace ophist::detail {

namespace {

std::error_code open_input(File& file, const std::string& path) {
  return path == "-" ? file.open_standard_input() : file.open_to_read(path);
}

}  // namespace

OPHIST_COLD std::string display_name(std::string_view path) {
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

OPHIST_COLD Error read_error(const std::string& path, std::error_code cause) {
  return file_error(ErrorCode::kFile, display_name(path),
                    sentence({"cannot read it: ", cause.message()}));
}

OPHIST_COLD Error changed_error(const std::string& path) {
  return file_error(ErrorCode::kFile, path, "it changed while it was being read",
                    "try again once the program that writes it has finished");
}

Result<std::string_view> FileReader::read(const std::string& path) {
  File file;
  if (const auto error = open_input(file, path)) return read_error(path, error);
  return read(file, path);
}

Result<std::string_view> FileReader::read_growing(const std::string& path) {
  File file;
  if (const auto error = open_input(file, path)) return read_error(path, error);
  if (file.stamp().value_or(FileStamp()).size > kMaxInputBytes) {
    return input_too_large(display_name(path));
  }
  return read_stream(file, path);
}

Result<std::string_view> FileReader::read(const File& file, const std::string& path) {
  const std::optional<FileStamp> stamp = file.stamp();
  if (stamp && stamp->size > kMaxInputBytes) return input_too_large(display_name(path));
  // Standard input may be partly read already, and the files of /proc claim to be empty.
  if (!stamp || stamp->size == 0 || path == "-") return read_stream(file, path);
  return read_sized(file, *stamp, path);
}

OPHIST_COLD Status
FileReader::read_each(const std::string& directory, const std::vector<std::string>& names,
                      const std::function<void(std::string, std::string_view)>& take) {
  File parent;
  if (const auto error = parent.open_directory(directory)) return read_error(directory, error);
  for (const std::string& name : names) {
    std::string path = join_path(directory, name);
    File file;
    if (const auto error = file.open_in(parent, path, name.size())) return read_error(path, error);
    const auto bytes = read(file, path);
    if (!bytes) return bytes.error();
    take(std::move(path), *bytes);
  }
  return Done{};
}

Result<std::string_view> FileReader::read_sized(const File& file, const FileStamp& stamp,
                                                const std::string& path) {
  const auto size = static_cast<std::size_t>(stamp.size);
  char* const bytes = allocate(size);
  std::size_t done = 0;
  for (std::size_t count = 1; done < size && count != 0; done += count) {
    if (const auto error = file.read(bytes + done, size - done, count)) {
      return read_error(path, error);
    }
  }
  if (file.stamp() != stamp) return changed_error(path);
  return std::string_view(bytes, done);
}

Result<std::string_view> FileReader::read_stream(const File& file, const std::string& path) {
  constexpr std::size_t kChunk = std::size_t{64} * 1024;
  Buffer<char, 1> buffer;
  for (std::size_t count = 1; count != 0;) {
    if (const auto error = file.read(buffer.room_for(kChunk), kChunk, count)) {
      return read_error(path, error);
    }
    buffer.keep(count);
    if (buffer.size() > kMaxInputBytes) return input_too_large(display_name(path));
  }
  const std::size_t size = buffer.size();
  if (size == 0) return std::string_view();
  return std::string_view(streams_.emplace_back(buffer.release()).get(), size);
}

// A large file gets whole huge pages. Past the first megabyte, clearing one of those takes less
// time than the faults of the small pages that it stands for.
OPHIST_COLD char* FileReader::allocate(std::size_t size) {
  if (size < kHugePageSize / 2) return arena_.allocate(size);
  size = (size + kHugePageSize - 1) / kHugePageSize * kHugePageSize;
  std::size_t room = size + kHugePageSize;
  void* memory = arena_.allocate(room);
  std::align(kHugePageSize, size, memory, room);
  prefer_huge_pages(memory, size);
  return static_cast<char*>(memory);
}

}  // namespace ophist::detail
