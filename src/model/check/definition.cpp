#include "model/check/definition.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "base/strings.hpp"
#include "ops/attr_kind.hpp"

namespace ophist::detail {
namespace {

// Among so few, a search needs no index.
constexpr std::size_t kFewToSearch = 16;

constexpr std::size_t kSlotOfName = OPHIST_SLOT(kAttr, name);
static_assert(kSlotOfName == OPHIST_SLOT(kArg, name));

// The place of the first of a few attrs or args that has the name.
std::size_t place_among_few(Blob records, std::string_view name) {
  for (std::size_t i = 0, size = records.size(); i < size; ++i) {
    const Blob record = records.at(records.item(i));
    if (same_bytes(record.child(kSlotOfName).text(), name)) return i;
  }
  return NameIndex::kAbsent;
}

bool is_plainly_among(Cell dtype, DTypeMask allowed) {
  return dtype != 0 && (dtype_bit(dtype) & allowed.bits()) != 0;
}

// The slot of a ListValue for items of the usual kinds. Past the end for any other.
constexpr std::size_t list_slot_of(ValueKind kind) {
  if (kind == ValueKind::kType) return OPHIST_SLOT(kListValue, type);
  if (kind == ValueKind::kInt) return OPHIST_SLOT(kListValue, i);
  return kind == ValueKind::kString ? OPHIST_SLOT(kListValue, s) : kMostSlots;
}

// Whether the list has only items of that kind, and any dtypes in it are allowed.
bool is_plain_list(Blob list, ValueKind kind, DTypeMask allowed) {
  for (std::size_t slot = 0; slot < list.size(); ++slot) {
    if (slot != list_slot_of(kind) && list.item(slot) != 0) return false;
  }
  const Blob dtypes = list.child(OPHIST_SLOT(kListValue, type));
  for (std::size_t i = 0; i < dtypes.size(); ++i) {
    if (!is_plainly_among(dtypes.item(i), allowed)) return false;
  }
  return true;
}

bool is_among_first_strings(std::string_view text, Blob allowed) {
  const Blob strings =
      oneof_value(allowed, static_cast<Cell>(ValueKind::kList)).child(OPHIST_SLOT(kListValue, s));
  for (std::size_t i = 0; i < std::min(strings.size(), kFewToSearch); ++i) {
    if (same_bytes(strings.child(i).text(), text)) return true;
  }
  return false;
}

// A shortcut for the usual value, which is true only if check_satisfies() has no complaint.
bool plainly_satisfies(Blob value, Blob attr) {
  const Cell wanted = attr[OPHIST_SLOT(kAttr, kind)];
  const ValueKind kind = element_kind(wanted);
  const bool is_list = (wanted & kListOf) != 0;
  if (kind == ValueKind::kUnset ||
      value[kOneofCase] != static_cast<Cell>(is_list ? ValueKind::kList : kind)) {
    return false;
  }
  const Blob member = value.child(kOneofValue);
  if (attr[OPHIST_SLOT(kAttr, has_minimum)] != 0) {
    const bool is_int = kind == ValueKind::kInt && !is_list;
    const std::int64_t least = is_int ? read_as<std::int64_t>(member) : 0;
    if (least < read_as<std::int64_t>(attr.child(OPHIST_SLOT(kAttr, minimum)))) return false;
  }
  const Blob allowed = attr.child(OPHIST_SLOT(kAttr, allowed_values));
  if (allowed.ref != 0 && kind != ValueKind::kType) {
    return kind == ValueKind::kString && !is_list && is_among_first_strings(member.text(), allowed);
  }
  const DTypeMask dtypes = read_mask(attr, OPHIST_SLOT(kAttr, dtype_mask_low));
  if (is_list) return is_plain_list(member, kind, dtypes);
  return kind != ValueKind::kType || is_plainly_among(member.ref, dtypes);
}

}  // namespace

Definition::Definition(Op definition, const ReleaseSet& sharing)
    : op(definition),
      releases(sharing),
      attrs_(part(OPHIST_SLOT(kOp, attr))),
      first_output_name_(output_args().child(0).child(OPHIST_SLOT(kArg, name)).text()) {
  for (std::size_t i = 0, size = attrs_.size(); i < size; ++i) {
    if (is_required(attrs_.at(attrs_.item(i)))) ++required_count_;
  }
}

// TensorFlow passes over a node's `_` attrs, so one that an op declares is never found.
bool Definition::is_required(Blob attr_record) {
  return attr_record[OPHIST_SLOT(kAttr, default_value)] == 0 ||
         starts_with(attr_record.child(OPHIST_SLOT(kAttr, name)).text(), "_");
}

Definition::Indexes& Definition::indexes() const {
  if (indexes_) return *indexes_;
  indexes_ = std::make_unique<Indexes>(
      Indexes{NameIndex::of(op.attrs()), NameIndex::of(op.outputs()), {}, {}});
  for (const Attr attr : op.attrs()) {
    if (is_required(Access::blob(attr))) indexes_->required.push_back(attr.name());
  }
  return *indexes_;
}

const std::vector<std::string_view>& Definition::required() const { return indexes().required; }

std::size_t Definition::attr_place(std::string_view name) const {
  return attrs_.size() <= kFewToSearch ? place_among_few(attrs_, name)
                                       : indexes().attr_places.find(name);
}

std::size_t Definition::output_place(std::string_view name) const {
  const Blob outputs = output_args();
  return outputs.size() <= kFewToSearch ? place_among_few(outputs, name)
                                        : indexes().output_places.find(name);
}

Complaint Definition::check(Value value, std::size_t place) const {
  if (plainly_satisfies(Access::blob(value), attr_record(place))) return std::nullopt;
  const Attr attr = op.attrs()[place];
  if (!attr.allowed_values()) return check_satisfies(value, attr);
  return check_satisfies(value, attr,
                         indexes().listed_values.try_emplace(place, attr).first->second);
}

}  // namespace ophist::detail
