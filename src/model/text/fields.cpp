// Links the rows of field_rows.hpp into tables, at compile time.
#include "model/text/fields.hpp"

#include <iterator>
#include <optional>

#include "base/assert.hpp"
#include "base/words.hpp"
#include "model/text/field_rows.hpp"

namespace ophist::detail {
namespace {

constexpr std::size_t kTextRowCount = std::size(field_rows::kRows);

constexpr bool starts_owner(std::size_t row) {
  return row == 0 || field_rows::kRows[row].owner != field_rows::kRows[row - 1].owner;
}

constexpr std::size_t kTextOwnerCount = [] {
  std::size_t count = 0;
  for (std::size_t row = 0; row < kTextRowCount; ++row) count += starts_owner(row) ? 1U : 0U;
  return count;
}();

constexpr auto kTextOwners = [] {
  std::array<TextOwner, kTextOwnerCount> owners{};
  std::size_t count = 0;
  for (std::size_t row = 0; row < kTextRowCount; ++row) {
    if (starts_owner(row)) {
      owners[count].name = field_rows::kRows[row].owner;
      owners[count++].first = static_cast<std::uint16_t>(row);
    }
    if (!field_rows::kRows[row].name.empty()) ++owners[count - 1].size;
  }
  return owners;
}();

// kTextOwnerCount if there is none of that name.
constexpr std::size_t owner_index(std::string_view name) {
  for (std::size_t low = 0, high = kTextOwnerCount; low < high;) {
    const std::size_t middle = low + (high - low) / 2;
    const int order = kTextOwners[middle].name.view().compare(name);
    if (order == 0) return middle;
    if (order < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return kTextOwnerCount;
}

// Empty unless the type is a number or a bool.
constexpr std::optional<Type> scalar_type_of(std::string_view name) {
  if (name == "bool") return Type::kBool;
  if (name == "float" || name == "double") return Type::kDouble;
  if (name == "int32") return Type::kInt32;
  if (name == "int64" || name == "sint64") return Type::kInt64;
  if (name == "uint32") return Type::kUint32;
  if (name == "uint64" || name == "fixed64") return Type::kUint64;
  return std::nullopt;
}

constexpr TextType text_type_of(std::string_view name) {
  if (name.empty() || name == "string" || name == "bytes") return TextType::kString;
  if (name == "DataType") return TextType::kDataType;
  return scalar_type_of(name) ? TextType::kNumberOrBool : TextType::kMessage;
}

constexpr auto kTextFields = [] {
  std::array<TextField, kTextRowCount> fields{};
  for (std::size_t i = 0; i < kTextRowCount; ++i) {
    const field_rows::Row& row = field_rows::kRows[i];
    TextField& field = fields[i];
    field.name = row.name;
    field.label = row.label;
    field.lifetime = row.lifetime;
    field.type = text_type_of(row.type);
    field.scalar = scalar_type_of(row.type).value_or(Type::kInt32);
    if (field.type != TextType::kMessage) continue;
    // A type that is no owner reads past the end here, and so does not compile.
    field.child = static_cast<std::uint8_t>(owner_index(row.type));
    const std::size_t first_row = kTextOwners[field.child].first;
    if (field_rows::kRows[first_row].label == TextLabel::kEnumValue) field.type = TextType::kEnum;
  }
  return fields;
}();

}  // namespace

const TextField* TextOwner::begin() const { return &kTextFields[first]; }

const TextField* TextOwner::find(std::string_view wanted) const {
  for (const TextField& field : *this) {
    if (same_bytes(field.name.view(), wanted)) return &field;
  }
  return nullptr;
}

const TextOwner& text_owner(std::string_view name) {
  const std::size_t index = owner_index(name);
  OPHIST_ASSERT(index < kTextOwnerCount);
  return kTextOwners[index];
}

const TextOwner& child_of(const TextField& field) { return kTextOwners[field.child]; }

std::size_t number_of(const TextField& field) {
  return static_cast<std::size_t>(&field - kTextFields.data());
}

std::size_t text_field_count() { return kTextRowCount; }

}  // namespace ophist::detail
