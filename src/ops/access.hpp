// The bridge between the public views and the blobs that they stand for.
#pragma once

#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/allocation.hpp"
#include "message/blob.hpp"
#include "ophist/store.hpp"
#include "ops/masks.hpp"
#include "ops/store_schema.hpp"

namespace ophist::detail {

struct Access {
  static Blob blob(const View& view) { return {view.block_, view.ref_}; }

  template <class T>
  static Blob blob(const List<T>& list) {
    return {list.block_, list.first_};
  }

  template <class T>
  static T view(Blob blob) {
    T result;
    static_cast<View&>(result).block_ = blob.block;
    static_cast<View&>(result).ref_ = blob.ref;
    return result;
  }

  static Op op(Blob blob, std::size_t version) {
    Op result = view<Op>(blob);
    result.version_ = static_cast<std::uint32_t>(version);
    return result;
  }

  /// The release in which an Op or an Attr was looked up, or an absent one.
  template <class T>
  static Blob release(const T& view) {
    return blob(view).at(view.release_);
  }

  template <class T>
  static T in_release(T view, Blob release) {
    view.release_ = release.ref;
    return view;
  }

  static List<Attr> in_release(List<Attr> attrs, Blob release) {
    attrs.release = release.ref;
    return attrs;
  }

  /// `set` without the dtypes that `release` lacks.
  static OPHIST_INLINE DTypeSet limit(DTypeSet set, Blob release) {
    const DTypeMask dtypes = release_dtypes(release);
    if (!set || dtypes.empty()) return set;
    set.kind_ = set.kind();
    set.mask_ &= dtypes.bits();
    set.is_limited_ = true;
    set.lacks_unnamed_ = !has_unnamed_dtype(dtypes);
    return set;
  }

  /// The first of each of `dtypes` that is in `mask`.
  static List<DTypeValue> only(List<DTypeValue> dtypes, DTypeMask mask);
  /// Item `index` of a list that only() made.
  static DTypeValue kept_dtype(const List<DTypeValue>& dtypes, std::size_t index);

  static History history(const void* block, std::string_view op);

  static Op missing_version() { return op({kNothing, 0}, 1); }
  static bool is_missing_version(Op op) { return !op && op.version_ != 0; }

  /// The `size` cells after the one that `before` refers to.
  template <class T>
  static List<T> list(Blob before, std::size_t size) {
    List<T> result;
    result.block_ = before.block;
    result.first_ = before.ref;
    result.size_ = static_cast<std::uint32_t>(size);
    return result;
  }

  template <class T>
  static List<T> list(Blob items) {
    return list<T>(items, items.size());
  }

  static DTypeSet dtype_set(std::uint64_t mask, Blob attr_or_arg) {
    DTypeSet set(DTypeSet::Kind::kListed);
    set.mask_ = mask;
    set.block_ = attr_or_arg.block;
    set.ref_ = attr_or_arg.ref;
    return set;
  }

  static std::uint64_t mask(const DTypeSet& set) { return set.mask_; }

  static Store store(const void* block, std::size_t size, Allocation<Cell> owned);
  static std::string_view bytes(const Store& store) {
    return {static_cast<const char*>(store.block_), store.size_};
  }
  static bool has(const Store& store, const View& view) {
    return view && view.block_ == store.block_;
  }
  static std::vector<std::string>& sources(Store& store) { return store.sources_; }
  static std::vector<std::string>& paths(Store& store) { return store.paths_; }
};

template <class T>
struct IsList : std::false_type {};
template <class T>
struct IsList<List<T>> : std::true_type {
  using Item = T;
};

/// What the cell in `value.ref`, from a slot or a list, means as a T.
template <class T>
OPHIST_INLINE T read_as(Blob value) {
  if constexpr (std::is_base_of_v<View, T>) {
    return Access::view<T>(value);
  } else if constexpr (IsList<T>::value) {
    return Access::list<typename IsList<T>::Item>(value);
  } else if constexpr (std::is_same_v<T, std::string_view>) {
    return value.text();
  } else if constexpr (std::is_same_v<T, DTypeValue>) {
    if (value.ref < kSpelt) return static_cast<DType>(value.ref);
    return DTypeValue(value.at(value.ref - kSpelt).text());
  } else if constexpr (std::is_same_v<T, bool>) {
    return value.ref != 0;
  } else if constexpr (sizeof(T) == 8) {
    return bit_cast<T>(value.wide());
  } else {
    return bit_cast<T>(value.ref);
  }
}

/// Converts to whichever type the accessor that returns it has.
struct SlotValue {
  Blob value;

  template <class T>
  OPHIST_INLINE operator T() const {
    return read_as<T>(value);
  }
};

OPHIST_INLINE SlotValue read_slot(const View& view, std::size_t slot) {
  return {Access::blob(view).child(slot)};
}

OPHIST_INLINE SlotValue read_oneof(const View& view, Cell number) {
  return {oneof_value(Access::blob(view), number)};
}

}  // namespace ophist::detail

template <class T>
T ophist::List<T>::operator[](std::size_t index) const noexcept {
  if constexpr (std::is_same_v<T, DTypeValue>) {
    if (OPHIST_UNLIKELY(this->only != 0)) return detail::Access::kept_dtype(*this, index);
  }
  const detail::Blob items{block_, first_};
  const T item = detail::read_as<T>(items.at(index < size_ ? items.item(index) : 0));
  if constexpr (std::is_same_v<T, Attr>) {
    return detail::Access::in_release(item, items.at(this->release));
  } else {
    return item;
  }
}
