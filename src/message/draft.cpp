#include "message/draft.hpp"

#include <algorithm>
#include <string>

#include "base/word_table.hpp"
#include "ops/attr_kind.hpp"
#include "ops/enums.hpp"

namespace ophist::detail {
namespace {

constexpr std::size_t kKindCount = std::size_t{2} * kListOf;

// Each valid attr type, at the index of its kind.
constexpr WordTable<kKindCount> kAttrKinds([] {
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

// 0 if `type`, which is in a builder and so has slack after it, is not valid.
Cell parse_attr_kind(std::string_view type) {
  if (type.empty() || type.size() > sizeof(Padded) || type.back() == '\0') return 0;
  return static_cast<Cell>(kAttrKinds.find(Padded::load(type.data(), type.size())) % kKindCount);
}

}  // namespace

Cell enum_cell(Builder& builder, std::int32_t number) {
  return number >= 0 ? static_cast<Cell>(number) : kSpelt + builder.bytes(std::to_string(number));
}

void derive_attr_slots(const Builder& builder, Cell* slots) {
  const Cell kind = parse_attr_kind(builder.blob(slots[OPHIST_SLOT(kAttr, type)]).text());
  slots[OPHIST_SLOT(kAttr, kind)] = kind;
  if (!is_dtype_kind(kind)) return;

  const Blob allowed = builder.blob(slots[OPHIST_SLOT(kAttr, allowed_values)]);
  const Blob dtypes = listed_dtypes(allowed);
  std::uint64_t mask = allowed.ref == 0 ? kAnyDType : 0;
  for (std::size_t i = 0; i < dtypes.size(); ++i) mask |= dtype_bit(dtypes.item(i));
  slots[OPHIST_SLOT(kAttr, dtype_mask_low)] = static_cast<Cell>(mask);
  slots[OPHIST_SLOT(kAttr, dtype_mask_high)] = static_cast<Cell>(mask >> 32);
}

std::size_t normalize_map(const Builder& builder, Cell* entries, std::size_t size) {
  const auto key = [&](Ref entry) {
    return builder.blob(entry).child(OPHIST_SLOT(kNamedValue, key));
  };
  const auto before = [&](Ref a, Ref b) { return key(a).text() < key(b).text(); };
  const auto out_of_order = [&](Ref a, Ref b) { return !before(a, b); };
  Cell* const end = entries + size;
  if (std::adjacent_find(entries, end, out_of_order) == end) return size;
  std::reverse(entries, end);
  std::stable_sort(entries, end, before);
  const auto same_key = [&](Ref a, Ref b) { return key(a).ref == key(b).ref; };
  return static_cast<std::size_t>(std::unique(entries, end, same_key) - entries);
}

Ref skipped_tensor(Builder& builder) {
  Draft<Type::kTensor> tensor(builder);
  tensor[OPHIST_SLOT(kTensor, is_skipped)] = 1;
  return tensor.finish();
}

}  // namespace ophist::detail
