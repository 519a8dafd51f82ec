// From names to dtypes. These are in one file so that a whole query compiles to one function.
#include <algorithm>

#include "base/hash.hpp"
#include "ophist/store.hpp"
#include "ops/access.hpp"
#include "ops/attr_kind.hpp"

namespace ophist {
namespace {

using detail::Access;
using detail::Blob;
using detail::Cell;
using detail::Ref;

constexpr std::size_t kNameSlot = OPHIST_SLOT(kAttr, name);
static_assert(kNameSlot == OPHIST_SLOT(kArg, name));
static_assert(kNameSlot == OPHIST_SLOT(kChain, name));

// The first record in `list` that has the name.
Blob find_named(Blob list, std::string_view name) {
  for (std::size_t i = 0, size = list.size(); i < size; ++i) {
    const Blob record = list.at(list.item(i));
    if (detail::same_bytes(record.child(kNameSlot).text(), name)) return record;
  }
  return list.at(0);
}

// A shortcut for find_named(). Where a search ends cannot be predicted, and is known only after a
// long chain of loads, so a wrong guess is costly. This picks among the first few records without
// a branch, by their name's header and first four bytes.
OPHIST_INLINE Blob find_named_near_front(Blob list, std::string_view name) {
  constexpr std::size_t kTried = 5;
  if (list.size() == 0 || name.empty()) return find_named(list, name);
  const std::size_t size = std::min<std::size_t>(name.size(), 4);
  const auto byte = [&](std::size_t i) { return Cell{static_cast<unsigned char>(name[i])}; };
  // For any size from 1 to 4, each byte that the mask keeps is in its place.
  const Cell front = (byte(0) | byte(size > 1 ? 1 : 0) << 8 |
                      byte(std::min<std::size_t>(size - 1, 2)) << 16 | byte(size - 1) << 24) &
                     static_cast<Cell>(detail::Padded::mask(size).low);
  const std::uint64_t key = std::uint64_t{front} << 32 | detail::bytes_header(name.size());
  const std::size_t last = list.size() - 1;
  Ref found = 0;
#pragma GCC unroll 5
  for (std::size_t i = kTried; i-- != 0;) {
    const Blob other = list.at(list.item(std::min(i, last)));
    const bool is_match = detail::load64(list.address(other[kNameSlot])) == key;
    found = OPHIST_UNPREDICTABLE(is_match) ? other.ref : found;
  }
  if (OPHIST_UNLIKELY(found == 0)) return find_named(list, name);
  const Blob record = list.at(found);
  const bool is_same = name.size() <= 4 || detail::same_bytes(record.child(kNameSlot).text(), name);
  return OPHIST_LIKELY(is_same) ? record : find_named(list, name);
}

OPHIST_INLINE Blob find_chain(Blob index, Cell mask, std::string_view name) {
  for (auto place = static_cast<Cell>(detail::hash_bytes(name));; ++place) {
    const Blob chain = index.at(index.item(place & mask));
    if (chain.ref == 0 || detail::same_bytes(chain.child(kNameSlot).text(), name)) return chain;
  }
}

OPHIST_INLINE Op version_of(Blob chain, std::size_t version) {
  const Blob op = chain.child(OPHIST_SLOT(kChain, versions)).child(version - 1);
  if (op.ref != 0) return Access::op(op, version);
  return chain.ref != 0 ? Access::missing_version() : Op();
}

OPHIST_INLINE DTypeSet attr_dtypes(Blob attr) {
  if (!detail::is_dtype_kind(attr[OPHIST_SLOT(kAttr, kind)])) {
    return DTypeSet(DTypeSet::Kind::kNotDType);
  }
  // Both are there, since they come before the kind.
  const std::uint64_t high = attr.item(OPHIST_SLOT(kAttr, dtype_mask_high));
  return Access::dtype_set(high << 32 | attr.item(OPHIST_SLOT(kAttr, dtype_mask_low)), attr);
}

DTypeSet arg_dtypes(Blob op, std::string_view name) {
  Blob arg = find_named(op.child(OPHIST_SLOT(kOp, input_arg)), name);
  if (arg.ref == 0) arg = find_named(op.child(OPHIST_SLOT(kOp, output_arg)), name);
  if (arg.ref == 0) return DTypeSet(DTypeSet::Kind::kNoSuchName);

  if (const Cell fixed = arg[OPHIST_SLOT(kArg, type)]) {
    return Access::dtype_set(detail::dtype_bit(fixed), arg);
  }
  Blob attr_name = arg.child(OPHIST_SLOT(kArg, type_attr));
  if (attr_name.ref == 0) attr_name = arg.child(OPHIST_SLOT(kArg, type_list_attr));
  if (attr_name.ref == 0) return DTypeSet(DTypeSet::Kind::kNotDType);
  return attr_dtypes(find_named(op.child(OPHIST_SLOT(kOp, attr)), attr_name.text()));
}

OPHIST_INLINE DTypeSet op_dtypes(Op op, std::string_view name) {
  if (!op) {
    return DTypeSet(Access::is_missing_version(op) ? DTypeSet::Kind::kNoSuchVersion
                                                   : DTypeSet::Kind::kNoSuchOp);
  }
  const Blob record = Access::blob(op);
  const Blob attr = find_named_near_front(record.child(OPHIST_SLOT(kOp, attr)), name);
  return attr.ref != 0 ? attr_dtypes(attr) : arg_dtypes(record, name);
}

OPHIST_INLINE DTypeSet limited_to(Blob release, const DTypeSet& dtypes) {
  return release.ref == 0 ? dtypes : Access::limit(dtypes, release);
}

}  // namespace

History Access::history(const void* block, std::string_view op) {
  const Blob index = root_of(block).child(OPHIST_SLOT(kRoot, index));
  return view<History>(find_chain(index, static_cast<Cell>(index.size() - 1), op));
}

DTypeSet Attr::allowed_dtypes() const noexcept {
  if (!*this) return DTypeSet(DTypeSet::Kind::kNoSuchName);
  return limited_to(Access::release(*this), attr_dtypes(Access::blob(*this)));
}

Arg Op::input(std::string_view name) const noexcept {
  return Access::view<Arg>(
      find_named(Access::blob(*this).child(OPHIST_SLOT(kOp, input_arg)), name));
}

Arg Op::output(std::string_view name) const noexcept {
  return Access::view<Arg>(
      find_named(Access::blob(*this).child(OPHIST_SLOT(kOp, output_arg)), name));
}

Attr Op::attr(std::string_view name) const noexcept {
  const Blob attr = find_named(Access::blob(*this).child(OPHIST_SLOT(kOp, attr)), name);
  return Access::in_release(Access::view<Attr>(attr), Access::release(*this));
}

DTypeSet Op::allowed_dtypes(std::string_view name) const noexcept {
  return limited_to(Access::release(*this), op_dtypes(*this, name));
}

std::string_view History::name() const noexcept { return detail::read_slot(*this, kNameSlot); }

std::size_t History::size() const noexcept {
  return Access::blob(*this).child(OPHIST_SLOT(kChain, versions)).size();
}

Op History::at(std::size_t version) const noexcept {
  return version_of(Access::blob(*this), version);
}

Op History::in(Release release) const noexcept {
  const Blob chain = Access::blob(*this);
  if (!release || Access::blob(release).block != chain.block) return at(0);
  const Blob record = Access::blob(release);
  const Op op = at(
      chain.child(OPHIST_SLOT(kChain, version_in_release))[record[OPHIST_SLOT(kRelease, index)]]);
  return op ? Access::in_release(op, record) : op;
}

List<Release> History::store_releases() const noexcept {
  const Blob root = detail::root_of(Access::blob(*this).block);
  return Access::list<Release>(root.child(OPHIST_SLOT(kRoot, releases)));
}

History Store::history(std::string_view op) const& noexcept {
  return Access::view<History>(find_chain({block_, index_}, index_mask_, op));
}

DTypeSet Store::allowed_dtypes(std::string_view op, std::string_view name,
                               std::size_t version) const& noexcept {
  return op_dtypes(version_of(find_chain({block_, index_}, index_mask_, op), version), name);
}

}  // namespace ophist
