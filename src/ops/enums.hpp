// TensorFlow's enums DataType and FullTypeId.
#pragma once

#include <string_view>

#include "message/schema.hpp"
#include "ophist/dtype.hpp"

namespace ophist::detail {

inline constexpr Cell kRefOffset = 100;  ///< From a dtype to its `_REF` twin.

constexpr bool is_ref_dtype(DType dtype) { return static_cast<int>(dtype) > int{kRefOffset}; }

namespace schema {

// Enum says what each of these does.
std::string_view data_type_name(Cell number);
Cell data_type_number(std::string_view name);
extern const WordTable kPlainDTypes;
std::string_view full_type_name(Cell number);
Cell full_type_number(std::string_view name);

inline constexpr Enum kDataType = {
    4, "DT_", "a dtype such as DT_FLOAT", data_type_name, data_type_number, &kPlainDTypes};
inline constexpr Enum kFullTypeId = {
    5, "TFT_", "a type such as TFT_TENSOR", full_type_name, full_type_number, nullptr};

}  // namespace schema
}  // namespace ophist::detail
