// The text of the values, fields and comments that edits add.
#pragma once

#include <string>
#include <string_view>

#include "proto/edit/change.hpp"
#include "proto/layout.hpp"

namespace ophist::detail {

/// How new text is laid out at one place.
struct Manner {
  std::string indent;
  bool own_lines = false;
  bool squeezes = false;  ///< Whether a value of several lines is put on one.
  bool as_items = false;  ///< Whether fields are written without their names.
  std::string_view separator = {};
  bool separates_last = true;
};

class NewText {
 public:
  explicit NewText(const TextStyle& style) : style_(style) {}

  [[nodiscard]] std::string value(const NewValue& value, const Manner& manner) const;
  /// Whole lines, or else text to go inside a line. Any `more` follow the others.
  [[nodiscard]] std::string fields(const Additions& fields, const Manner& manner,
                                   const Additions& more = {}) const;
  [[nodiscard]] std::string comment_lines(std::string_view comment, std::string_view indent) const;
  /// With the space before it, and no line end.
  static std::string comment_beside(const std::string& comment);

 private:
  // `is_last` is whether no field follows it in this place.
  void append_field(std::string& text, const NewField& field, const Manner& manner,
                    bool is_last) const;

  const TextStyle& style_;
};

}  // namespace ophist::detail
