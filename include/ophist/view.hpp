// What all views of a store have in common.
//
// A view is a small, trivially copyable value. It is valid while the Store or OpList that it came
// from lives, even if that is moved. A view of something absent is false, and safe to read: its
// strings and lists are empty, its numbers 0 and its views absent. Reading never allocates.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <type_traits>
#include <utility>

namespace ophist {

class Attr;
class DTypeValue;

namespace detail {

struct Access;

/// What absent views point at.
inline constexpr std::uint32_t kNothing[2] = {};

/// For the overload that is deleted because it would keep a view of a temporary string.
template <class T>
using IfTemporaryString = std::enable_if_t<std::is_same_v<std::remove_const_t<T>, std::string>>;

class View {
 public:
  explicit operator bool() const noexcept { return ref_ != 0; }

 private:
  friend Access;
  const void* block_ = kNothing;
  std::uint32_t ref_ = 0;
};

/// What a list keeps of the release in which its op was looked up. Most lists need nothing.
template <class T>
struct InRelease {};
template <>
struct InRelease<Attr> {
  std::uint32_t release = 0;
};
template <>
struct InRelease<DTypeValue> {
  std::uint64_t only = 0;  ///< If not 0, the list has just the first of each dtype in this mask.
};

/// Walks any copyable `Range` that has an `operator[]`.
template <class Range>
class Iterator {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = decltype(std::declval<const Range&>()[std::size_t{0}]);
  using difference_type = std::ptrdiff_t;
  using pointer = void;
  using reference = value_type;

  Iterator(const Range& range, std::size_t index) noexcept : range_(range), index_(index) {}
  value_type operator*() const noexcept { return range_[index_]; }
  Iterator& operator++() noexcept {
    ++index_;
    return *this;
  }
  Iterator operator++(int) noexcept { return {range_, index_++}; }  // NOLINT(cert-dcl21-cpp)
  bool operator==(const Iterator& other) const noexcept { return index_ == other.index_; }
  bool operator!=(const Iterator& other) const noexcept { return index_ != other.index_; }

 private:
  Range range_;
  std::size_t index_;
};

}  // namespace detail

/// The values of a repeated field, in their declared order.
template <class T>
class List : private detail::InRelease<T> {
 public:
  [[nodiscard]] std::size_t size() const noexcept { return size_; }
  [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
  /// An absent or zero `T` if `index` is past the end.
  T operator[](std::size_t index) const noexcept;
  [[nodiscard]] detail::Iterator<List> begin() const noexcept { return {*this, 0}; }
  [[nodiscard]] detail::Iterator<List> end() const noexcept { return {*this, size_}; }

 private:
  friend detail::Access;
  const void* block_ = detail::kNothing;
  std::uint32_t first_ = 0;
  std::uint32_t size_ = 0;
};

}  // namespace ophist
