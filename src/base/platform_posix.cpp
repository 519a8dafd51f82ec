#if !defined(_WIN32)

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "base/allocation.hpp"
#include "base/platform.hpp"

namespace ophist::detail {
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

std::uint64_t nanoseconds(const timespec& time) {
  return static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000U +
         static_cast<std::uint64_t>(time.tv_nsec);
}

FileStamp to_stamp(const struct stat& status) {
  FileStamp stamp;
  stamp.device = static_cast<std::uint64_t>(status.st_dev);
  stamp.number = status.st_ino;
  stamp.size = static_cast<std::uint64_t>(status.st_size);
#if defined(__APPLE__)
  stamp.written = nanoseconds(status.st_mtimespec);
  stamp.touched = nanoseconds(status.st_ctimespec);
#else
  stamp.written = nanoseconds(status.st_mtim);
  stamp.touched = nanoseconds(status.st_ctim);
#endif
  return stamp;
}

// Only one process can create a name, so this makes an empty one and renames over that.
std::error_code claim_and_rename(const std::string& from, const std::string& to) {
  if (path_kind(from) != PathKind::kDirectory) {
    if (const std::error_code error = File().create(to)) return error;
  } else if (::mkdir(to.c_str(), S_IRWXU) != 0) {
    return last_error();
  }
  if (std::rename(from.c_str(), to.c_str()) == 0) return {};
  const std::error_code error = last_error();
  static_cast<void>(std::remove(to.c_str()));
  return error;
}

// Holds back the signals that end a process, until it goes.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held;
    sigemptyset(&held);
    for (const int signal : {SIGHUP, SIGINT, SIGTERM, SIGXFSZ}) sigaddset(&held, signal);
    ::pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() { ::pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

}  // namespace

PathKind path_kind(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return PathKind::kMissing;
  if (S_ISREG(status.st_mode)) return PathKind::kFile;
  return S_ISDIR(status.st_mode) ? PathKind::kDirectory : PathKind::kOther;
}

std::optional<FileStamp> stamp_of(const std::string& path) {
  struct stat status {};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  return to_stamp(status);
}

std::optional<std::string> real_path(const std::string& path) {
  const Allocation<char> resolved(::realpath(path.c_str(), nullptr));
  if (!resolved) return std::nullopt;
  return resolved.get();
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

std::error_code rename_to_new(const std::string& from, const std::string& to) {
#if defined(RENAME_NOREPLACE)
  if (::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return {};
  if (errno != EINVAL && errno != ENOSYS) return last_error();  // NFS, for one, lacks the flag.
#endif
  return claim_and_rename(from, to);
}

void sync_directory(const std::string& path) {
  File directory;
  if (!directory.open_directory(path)) static_cast<void>(directory.sync());
}

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t size) {
#if defined(MADV_HUGEPAGE)
  if (std::align(kHugePageSize, kHugePageSize, memory, size) != nullptr) {
    ::madvise(memory, size - size % kHugePageSize, MADV_HUGEPAGE);
  }
#endif
}

void without_interruption(const std::function<void()>& work) {
  const HeldSignals held;
  work();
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

std::error_code File::lock_directory(const std::string& path,
                                     const std::function<void()>& on_wait) {
  if (const std::error_code error = open_to_read(path)) return error;
  if (::flock(descriptor(handle_), LOCK_EX | LOCK_NB) == 0) return {};
  if (errno == EWOULDBLOCK && on_wait) on_wait();
  int result = 0;
  return system_call(result, [&] { return ::flock(descriptor(handle_), LOCK_EX); });
}

std::optional<FileStamp> File::stamp() const {
  struct stat status {};
  if (::fstat(descriptor(handle_), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return to_stamp(status);
}

std::error_code File::read(char* buffer, std::size_t capacity, std::size_t& count) const {
  ssize_t result = 0;
  const std::error_code error =
      system_call(result, [&] { return ::read(descriptor(handle_), buffer, capacity); });
  count = error ? 0 : static_cast<std::size_t>(result);
  return error;
}

std::error_code File::seek(std::uint64_t offset) const {
  off_t result = 0;
  return system_call(
      result, [&] { return ::lseek(descriptor(handle_), static_cast<off_t>(offset), SEEK_SET); });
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

}  // namespace ophist::detail

#endif
