// Checking and laying out text format in any schema.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ophist/result.hpp"

namespace ophist::pbtxt {

/// Whether `text` is valid. Errors call it `name`.
Status check(std::string_view text, std::string_view name = "<input>");

/// `text` laid out evenly. Only white space and optional ':', ',' and ';' change, and formatting
/// the result changes nothing.
Result<std::string> format(std::string_view text, std::string_view name = "<input>");

/// check() for a file, or standard input for "-".
Status check_file(const std::string& path);

struct FormattedFile {
  std::string text;
  bool differs = false;  ///< From what the file held.
};

enum class InPlace : bool { kNo, kYes };

/// format() for a file, or standard input for "-". In place, it replaces the file atomically if the
/// result differs.
Result<FormattedFile> format_file(const std::string& path, InPlace in_place = InPlace::kNo);

/// `paths`, with each directory replaced by the files under it that are named as text format is,
/// in order of name. Hidden files and directories, and links to directories, are passed over.
/// A directory that has none is an error.
Result<std::vector<std::string>> find_text_files(const std::vector<std::string>& paths);

}  // namespace ophist::pbtxt
