// Whether a definition is valid on its own.
#pragma once

#include "message/schema.hpp"
#include "ophist/validate.hpp"
#include "rules/findings.hpp"
#include "rules/part_names.hpp"
#include "rules/passed.hpp"

namespace ophist::detail {

/// Checks definitions one after another, each after its Findings::start(). They must all outlive
/// it.
class Validator {
 public:
  Validator(Findings& findings, const ValidateOptions& options)
      : findings_(findings), options_(options) {}

  void check(Op op);

  /// Of the op that was last checked: the index of each attr, and for each arg a number past those.
  [[nodiscard]] const PartNames& names() const { return names_; }

 private:
  template <class Check>
  void check_once(Blob record, const Check& check);
  void report(Rule rule, const std::string& complaint);
  void enter(Place::Part part, std::size_t index, Blob name);
  void check_attr(Attr attr);
  void check_minimum(Attr attr);
  void check_known(const Message& message, Blob record);
  void check_own_fields(Op op);
  void check_arg(Arg arg);
  void check_attrs_of(Blob arg);
  Attr attr_of_arg(Blob name, std::string_view type);
  OPHIST_COLD void report_attr_of_arg(Blob name, std::string_view type, Attr found);

  Findings& findings_;
  ValidateOptions options_;
  Blob attrs_{};
  PartNames names_;
  Passed passed_;
  // What is being checked.
  Place::Part part_ = Place::Part::kOp;
  std::size_t index_ = 0;
  Blob name_{};
};

}  // namespace ophist::detail
