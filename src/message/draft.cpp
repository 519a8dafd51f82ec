#include "message/draft.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace ophist::detail {
namespace {

std::string_view map_key(const Builder& builder, Ref entry) {
  return builder.blob(entry).child(0).text();
}

// Returns how many entries are left.
std::size_t sort_map(const Builder& builder, Cell* entries, std::size_t size) {
  // Each holds an entry's place above its reference. Of two with one key, the later sorts first.
  std::vector<std::uint64_t> order(size);
  for (std::size_t i = 0; i < size; ++i) order[i] = std::uint64_t{i} << 32 | entries[i];
  const auto key = [&](std::uint64_t item) { return map_key(builder, static_cast<Ref>(item)); };
  std::sort(order.begin(), order.end(), [&](std::uint64_t a, std::uint64_t b) {
    const int comparison = key(a).compare(key(b));
    return comparison != 0 ? comparison < 0 : a > b;
  });
  std::size_t kept = 0;
  for (const std::uint64_t item : order) {
    if (kept == 0 || key(item) != key(entries[kept - 1])) entries[kept++] = static_cast<Ref>(item);
  }
  return kept;
}

}  // namespace

Cell enum_cell(Builder& builder, std::int32_t number) {
  return number >= 0 ? static_cast<Cell>(number) : kSpelt + builder.bytes(std::to_string(number));
}

Ref take_map(Builder& builder, const Field& field, std::size_t size) {
  OPHIST_ASSERT(is_text(field.message->fields[0].type));
  Builder::Pending& pending = builder.pending(field.list_index);
  pending.room_for(4);
  Cell* const entries = pending.pop(size);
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

Ref clear_field(const Message& message, const Field& field, Cell* slots) {
  slots[field.slot] = 0;
  if (field.label == Label::kOneof) slots[kOneofCase] = 0;
  Ref newest = 0;
  for (const Field& other : message) {
    const bool is_single = other.label == Label::kSingle ||
                           (other.label == Label::kOneof && slots[kOneofCase] == other.number);
    if (is_single && is_reference(other.type) && !other.is_message()) {
      newest = std::max(newest, slots[other.slot]);
    }
  }
  return newest;
}

Ref finish_record(Draft<Interpreted>& draft) { return draft.finish(); }

}  // namespace ophist::detail
