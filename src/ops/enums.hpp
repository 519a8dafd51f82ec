// The names of DataType and FullTypeId.
//
// An enum word holds a number that is not negative. Anything else, such as a name from a newer
// TensorFlow, is kept as it is spelt: the word is then kSpelt plus a reference to the text.
#pragma once

#include <cstdint>
#include <string_view>

#include "message/blob.hpp"
#include "ophist/dtype.hpp"

namespace ophist::detail {

inline constexpr Cell kSpelt = Cell{1} << 31;
inline constexpr Cell kRefOffset = 100;  ///< From a dtype to its `_REF` twin.

constexpr bool is_ref_dtype(DType dtype) { return static_cast<int>(dtype) > int{kRefOffset}; }

/// What each name of the enum starts with.
constexpr std::string_view enum_prefix(Type type) {
  return type == Type::kDataType ? "DT_" : "TFT_";
}

/// Empty if the number has no name.
std::string_view enum_name(Type type, Cell number);

/// kSpelt if the name is not known.
Cell enum_number(Type type, std::string_view name);

/// A shortcut for enum_number(). kSpelt for any name but those of the plain dtypes.
Cell common_dtype_number(Padded name);

/// The name that an enum word in `block` stands for. Empty for a number that has none.
inline std::string_view enum_text(Type type, const void* block, Cell word) {
  return word >= kSpelt ? Blob{block, word - kSpelt}.text() : enum_name(type, word);
}

}  // namespace ophist::detail
