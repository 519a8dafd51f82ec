// Names that a source file defines for itself: macros that hide a registration, and constants that
// hold documentation.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "base/name_index.hpp"
#include "history/source/lexer.hpp"

namespace ophist::detail {

/// Fails `lexer`, which has read a whole file, if a macro of that file may register an op: if it is
/// used there, or if the file has no op of its own and so is for other files to include.
OPHIST_COLD void refuse_registering_macros(SourceLexer& lexer, bool has_ops);

/// The constants of a file that are set to string literals, such as `const char kDoc[] = "...";`.
class StringConstants {
 public:
  OPHIST_COLD explicit StringConstants(std::string_view text);

  /// The source of its literals. Empty unless there is just one such constant of that name.
  [[nodiscard]] std::string_view literals_of(std::string_view name) const;

 private:
  std::vector<std::string_view> literals_;
  NameIndex places_;
};

}  // namespace ophist::detail
