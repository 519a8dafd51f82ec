// std::filesystem for UTF-8 paths, with errors as values.
#pragma once

#include <filesystem>
#include <string>
#include <system_error>

#include "ophist/result.hpp"

namespace ophist::detail {

std::filesystem::path to_path(const std::string& utf8);
std::string to_utf8(const std::filesystem::path& path);

/// Absolute, with no symbolic links and no trailing slash. The path need not exist.
std::filesystem::path resolve_path(const std::string& path);

std::string parent_directory(const std::string& path);

/// Whether `inner` is `outer` or lies under it, once both are resolved.
bool is_within(const std::string& inner, const std::string& outer);

Status make_directories(const std::string& path);

/// kFile for a path that could not be written.
Error write_error(const std::string& path, const std::string& cause);

}  // namespace ophist::detail
