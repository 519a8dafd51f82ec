#include "message/draft.hpp"

#include <algorithm>
#include <string>

#include "base/sentence.hpp"
#include "base/sort.hpp"

namespace ophist::detail {
namespace {

std::string_view map_key(const Builder& builder, Ref entry) {
  return builder.blob(entry).child(0).text();
}

// Returns how many entries are left.
std::size_t sort_map(const Builder& builder, Cell* entries, std::size_t size) {
  const auto key = [&](Ref entry) { return map_key(builder, entry); };
  sort_by_text(entries, size, key);
  std::size_t kept = 0;
  for (std::size_t i = 0; i < size; ++i) {
    if (i + 1 == size || key(entries[i]) != key(entries[i + 1])) entries[kept++] = entries[i];
  }
  return kept;
}

}  // namespace

Cell enum_cell(Builder& builder, std::int32_t number) {
  const auto bits = static_cast<Cell>(number);
  return number >= 0 ? bits : kSpelt + builder.bytes(sentence({"-", 0 - bits}));
}

Ref take_map(Builder& builder, const Field& field, std::size_t size) {
  OPHIST_ASSERT(is_text(field.message->fields[0].type));
  Cell* const entries = builder.take_pending(field.list_index, size);
  const auto out_of_order = [&](Ref a, Ref b) {
    return map_key(builder, a) >= map_key(builder, b);
  };
  if (std::adjacent_find(entries, entries + size, out_of_order) != entries + size) {
    size = sort_map(builder, entries, size);
  }
  return builder.list(field, entries, size);
}

Ref take_text(Builder& builder, std::string& text, std::size_t base) {
  const Ref bytes = builder.bytes(std::string_view(text).substr(base));
  text.erase(base);
  return bytes;
}

void DraftFields::clear(const Message& message, const Field& field) {
  slots_[field.slot] = 0;
  if (field.label == Label::kOneof) slots_[kOneofCase] = 0;
  newest_ = 0;
  for (const Field& other : message) {
    const bool is_single = other.label == Label::kSingle ||
                           (other.label == Label::kOneof && slots_[kOneofCase] == other.number);
    if (is_single && is_reference(other.type) && !other.is_message()) {
      newest_ = std::max(newest_, slots_[other.slot]);
    }
  }
}

Ref finish_record(Draft<Interpreted>& draft) { return draft.finish(); }

}  // namespace ophist::detail
