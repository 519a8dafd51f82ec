#if defined(_WIN32)

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>

#include <algorithm>
#include <memory>

#include "base/platform.hpp"

namespace ophist::detail {
namespace {

constexpr std::size_t kLargestTransfer = std::size_t{1} << 30;
constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::error_code last_error() {
  const DWORD code = ::GetLastError();
  if (code == ERROR_FILE_EXISTS || code == ERROR_ALREADY_EXISTS) {
    return std::make_error_code(std::errc::file_exists);
  }
  return {static_cast<int>(code), std::system_category()};
}

std::error_code error_unless(bool succeeded) {
  return succeeded ? std::error_code() : last_error();
}

HANDLE native(std::intptr_t handle) { return reinterpret_cast<HANDLE>(handle); }

std::wstring widen(const std::string& text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(static_cast<std::size_t>(
      ::MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
  return wide;
}

std::string narrow(std::wstring_view wide) {
  std::string text(3 * wide.size(), '\0');
  text.resize(static_cast<std::size_t>(
      ::WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                            static_cast<int>(text.size()), nullptr, nullptr)));
  return text;
}

std::error_code open_file(std::intptr_t& handle, const std::string& path, DWORD access, DWORD share,
                          DWORD disposition, DWORD flags = FILE_ATTRIBUTE_NORMAL) {
  const std::wstring wide = widen(path);
  handle = reinterpret_cast<std::intptr_t>(
      ::CreateFileW(wide.c_str(), access, share, nullptr, disposition, flags, nullptr));
  return error_unless(native(handle) != INVALID_HANDLE_VALUE);
}

// Closes a search when it goes.
struct Search {
  HANDLE handle;
  ~Search() { ::FindClose(handle); }
};

struct CloseFile {
  void operator()(HANDLE handle) const { ::CloseHandle(handle); }
};

// Opens a file or a directory only to ask about it. Null if it cannot.
std::unique_ptr<void, CloseFile> open_to_ask(const std::string& path) {
  std::intptr_t handle = 0;
  if (open_file(handle, path, FILE_READ_ATTRIBUTES, kShareAll, OPEN_EXISTING,
                FILE_FLAG_BACKUP_SEMANTICS)) {
    return nullptr;
  }
  return std::unique_ptr<void, CloseFile>(native(handle));
}

std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

std::optional<FileStamp> to_stamp(HANDLE handle) {
  BY_HANDLE_FILE_INFORMATION info;
  if (::GetFileInformationByHandle(handle, &info) == 0) return std::nullopt;
  FileStamp stamp;
  stamp.device = info.dwVolumeSerialNumber;
  stamp.number = joined(info.nFileIndexHigh, info.nFileIndexLow);
  stamp.size = joined(info.nFileSizeHigh, info.nFileSizeLow);
  stamp.written = joined(info.ftLastWriteTime.dwHighDateTime, info.ftLastWriteTime.dwLowDateTime);
  return stamp;
}

}  // namespace

PathKind path_kind(const std::string& path) {
  const DWORD attributes = ::GetFileAttributesW(widen(path).c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return PathKind::kMissing;
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? PathKind::kDirectory : PathKind::kFile;
}

std::optional<FileStamp> stamp_of(const std::string& path) {
  const auto file = open_to_ask(path);
  return file ? to_stamp(file.get()) : std::nullopt;
}

std::optional<std::string> real_path(const std::string& path) {
  const auto file = open_to_ask(path);
  if (!file) return std::nullopt;
  std::wstring wide(::GetFinalPathNameByHandleW(file.get(), nullptr, 0, 0), L'\0');
  const auto capacity = static_cast<DWORD>(wide.size());
  wide.resize(::GetFinalPathNameByHandleW(file.get(), wide.data(), capacity, 0));
  if (wide.empty()) return path;  // Some volumes, such as RAM disks, cannot say.
  // The answer has a prefix that std::filesystem does not understand.
  if (wide.rfind(LR"(\\?\UNC\)", 0) == 0) return narrow(wide.erase(2, 6));
  return narrow(wide.erase(0, 4));
}

std::error_code list_directory(const std::string& path, std::vector<std::string>& names) {
  WIN32_FIND_DATAW entry;
  const std::wstring pattern = widen(path) + L"\\*";
  const Search search{::FindFirstFileW(pattern.c_str(), &entry)};
  if (search.handle == INVALID_HANDLE_VALUE) return last_error();
  do {
    const std::wstring_view name = entry.cFileName;
    if (name != L"." && name != L"..") names.push_back(narrow(name));
  } while (::FindNextFileW(search.handle, &entry) != 0);
  return error_unless(::GetLastError() == ERROR_NO_MORE_FILES);
}

std::error_code rename_to_new(const std::string& from, const std::string& to) {
  return error_unless(
      ::MoveFileExW(widen(from).c_str(), widen(to).c_str(), MOVEFILE_WRITE_THROUGH) != 0);
}

// NTFS keeps a journal of names.
void sync_directory(const std::string& /*path*/) {}

// Large pages need a privilege that few programs have.
void prefer_huge_pages(void* /*memory*/, std::size_t /*size*/) {}

// Ctrl-C arrives on a thread of its own, and only a handler could hold it back.
void without_interruption(const std::function<void()>& work) { work(); }

File::~File() {
  if (native(handle_) != INVALID_HANDLE_VALUE) ::CloseHandle(native(handle_));
}

std::error_code File::open_to_read(const std::string& path) {
  return open_file(handle_, path, GENERIC_READ, kShareAll, OPEN_EXISTING);
}

// Windows has no call that opens a file by its directory's handle.
std::error_code File::open_directory(const std::string& /*path*/) { return {}; }

std::error_code File::open_in(const File& /*directory*/, const std::string& path,
                              std::size_t /*name_size*/) {
  return open_to_read(path);
}

std::error_code File::open_standard_input() {
  HANDLE copy = INVALID_HANDLE_VALUE;
  const HANDLE process = ::GetCurrentProcess();
  if (::DuplicateHandle(process, ::GetStdHandle(STD_INPUT_HANDLE), process, &copy, 0, FALSE,
                        DUPLICATE_SAME_ACCESS) == 0) {
    return last_error();
  }
  handle_ = reinterpret_cast<std::intptr_t>(copy);
  return {};
}

std::error_code File::create(const std::string& path) {
  if (path_kind(path) != PathKind::kMissing) return std::make_error_code(std::errc::file_exists);
  return open_file(handle_, path, GENERIC_WRITE, kShareAll, CREATE_NEW);
}

// Windows cannot lock a directory, so a file in it is held open, and goes when it is closed.
std::error_code File::lock_directory(const std::string& path,
                                     const std::function<void()>& on_wait) {
  for (bool is_first = true;; is_first = false) {
    const std::error_code error = open_file(handle_, path + "\\.ophist.lock", GENERIC_WRITE, 0,
                                            OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE);
    if (error.value() != ERROR_SHARING_VIOLATION && error.value() != ERROR_DELETE_PENDING) {
      return error;
    }
    if (is_first && on_wait) on_wait();
    ::Sleep(10);
  }
}

std::optional<FileStamp> File::stamp() const {
  if (::GetFileType(native(handle_)) != FILE_TYPE_DISK) return std::nullopt;
  return to_stamp(native(handle_));
}

std::error_code File::read(char* buffer, std::size_t capacity, std::size_t& count) const {
  DWORD done = 0;
  const auto wanted = static_cast<DWORD>(std::min(capacity, kLargestTransfer));
  const bool succeeded = ::ReadFile(native(handle_), buffer, wanted, &done, nullptr) != 0;
  count = done;
  return error_unless(succeeded || ::GetLastError() == ERROR_BROKEN_PIPE);
}

std::error_code File::seek(std::uint64_t offset) const {
  LARGE_INTEGER distance;
  distance.QuadPart = static_cast<LONGLONG>(offset);
  return error_unless(::SetFilePointerEx(native(handle_), distance, nullptr, FILE_BEGIN) != 0);
}

std::error_code File::write(std::string_view bytes) const {
  for (DWORD done = 0; !bytes.empty(); bytes.remove_prefix(done)) {
    const auto size = static_cast<DWORD>(std::min(bytes.size(), kLargestTransfer));
    if (::WriteFile(native(handle_), bytes.data(), size, &done, nullptr) == 0) return last_error();
  }
  return {};
}

std::error_code File::sync() const {
  return error_unless(::FlushFileBuffers(native(handle_)) != 0);
}

}  // namespace ophist::detail

#endif
