// The slots that follow from the fields of a record.
#include "ops/schema.hpp"

#include <array>
#include <utility>

#include "base/word_table.hpp"
#include "message/draft.hpp"
#include "ops/attr_kind.hpp"

namespace ophist::detail::schema {
namespace {

constexpr std::size_t kKindCount = std::size_t{2} * kListOf;

// Each valid attr type, at the index of its kind.
constexpr WordTable kAttrKinds([] {
  std::array<std::string_view, kKindCount> types{};
  for (const auto& [kind, list] : {std::pair(ValueKind::kString, "list(string)"),
                                   {ValueKind::kInt, "list(int)"},
                                   {ValueKind::kFloat, "list(float)"},
                                   {ValueKind::kBool, "list(bool)"},
                                   {ValueKind::kType, "list(type)"},
                                   {ValueKind::kShape, "list(shape)"},
                                   {ValueKind::kTensor, "list(tensor)"},
                                   {ValueKind::kFunc, "list(func)"}}) {
    types[static_cast<Cell>(kind)] = kind_name(kind);
    types[static_cast<Cell>(kind) | kListOf] = list;
  }
  return types;
}());

// 0 if `type` is not valid. It reads 16 bytes, which is safe for any string in a builder.
Cell parse_attr_kind(std::string_view type) {
  if (type.empty() || type.size() > sizeof(Padded) || type.back() == '\0') return 0;
  const std::size_t kind = kAttrKinds.find(Padded::load(type.data(), type.size()));
  return kind == WordTable::kAbsent ? 0 : static_cast<Cell>(kind);
}

}  // namespace

Ref derive_attr_slots(Builder& builder, Cell* slots) {
  const Cell kind = parse_attr_kind(builder.blob(slots[OPHIST_SLOT(kAttr, type)]).text());
  slots[OPHIST_SLOT(kAttr, kind)] = kind;
  if (!is_dtype_kind(kind)) return 0;

  const Blob allowed = builder.blob(slots[OPHIST_SLOT(kAttr, allowed_values)]);
  const Blob dtypes = listed_dtypes(allowed);
  std::uint64_t mask = allowed.ref == 0 ? kAnyDType : 0;
  for (std::size_t i = 0; i < dtypes.size(); ++i) mask |= dtype_bit(dtypes.item(i));
  slots[OPHIST_SLOT(kAttr, dtype_mask_low)] = static_cast<Cell>(mask);
  slots[OPHIST_SLOT(kAttr, dtype_mask_high)] = static_cast<Cell>(mask >> 32);
  return 0;
}

Ref give_entry_a_value(Builder& builder, Cell* slots) {
  if (slots[OPHIST_SLOT(kNamedValue, value)] != 0) return 0;
  Draft<Interpreted> empty(builder, {&kValue});
  return slots[OPHIST_SLOT(kNamedValue, value)] = finish_record(empty);
}

}  // namespace ophist::detail::schema
