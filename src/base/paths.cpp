#include "base/paths.hpp"

#include <system_error>

#include "base/errors.hpp"
#include "base/platform.hpp"
#include "base/strings.hpp"

namespace ophist::detail {

namespace fs = std::filesystem;

namespace {

// A path as the deepest part of it that exists, and the names below that.
struct SplitPath {
  fs::path existing;
  std::string missing;  // In lower case, as some file systems ignore it. Each name ends in '/'.
};

SplitPath split_at_missing(const std::string& path) {
  SplitPath split{resolve_path(path), {}};
  for (; split.existing.has_relative_path(); split.existing = split.existing.parent_path()) {
    if (const auto real = real_path(to_utf8(split.existing))) {
      split.existing = to_path(*real);
      break;
    }
    split.missing.insert(0, lower_case(to_utf8(split.existing.filename())) + '/');
  }
  return split;
}

bool have_same_identity(const fs::path& a, const fs::path& b) {
  const auto first = stamp_of(to_utf8(a));
  const auto second = stamp_of(to_utf8(b));
  return first && second && first->is_same_file(*second);
}

}  // namespace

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

bool is_same_file(const std::string& a, const std::string& b) {
  const SplitPath first = split_at_missing(a);
  const SplitPath second = split_at_missing(b);
  return first.missing == second.missing && have_same_identity(first.existing, second.existing);
}

bool is_within(const std::string& inner, const std::string& outer) {
  const SplitPath low = split_at_missing(inner);
  const SplitPath high = split_at_missing(outer);
  if (!high.missing.empty()) {
    return starts_with(low.missing, high.missing) &&
           have_same_identity(low.existing, high.existing);
  }
  for (fs::path above = low.existing;; above = above.parent_path()) {
    if (have_same_identity(above, high.existing)) return true;
    if (!above.has_relative_path()) return false;
  }
}

bool is_reserved_on_windows(std::string_view file_name) {
  std::string stem = lower_case(file_name.substr(0, file_name.find('.')));
  stem.erase(stem.find_last_not_of(' ') + 1);
  const bool is_port = starts_with(stem, "com") || starts_with(stem, "lpt");
  if (is_port) return stem.size() == 4 && is_digit(stem[3]);
  return stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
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
