// The names in a text model that some release cannot parse.
#pragma once

#include <cstddef>
#include <string_view>

#include "model/text/fields.hpp"
#include "ophist/store.hpp"

namespace ophist::detail {

/// A use of a field's name, or of the name of an enum's value.
struct TextUse {
  enum class Kind { kField, kEnumValue, kDType };

  /// Whether the release's parser takes it. One whose label is not a number is taken to be recent.
  [[nodiscard]] Lifetime::Presence in(Release release) const;

  Kind kind = Kind::kField;
  const TextOwner* owner = nullptr;  ///< Null for a dtype.
  const TextField* field = nullptr;  ///< Null for a dtype, and for a name that the owner lacks.
  std::string_view name;             ///< A view of the text.
  bool is_dispensable = false;       ///< The model runs the same without it.
};

}  // namespace ophist::detail
