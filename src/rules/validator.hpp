#pragma once

#include "base/name_index.hpp"
#include "rules/findings.hpp"

namespace ophist::detail {

/// Checks definitions one after another, each after its Findings::start().
class Validator {
 public:
  /// A history may come from a newer TensorFlow, so recording one must not stop at a new dtype.
  enum class UnknownDTypes { kReport, kAccept };

  Validator(Findings& findings, UnknownDTypes unknown) : findings_(findings), unknown_(unknown) {}

  void check(Op op);

 private:
  void report(Rule rule, const std::string& complaint);
  void enter(Place::Part part, std::size_t index, std::string_view name);
  void check_attr(Attr attr);
  void check_minimum(Attr attr);
  void check_known(DTypeValue dtype);
  void check_arg(Arg arg);
  Attr attr_of_arg(std::string_view name, std::string_view type);

  Findings& findings_;
  UnknownDTypes unknown_;
  List<Attr> attrs_;
  NameIndex names_;  // Attrs by their place; args past them.
  // What is being checked.
  Place::Part part_ = Place::Part::kOp;
  std::size_t index_ = 0;
  std::string_view name_;
};

}  // namespace ophist::detail
