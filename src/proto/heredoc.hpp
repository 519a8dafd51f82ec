// TensorFlow's multi-line strings, which its api_def files use:
//
//   description: <<END
//   Any bytes, with no escapes.
//   END
//
// The marker is the rest of the first line. The string ends before the first line that starts with
// the marker, and what follows the marker on that line is text format again.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace ophist::detail {

inline constexpr std::string_view kHeredocStart = "<<";

struct Heredoc {
  std::string_view body;  ///< The lines between the markers, without the last line end.
  std::size_t size;       ///< From the "<<" to the end of the closing marker.
};

/// The marker of the heredoc that `text` starts with. Empty if there is none, or only a comment.
std::string_view heredoc_marker(std::string_view text);

/// The heredoc that `text` starts with, unless it has no marker or is never closed.
std::optional<Heredoc> read_heredoc(std::string_view text);

}  // namespace ophist::detail
