#include "ops/enums.hpp"

#include <array>

#include "base/held_name.hpp"
#include "base/strings.hpp"
#include "base/word_table.hpp"
#include "ophist/dtype.hpp"

namespace ophist::detail::schema {
namespace {

// By number. Each is the name of a reference type, and without its suffix that of the plain type.
constexpr std::string_view kRefSuffix = "_REF";
constexpr HeldName<27> kDTypeNames[] = {"DT_INVALID_REF",
                                        "DT_FLOAT_REF",
                                        "DT_DOUBLE_REF",
                                        "DT_INT32_REF",
                                        "DT_UINT8_REF",
                                        "DT_INT16_REF",
                                        "DT_INT8_REF",
                                        "DT_STRING_REF",
                                        "DT_COMPLEX64_REF",
                                        "DT_INT64_REF",
                                        "DT_BOOL_REF",
                                        "DT_QINT8_REF",
                                        "DT_QUINT8_REF",
                                        "DT_QINT32_REF",
                                        "DT_BFLOAT16_REF",
                                        "DT_QINT16_REF",
                                        "DT_QUINT16_REF",
                                        "DT_UINT16_REF",
                                        "DT_COMPLEX128_REF",
                                        "DT_HALF_REF",
                                        "DT_RESOURCE_REF",
                                        "DT_VARIANT_REF",
                                        "DT_UINT32_REF",
                                        "DT_UINT64_REF",
                                        "DT_FLOAT8_E5M2_REF",
                                        "DT_FLOAT8_E4M3FN_REF",
                                        "DT_FLOAT8_E4M3FNUZ_REF",
                                        "DT_FLOAT8_E4M3B11FNUZ_REF",
                                        "DT_FLOAT8_E5M2FNUZ_REF",
                                        "DT_INT4_REF",
                                        "DT_UINT4_REF",
                                        "DT_INT2_REF",
                                        "DT_UINT2_REF",
                                        "DT_FLOAT4_E2M1FN_REF"};
constexpr Cell kDTypeCount = std::size(kDTypeNames);
static_assert(kDTypeCount == static_cast<Cell>(DType::kFloat4E2M1FN) + 1);

struct FullTypeName {
  Cell number;
  HeldName<19> name;
};

constexpr FullTypeName kFullTypeNames[] = {{0, "TFT_UNSET"},
                                           {1, "TFT_VAR"},
                                           {2, "TFT_ANY"},
                                           {3, "TFT_PRODUCT"},
                                           {4, "TFT_NAMED"},
                                           {20, "TFT_FOR_EACH"},
                                           {100, "TFT_CALLABLE"},
                                           {200, "TFT_BOOL"},
                                           {201, "TFT_UINT8"},
                                           {202, "TFT_UINT16"},
                                           {203, "TFT_UINT32"},
                                           {204, "TFT_UINT64"},
                                           {205, "TFT_INT8"},
                                           {206, "TFT_INT16"},
                                           {207, "TFT_INT32"},
                                           {208, "TFT_INT64"},
                                           {209, "TFT_HALF"},
                                           {210, "TFT_FLOAT"},
                                           {211, "TFT_DOUBLE"},
                                           {212, "TFT_COMPLEX64"},
                                           {213, "TFT_COMPLEX128"},
                                           {214, "TFT_STRING"},
                                           {215, "TFT_BFLOAT16"},
                                           {1000, "TFT_TENSOR"},
                                           {1001, "TFT_ARRAY"},
                                           {1002, "TFT_OPTIONAL"},
                                           {1003, "TFT_LITERAL"},
                                           {1004, "TFT_ENCODED"},
                                           {1005, "TFT_SHAPE_TENSOR"},
                                           {10102, "TFT_DATASET"},
                                           {10103, "TFT_RAGGED"},
                                           {10104, "TFT_ITERATOR"},
                                           {10202, "TFT_MUTEX_LOCK"},
                                           {10203, "TFT_LEGACY_VARIANT"}};

constexpr std::string_view name_of_dtype(Cell number) {
  if (number > kRefOffset && number - kRefOffset < kDTypeCount) {
    return kDTypeNames[number - kRefOffset].view();
  }
  if (number >= kDTypeCount) return {};
  const std::string_view reference = kDTypeNames[number].view();
  return reference.substr(0, reference.size() - kRefSuffix.size());
}

}  // namespace

constexpr WordTable kPlainDTypes([] {
  std::array<std::string_view, kDTypeCount> names{};
  for (Cell number = 0; number < kDTypeCount; ++number) names[number] = name_of_dtype(number);
  return names;
}());

std::string_view data_type_name(Cell number) { return name_of_dtype(number); }

Cell data_type_number(std::string_view name) {
  const Cell first = ends_with(name, kRefSuffix) ? kRefOffset : 0;
  for (Cell number = first; number < first + kDTypeCount; ++number) {
    if (name_of_dtype(number) == name) return number;
  }
  return kSpelt;
}

std::string_view full_type_name(Cell number) {
  for (const FullTypeName& known : kFullTypeNames) {
    if (known.number == number) return known.name.view();
  }
  return {};
}

Cell full_type_number(std::string_view name) {
  for (const FullTypeName& known : kFullTypeNames) {
    if (known.name.view() == name) return known.number;
  }
  return kSpelt;
}

}  // namespace ophist::detail::schema
