// Whether a definition is valid on its own.
#pragma once

#include "base/name_index.hpp"
#include "message/schema.hpp"
#include "ophist/validate.hpp"
#include "rules/findings.hpp"
#include "rules/passed.hpp"

namespace ophist::detail {

/// Checks definitions one after another, each after its Findings::start(). They must all outlive
/// it.
class Validator {
 public:
  Validator(Findings& findings, const ValidateOptions& options)
      : findings_(findings), options_(options) {}

  void check(Op op);

 private:
  template <class Check>
  void check_once(const View& record, const Check& check);
  void report(Rule rule, const std::string& complaint);
  void enter(Place::Part part, std::size_t index, std::string_view name);
  void check_attr(Attr attr);
  void check_minimum(Attr attr);
  void check_known(const Message& message, const View& record);
  void check_own_fields(Op op);
  void check_arg(Arg arg);
  void check_attrs_of(Arg arg);
  Attr attr_of_arg(std::string_view name, std::string_view type);

  Findings& findings_;
  ValidateOptions options_;
  List<Attr> attrs_;
  NameIndex names_;  // The index of each attr, and for each arg a number past those.
  Passed passed_;
  // What is being checked.
  Place::Part part_ = Place::Part::kOp;
  std::size_t index_ = 0;
  std::string_view name_;
};

}  // namespace ophist::detail
