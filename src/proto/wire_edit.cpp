#include "proto/wire_edit.hpp"

#include "base/assert.hpp"
#include "proto/wire.hpp"

namespace ophist::detail {

WireEdit::WireEdit(std::string_view bytes) { places_.push_back({bytes}); }

void WireEdit::list_children(Place message) {
  const Place first = places_.size();
  WireReader reader(contents(message));
  for (WireField field; reader.next(field);) {
    if (field.type() != WireType::kBytes) continue;
    const auto header_size = static_cast<std::uint32_t>(field.bytes.data() - field.start);
    places_.push_back({field.bytes, header_size, field.number(), message});
  }
  places_[message].first_child = first;
  places_[message].child_count = places_.size() - first;
}

std::vector<WireEdit::Place> WireEdit::find(Place message, std::uint32_t number) {
  if (places_[message].first_child == kWhole) list_children(message);
  const Entry& parent = places_[message];
  std::vector<Place> found;
  for (Place i = parent.first_child; i < parent.first_child + parent.child_count; ++i) {
    if (places_[i].number == number) found.push_back(i);
  }
  return found;
}

WireEdit::Change& WireEdit::change_at(Place place) {
  // The whole message is its own parent, so this ends there at the latest.
  for (Place i = place; places_[i].change == nullptr; i = places_[i].parent) {
    places_[i].change = std::make_unique<Change>();
  }
  return *places_[place].change;
}

void WireEdit::remove(Place field) {
  OPHIST_ASSERT(field != kWhole);
  change_at(field).is_removed = true;
}

void WireEdit::insert_before(Place field, std::string_view fields) {
  OPHIST_ASSERT(field != kWhole);
  change_at(field).before += fields;
}

void WireEdit::append(Place message, std::string_view fields) {
  change_at(message).appended += fields;
}

// A length may be written with more bytes than it needs, so one that still holds is copied.
std::string WireEdit::header(Place field, std::size_t size) const {
  const Entry& entry = places_[field];
  if (size == entry.contents.size()) {
    return {entry.contents.data() - entry.header_size, entry.header_size};
  }
  std::string bytes;
  append_varint(bytes, wire_tag(entry.number, WireType::kBytes));
  append_varint(bytes, size);
  return bytes;
}

// The size of the contents of each place after the edits. Children are done before their parent.
std::vector<std::size_t> WireEdit::edited_sizes() const {
  std::vector<std::size_t> sizes;
  sizes.reserve(places_.size());
  for (const Entry& entry : places_) {
    sizes.push_back(entry.contents.size() + (entry.change ? entry.change->appended.size() : 0));
  }
  for (Place i = places_.size() - 1; i != kWhole; --i) {
    const Entry& entry = places_[i];
    if (entry.change == nullptr) continue;
    std::size_t& outer = sizes[entry.parent];
    outer += entry.change->before.size();
    if (!entry.change->is_removed) outer += header(i, sizes[i]).size() + sizes[i];
    outer -= entry.header_size + entry.contents.size();
  }
  return sizes;
}

void WireEdit::write_contents(Place message, const std::vector<std::size_t>& sizes,
                              std::string& out) const {
  const Entry& parent = places_[message];
  const char* kept = parent.contents.data();
  for (Place i = parent.first_child; i < parent.first_child + parent.child_count; ++i) {
    const Entry& entry = places_[i];
    if (entry.change == nullptr) continue;
    out.append(kept, entry.contents.data() - entry.header_size);
    kept = entry.contents.data() + entry.contents.size();
    out += entry.change->before;
    if (entry.change->is_removed) continue;
    out += header(i, sizes[i]);
    write_contents(i, sizes, out);
  }
  out.append(kept, parent.contents.data() + parent.contents.size());
  if (parent.change != nullptr) out += parent.change->appended;
}

std::string WireEdit::bytes() const {
  const std::vector<std::size_t> sizes = edited_sizes();
  std::string out;
  out.reserve(sizes[kWhole]);
  write_contents(kWhole, sizes, out);
  OPHIST_ASSERT(out.size() == sizes[kWhole]);
  return out;
}

}  // namespace ophist::detail
