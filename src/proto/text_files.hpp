// Text format on disk. The rest of this layer knows only buffers.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "ophist/result.hpp"

namespace ophist::detail {

struct TextFile {
  std::string_view text;
  std::string name;                     ///< What errors call it.
  std::shared_ptr<const void> storage;  ///< What holds the text.
};

/// Reads standard input for "-".
Result<TextFile> read_text_file(const std::string& path);

/// Replaces the file at `path` atomically, provided that it still holds `old`. `path` is empty for
/// text that came from a buffer.
Status replace_text_file(const std::string& path, std::string_view old, std::string_view text);

}  // namespace ophist::detail
