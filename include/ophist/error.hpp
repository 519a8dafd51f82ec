// What went wrong, and where.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace ophist {

enum class ErrorCode {
  kMalformed,    ///< The input breaks the grammar, the schema or the snapshot format.
  kLimit,        ///< The input is past one of limits.hpp.
  kFile,         ///< The system refused to read or write.
  kNotFound,     ///< There is no such op, name, version or release.
  kBadRequest,   ///< The arguments of the call do not go together.
  kOutOfMemory,  ///< An allocation failed.
  kCancelled,    ///< The caller asked for the call to stop.
};

/// Another request that would get past an error. The library's messages name no flags or commands,
/// so a program may put this into its own words.
enum class Remedy {
  kNone,
  kOverwrite,      ///< Allow what is at the output to be replaced.
  kAllowUnknown,   ///< Allow fields and dtypes that this build does not know.
  kReadAsModel,    ///< The input is a model.
  kReadAsStore,    ///< The input is a snapshot.
  kReadAsText,     ///< The input is text format with comments, or in another schema.
  kPrintAsText,    ///< The input is a binary op list, and is wanted as text.
  kLabelSources,   ///< Give each source the label of its release.
  kUseCatalog,     ///< Ask a store that has releases.
  kGiveCustomOps,  ///< Give the definitions of custom ops.
  kUseDump,        ///< Give a dump of an installed TensorFlow.
};

/// A place in a file. Whatever is not known is empty or 0.
struct Location {
  std::string file;
  std::size_t line = 0;    ///< From 1. Binary input has no lines.
  std::size_t column = 0;  ///< From 1, in bytes.
  std::size_t offset = 0;  ///< Bytes from the start of the input.
  std::string excerpt;     ///< The line, or a window of it, safe to show on a terminal.
  std::size_t caret = 0;   ///< Characters of `excerpt` before the place.
};

struct Error {
  // These are out of line because every call that can fail would otherwise carry copies of them.
  explicit Error(ErrorCode its_code, std::string its_message, std::string its_hint = {}) noexcept;
  Error(const Error& other);
  Error(Error&& other) noexcept;
  Error& operator=(const Error& other);
  Error& operator=(Error&& other) noexcept;
  ~Error();

  ErrorCode code;
  std::string message;
  std::string hint;  ///< How to mend it, or empty.
  Location location;
  Remedy remedy = Remedy::kNone;

  /// The error as format_diagnostic() lays it out.
  [[nodiscard]] std::string to_string() const;
};

/// `file:line:column: error: message`, then the excerpt, a caret and the hint, each on a line of
/// its own and left out if empty. The result is safe to show on a terminal.
[[nodiscard]] std::string format_diagnostic(const Location& location, std::string_view message,
                                            std::string_view hint);

}  // namespace ophist
