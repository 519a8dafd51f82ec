#pragma once

#include <string_view>

#include "base/name_index.hpp"
#include "ophist/op.hpp"

namespace ophist::detail {

/// Op::attr() in constant time.
class AttrIndex {
 public:
  explicit AttrIndex(Op op) : attrs_(op.attrs()), places_(NameIndex::of(attrs_)) {}

  Attr operator[](std::string_view name) const { return attrs_[place(name)]; }
  [[nodiscard]] std::size_t place(std::string_view name) const { return places_.find(name); }

 private:
  List<Attr> attrs_;
  NameIndex places_;
};

}  // namespace ophist::detail
