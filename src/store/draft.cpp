#include "store/draft.hpp"

#include <algorithm>
#include <string>

#include "store/attr_kind.hpp"
#include "store/enums.hpp"

namespace ophist::detail {
namespace {

// Sorts entries by key and keeps the last of each. Returns how many are left.
std::size_t normalize_map(const Builder& builder, Word* entries, std::size_t size) {
  const auto key = [&](Ref entry) {
    return builder.blob(entry).child(OPHIST_SLOT(kNamedValue, key));
  };
  const auto before = [&](Ref a, Ref b) { return key(a).text() < key(b).text(); };
  const auto out_of_order = [&](Ref a, Ref b) { return !before(a, b); };
  Word* const end = entries + size;
  if (std::adjacent_find(entries, end, out_of_order) == end) return size;
  std::reverse(entries, end);
  std::stable_sort(entries, end, before);
  const auto same_key = [&](Ref a, Ref b) { return key(a).ref == key(b).ref; };
  return static_cast<std::size_t>(std::unique(entries, end, same_key) - entries);
}

}  // namespace

Word enum_word(Builder& builder, std::int32_t number) {
  return number >= 0 ? static_cast<Word>(number) : kSpelt + builder.bytes(std::to_string(number));
}

void derive_attr_slots(const Builder& builder, Word* slots) {
  slots[OPHIST_SLOT(kAttr, kind)] =
      parse_attr_kind(builder.blob(slots[OPHIST_SLOT(kAttr, type)]).text());

  const Blob allowed = builder.blob(slots[OPHIST_SLOT(kAttr, allowed_values)]);
  if (allowed[kOneofCase] != static_cast<Word>(ValueKind::kList)) return;
  const Blob dtypes = allowed.child(kOneofValue).child(OPHIST_SLOT(kListValue, type));
  std::uint64_t mask = 0;
  for (std::size_t i = 0; i < dtypes.size(); ++i) {
    if (dtypes.item(i) < 64) mask |= std::uint64_t{1} << dtypes.item(i);
  }
  slots[OPHIST_SLOT(kAttr, dtype_mask_low)] = static_cast<Word>(mask);
  slots[OPHIST_SLOT(kAttr, dtype_mask_high)] = static_cast<Word>(mask >> 32);
}

Ref take_list(Builder& builder, const Field& field, std::size_t size) {
  Buffer<Word>& pending = builder.pending(field.slot);
  pending.set_size(pending.size() - size);
  if (field.label == Label::kMap) size = normalize_map(builder, pending.end(), size);
  return builder.list(field.type, pending.end(), size);
}

Ref skipped_tensor(Builder& builder) {
  Draft<Type::kTensor> tensor(builder);
  tensor[OPHIST_SLOT(kTensor, is_skipped)] = 1;
  return tensor.finish();
}

}  // namespace ophist::detail
