#include "store/enums.hpp"

#include <algorithm>
#include <array>

#include "base/strings.hpp"
#include "ophist/dtype.hpp"

namespace ophist {
namespace detail {
namespace {

// By number. Each is the name of a reference type, and without its suffix that of the plain type.
constexpr std::string_view kRefSuffix = "_REF";
constexpr std::string_view kDTypeNames[] = {"DT_INVALID_REF",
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
                                            "DT_UINT2_REF"};
constexpr Word kDTypeCount = std::size(kDTypeNames);
static_assert(kDTypeCount == static_cast<Word>(DType::kUInt2) + 1);

struct FullTypeName {
  Word number;
  std::string_view name;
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

constexpr std::string_view name_of_dtype(Word number) {
  if (number > kRefOffset && number - kRefOffset < kDTypeCount) {
    return kDTypeNames[number - kRefOffset];
  }
  if (number >= kDTypeCount) return {};
  return kDTypeNames[number].substr(0, kDTypeNames[number].size() - kRefSuffix.size());
}

// A hash table of the dtype names, made at compile time. A fifth of a history's lines need it.
constexpr std::size_t kShortestDTypeName = 7;
constexpr std::uint8_t kFreePlace = 0xFF;

constexpr std::uint8_t first_place(std::string_view name) {
  const auto byte = [name](std::size_t i) {
    return std::size_t{static_cast<std::uint8_t>(name[i])};
  };
  return static_cast<std::uint8_t>(name.size() * 61 + byte(3) * 7 + byte(name.size() - 1) * 23);
}

constexpr std::array<std::uint8_t, 256> kDTypesByName = [] {
  std::array<std::uint8_t, 256> table{};
  for (std::uint8_t& place : table) place = kFreePlace;
  for (std::uint8_t number = 0; number < kRefOffset + kDTypeCount; ++number) {
    if (name_of_dtype(number).empty()) continue;
    std::uint8_t place = first_place(name_of_dtype(number));
    while (table[place] != kFreePlace) ++place;
    table[place] = number;
  }
  return table;
}();

Word number_of_dtype(std::string_view name) {
  if (name.size() < kShortestDTypeName) return kSpelt;
  for (std::uint8_t place = first_place(name); kDTypesByName[place] != kFreePlace; ++place) {
    if (same_bytes(name_of_dtype(kDTypesByName[place]), name)) return kDTypesByName[place];
  }
  return kSpelt;
}

}  // namespace

std::string_view enum_name(Type type, Word number) {
  if (type == Type::kDataType) return name_of_dtype(number);
  for (const FullTypeName& known : kFullTypeNames) {
    if (known.number == number) return known.name;
  }
  return {};
}

Word enum_number(Type type, std::string_view name) {
  if (type == Type::kDataType) return number_of_dtype(name);
  for (const FullTypeName& known : kFullTypeNames) {
    if (known.name == name) return known.number;
  }
  return kSpelt;
}

}  // namespace detail
}  // namespace ophist
