#if defined(_WIN32)

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <fcntl.h>
#include <io.h>
#include <windows.h>
// After windows.h, which it needs.
#include <shellapi.h>

#include <algorithm>
#include <cstdio>

#include "base/platform.hpp"

namespace ophist {
namespace detail {
namespace {

constexpr std::size_t kLargestTransfer = std::size_t{1} << 30;
constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

std::error_code last_error() {
  const DWORD code = ::GetLastError();
  if (code == ERROR_FILE_EXISTS) return std::make_error_code(std::errc::file_exists);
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

}  // namespace

PathKind path_kind(const std::string& path) {
  const DWORD attributes = ::GetFileAttributesW(widen(path).c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return PathKind::kMissing;
  return (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? PathKind::kDirectory : PathKind::kFile;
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
std::error_code File::lock_directory(const std::string& path) {
  for (;; ::Sleep(10)) {
    const std::error_code error = open_file(handle_, path + "\\.ophist.lock", GENERIC_WRITE, 0,
                                            OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE);
    if (error.value() != ERROR_SHARING_VIOLATION && error.value() != ERROR_DELETE_PENDING) {
      return error;
    }
  }
}

std::optional<std::uint64_t> File::size() const {
  LARGE_INTEGER size;
  if (::GetFileType(native(handle_)) != FILE_TYPE_DISK ||
      ::GetFileSizeEx(native(handle_), &size) == 0)
    return std::nullopt;
  return static_cast<std::uint64_t>(size.QuadPart);
}

std::error_code File::read(char* buffer, std::size_t capacity, std::size_t& count) const {
  DWORD done = 0;
  const auto wanted = static_cast<DWORD>(std::min(capacity, kLargestTransfer));
  const bool succeeded = ::ReadFile(native(handle_), buffer, wanted, &done, nullptr) != 0;
  count = done;
  return error_unless(succeeded || ::GetLastError() == ERROR_BROKEN_PIPE);
}

std::error_code File::map(std::size_t size, std::string_view& bytes) const {
  const HANDLE mapping =
      ::CreateFileMappingW(native(handle_), nullptr, PAGE_READONLY, 0, 0, nullptr);
  if (mapping == nullptr) return last_error();
  const void* const address = ::MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size);
  const std::error_code error = error_unless(address != nullptr);
  ::CloseHandle(mapping);
  if (!error) bytes = {static_cast<const char*>(address), size};
  return error;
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

void unmap(std::string_view bytes) { ::UnmapViewOfFile(bytes.data()); }

}  // namespace detail

}  // namespace ophist

#endif
