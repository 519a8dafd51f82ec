#if !defined(_WIN32)

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <memory>

#include "base/platform.hpp"

namespace ophist {
namespace detail {
namespace {

std::error_code last_error() { return {errno, std::generic_category()}; }

// Makes a system call again if a signal interrupts it, and keeps its result.
template <class Value, class Call>
std::error_code system_call(Value& result, const Call& call) {
  do {
    result = call();
  } while (result < 0 && errno == EINTR);
  return result < 0 ? last_error() : std::error_code();
}

int descriptor(std::intptr_t handle) { return static_cast<int>(handle); }

struct CloseDirectory {
  void operator()(DIR* directory) const { ::closedir(directory); }
};

}  // namespace

PathKind path_kind(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return PathKind::kMissing;
  if (S_ISREG(status.st_mode)) return PathKind::kFile;
  return S_ISDIR(status.st_mode) ? PathKind::kDirectory : PathKind::kOther;
}

std::error_code list_directory(const std::string& path, std::vector<std::string>& names) {
  const std::unique_ptr<DIR, CloseDirectory> directory(::opendir(path.c_str()));
  if (!directory) return last_error();
  for (;;) {
    errno = 0;
    const dirent* entry = ::readdir(directory.get());
    if (entry == nullptr) return last_error();
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") names.emplace_back(name);
  }
}

File::~File() {
  if (handle_ >= 0) ::close(descriptor(handle_));
}

std::error_code File::open_to_read(const std::string& path) {
  return system_call(handle_, [&] { return ::open(path.c_str(), O_RDONLY | O_CLOEXEC); });
}

std::error_code File::open_directory(const std::string& path) { return open_to_read(path); }

std::error_code File::open_in(const File& directory, const std::string& path,
                              std::size_t name_size) {
  const char* const name = &path[path.size() - name_size];
  return system_call(
      handle_, [&] { return ::openat(descriptor(directory.handle_), name, O_RDONLY | O_CLOEXEC); });
}

std::error_code File::open_standard_input() {
  return system_call(handle_, [] { return ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0); });
}

std::error_code File::create(const std::string& path) {
  return system_call(
      handle_, [&] { return ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666); });
}

std::error_code File::lock_directory(const std::string& path) {
  if (const std::error_code error = open_to_read(path)) return error;
  int result = 0;
  return system_call(result, [&] { return ::flock(descriptor(handle_), LOCK_EX); });
}

std::optional<std::uint64_t> File::size() const {
  struct stat status {};
  if (::fstat(descriptor(handle_), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return static_cast<std::uint64_t>(status.st_size);
}

std::error_code File::read(char* buffer, std::size_t capacity, std::size_t& count) const {
  ssize_t result = 0;
  const std::error_code error =
      system_call(result, [&] { return ::read(descriptor(handle_), buffer, capacity); });
  count = error ? 0 : static_cast<std::size_t>(result);
  return error;
}

std::error_code File::map(std::size_t size, std::string_view& bytes) const {
  const void* address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor(handle_), 0);
  if (address == MAP_FAILED) return last_error();  // NOLINT(performance-no-int-to-ptr)
  bytes = {static_cast<const char*>(address), size};
  return {};
}

std::error_code File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    ssize_t count = 0;
    const auto write_some = [&] {
      return ::write(descriptor(handle_), bytes.data(), bytes.size());
    };
    if (const std::error_code error = system_call(count, write_some)) return error;
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
  return {};
}

std::error_code File::sync() const {
  int result = 0;
  return system_call(result, [&] { return ::fsync(descriptor(handle_)); });
}

void unmap(std::string_view bytes) { ::munmap(const_cast<char*>(bytes.data()), bytes.size()); }

}  // namespace detail

}  // namespace ophist

#endif
