#include "base/paths.hpp"

#include <algorithm>

#include "base/errors.hpp"

namespace ophist::detail {

namespace fs = std::filesystem;

fs::path to_path(const std::string& utf8) {
#if defined(__cpp_char8_t)
  return std::u8string(utf8.begin(), utf8.end());
#else
  return fs::u8path(utf8);
#endif
}

std::string to_utf8(const fs::path& path) {
  const auto text = path.u8string();
  return {text.begin(), text.end()};
}

// Where the system will not resolve a path it will not open it either, and says why then.
fs::path resolve_path(const std::string& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(to_path(path), error);
  fs::path resolved = fs::weakly_canonical(absolute, error);
  if (error) resolved = absolute;
  return resolved.has_filename() ? resolved : resolved.parent_path();
}

std::string parent_directory(const std::string& path) {
  return to_utf8(resolve_path(path).parent_path());
}

bool is_within(const std::string& inner, const std::string& outer) {
  const fs::path a = resolve_path(inner);
  const fs::path b = resolve_path(outer);
  return std::mismatch(a.begin(), a.end(), b.begin(), b.end()).second == b.end();
}

Status make_directories(const std::string& path) {
  std::error_code error;
  fs::create_directories(resolve_path(path), error);
  if (error) return write_error(path, error.message());
  return Done{};
}

Error write_error(const std::string& path, const std::string& cause) {
  return file_error(ErrorCode::kFile, path, "cannot write it: " + cause);
}

}  // namespace ophist::detail
