// Records are interned, so most attrs and args are shared by many definitions. A check that depends
// only on one or two records need not be repeated once they have passed it.
#pragma once

#include <array>
#include <cstddef>
#include <utility>

#include "message/blob.hpp"

namespace ophist::detail {

/// Remembers some of the records that have passed. Only speed depends on which. Their blocks must
/// outlive it, and a kind of record must always be given with the same check.
class Passed {
 public:
  /// Calls `check`, which returns whether they pass, unless they are known to.
  template <class Check>
  bool passes(Blob first, Blob second, const Check& check) {
    const Key key(first.address(first.ref), second.address(second.ref));
    Key& known = keys_[(first.ref * 0x9E3779B1U + second.ref * 0x85EBCA6BU) >> (32 - kIndexBits)];
    if (known == key) return true;
    if (!check()) return false;
    known = key;
    return true;
  }

 private:
  using Key = std::pair<const char*, const char*>;
  static constexpr unsigned kIndexBits = 11;

  std::array<Key, std::size_t{1} << kIndexBits> keys_{};
};

}  // namespace ophist::detail
