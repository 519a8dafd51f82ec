// std::filesystem for UTF-8 paths, with errors as values.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "ophist/result.hpp"

namespace ophist::detail {

std::filesystem::path to_path(const std::string& utf8);
std::string to_utf8(const std::filesystem::path& path);

/// Absolute, with no symbolic links and no trailing slash. The path need not exist.
std::filesystem::path resolve_path(const std::string& path);

std::string parent_directory(const std::string& path);

/// Whether two paths are one file or directory, however each is spelt: through links, or in another
/// case. Paths that do not exist yet are the same if creating them could make one file.
bool is_same_file(const std::string& a, const std::string& b);

/// Whether `inner` is `outer` or lies under it, in the sense of is_same_file().
bool is_within(const std::string& inner, const std::string& outer);

/// Whether Windows takes a file of this name for a device, as it does `Aux.pbtxt` and `con`.
bool is_reserved_on_windows(std::string_view file_name);

Status make_directories(const std::string& path);

/// kFile for a path that could not be written.
Error write_error(const std::string& path, const std::string& cause);

}  // namespace ophist::detail
