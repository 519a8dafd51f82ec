#include "rules/validator.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "ops/access.hpp"
#include "ops/schema.hpp"
#include "query/not_found.hpp"
#include "rules/dtype_names.hpp"
#include "rules/satisfies.hpp"
#include "rules/unknown.hpp"

namespace ophist {
namespace detail {
namespace {

bool is_op_name(std::string_view name) {
  if (starts_with(name, "_")) return true;
  // Each '>' starts another part, which is spelt as the first is.
  for (const char *p = name.data(), *const end = p + name.size();; ++p) {
    if (p == end || !is_upper(*p)) return false;
    p = std::find_if_not(p, end, [](char c) { return is_name_part(c); });
    if (p == end || *p != '>') return p == end;
  }
}

}  // namespace

void Validator::check(Op op) {
  if (!is_op_name(op.name())) {
    findings_.add(Rule::kOpName, in_quotes(op.name()) + " is not a valid name for an op");
  }
  // Most parts have passed in some other op, so this loop is on blobs, which cost less than views.
  const Blob record = Access::blob(op);
  const Blob inputs = record.child(OPHIST_SLOT(kOp, input_arg));
  const Blob outputs = record.child(OPHIST_SLOT(kOp, output_arg));
  attrs_ = record.child(OPHIST_SLOT(kOp, attr));
  names_.reset(attrs_.size() + inputs.size() + outputs.size());
  for (std::size_t i = 0; i < attrs_.size(); ++i) {
    const Blob attr = attrs_.child(i);
    enter(Place::Part::kAttr, i, attr.child(OPHIST_SLOT(kAttr, name)));
    check_once(attr, [&] {
      check_attr(Access::view<Attr>(attr));
      check_known(schema::kAttr, attr);
    });
  }
  for (const Place::Part part : {Place::Part::kInput, Place::Part::kOutput}) {
    const Blob args = part == Place::Part::kInput ? inputs : outputs;
    for (std::size_t i = 0; i < args.size(); ++i) {
      const Blob arg = args.child(i);
      enter(part, i, arg.child(OPHIST_SLOT(kArg, name)));
      check_once(arg, [&] {
        check_arg(Access::view<Arg>(arg));
        check_known(schema::kArg, arg);
      });
      check_attrs_of(arg);
    }
  }
  if (!options_.allow_unknown) check_own_fields(op);
}

// `check` must depend on `record` alone.
template <class Check>
void Validator::check_once(Blob record, const Check& check) {
  passed_.passes(record, record, [&] { return findings_.finds_nothing(check); });
}

void Validator::report(Rule rule, const std::string& complaint) {
  const char* const part = part_ == Place::Part::kAttr    ? "attr "
                           : part_ == Place::Part::kInput ? "input "
                                                          : "output ";
  findings_.add(rule, part + in_quotes(name_.text()) + ' ' + complaint, part_, index_);
}

OPHIST_INLINE void Validator::enter(Place::Part part, std::size_t index, Blob name) {
  part_ = part;
  index_ = index;
  name_ = name;
  if (!names_.insert(name, part == Place::Part::kAttr ? index : attrs_.size())) {
    report(Rule::kDuplicateName, "has a name that is already taken");
  }
}

void Validator::check_attr(Attr attr) {
  if (bare_dtype(attr.name())) report(Rule::kAttrName, "is named like a dtype");
  if (attr.element_kind() == ValueKind::kUnset) {
    return report(Rule::kAttrType, "has the unknown type " + in_quotes(attr.type()));
  }
  check_minimum(attr);
  if (const Value allowed = attr.allowed_values()) {
    if (const Complaint complaint = check_kind(allowed, attr.element_kind(), /*is_list=*/true)) {
      report(Rule::kAllowedValues, "has bad allowed values: it " + *complaint);
    }
  }
  if (const Value value = attr.default_value()) {
    if (const Complaint complaint = check_satisfies(value, attr)) {
      report(Rule::kDefaultValue, "has a bad default: it " + *complaint);
    }
  }
}

void Validator::check_minimum(Attr attr) {
  if (!attr.has_minimum()) {
    if (attr.minimum() != 0) {
      report(Rule::kAttrMinimum, "has a minimum, but has_minimum is not set");
    }
  } else if (attr.is_list()) {
    if (attr.minimum() < 0) report(Rule::kAttrMinimum, "is a list with a minimum below 0");
  } else if (attr.element_kind() != ValueKind::kInt) {
    report(Rule::kAttrMinimum, "has a minimum, but is neither an int nor a list");
  }
}

void Validator::check_known(const Message& message, Blob record) {
  if (options_.allow_unknown) return;
  for (const Unknown& unknown : unknowns_within(message, record)) {
    report(unknown.rule, unknown.complaint);
  }
}

void Validator::check_own_fields(Op op) {
  std::size_t index = 0;
  for (const Unknown& unknown : own_unknown_fields(schema::kOp, Access::blob(op))) {
    findings_.add(unknown.rule, "it " + unknown.complaint, Place::Part::kUnknownField, index++);
  }
  if (!op.deprecation()) return;
  for (const Unknown& unknown :
       unknowns_within(schema::kDeprecation, Access::blob(op.deprecation()))) {
    findings_.add(unknown.rule, "its deprecation " + unknown.complaint);
  }
}

void Validator::check_arg(Arg arg) {
  const bool is_fixed = arg.type() != DType::kInvalid;
  const int types = (is_fixed ? 1 : 0) + (arg.type_attr().empty() ? 0 : 1) +
                    (arg.type_list_attr().empty() ? 0 : 1);
  if (types != 1) report(Rule::kArgType, types == 0 ? "has no type" : "has more than one type");
  if (is_ref_dtype(arg.type().code())) {
    report(Rule::kArgType, "has the reference dtype " + arg.type().name());
  }
  if (!arg.number_attr().empty() && !arg.type_list_attr().empty()) {
    report(Rule::kArgType, "has both a number_attr and a type_list_attr");
  }
}

// Absent if the arg names no attr, or a wrong one.
OPHIST_INLINE Attr Validator::attr_of_arg(Blob name, std::string_view type) {
  if (name.text().empty()) return {};
  const Blob attr = attrs_.child(names_.find(name));
  if (same_bytes(attr.child(OPHIST_SLOT(kAttr, type)).text(), type))
    return Access::view<Attr>(attr);
  report_attr_of_arg(name, type, Access::view<Attr>(attr));
  return {};
}

void Validator::report_attr_of_arg(Blob name, std::string_view type, Attr found) {
  report(Rule::kArgAttr, "needs an attr " + in_quotes(name.text()) + " of type " +
                             std::string(type) +
                             (found ? ", not " + in_quotes(found.type()) : ", and there is none"));
}

OPHIST_INLINE void Validator::check_attrs_of(Blob arg) {
  attr_of_arg(arg.child(OPHIST_SLOT(kArg, type_attr)), "type");
  attr_of_arg(arg.child(OPHIST_SLOT(kArg, type_list_attr)), "list(type)");
  const Attr count = attr_of_arg(arg.child(OPHIST_SLOT(kArg, number_attr)), "int");
  if (count && (!count.has_minimum() || count.minimum() < 0)) {
    report(Rule::kArgAttr,
           "is counted by " + in_quotes(count.name()) + ", which needs a minimum of 0 or more");
  }
}

}  // namespace detail

Result<std::vector<Problem>> validate(Op op, const ValidateOptions& options) {
  return detail::guarded([&]() -> Result<std::vector<Problem>> {
    if (!op) return detail::no_such_op();
    detail::Findings findings;
    findings.start(op, 0, 0);
    detail::Validator(findings, options).check(op);
    return findings.take_problems();
  });
}

}  // namespace ophist
