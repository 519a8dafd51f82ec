#include "rules/validator.hpp"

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
  bool at_start = true;
  for (const char c : name) {
    if (at_start ? !is_upper(c) : !is_name_part(c) && c != '>') return false;
    at_start = c == '>';
  }
  return !at_start;
}

}  // namespace

void Validator::check(Op op) {
  if (!is_op_name(op.name())) {
    findings_.add(Rule::kOpName, in_quotes(op.name()) + " is not a valid name for an op");
  }
  attrs_ = op.attrs();
  names_.reset(attrs_.size() + op.inputs().size() + op.outputs().size());
  for (std::size_t i = 0; i < attrs_.size(); ++i) {
    const Attr attr = attrs_[i];
    enter(Place::Part::kAttr, i, attr.name());
    check_once(attr, [&] {
      check_attr(attr);
      check_known(schema::kAttr, attr);
    });
  }
  for (const Place::Part part : {Place::Part::kInput, Place::Part::kOutput}) {
    const List<Arg> args = part == Place::Part::kInput ? op.inputs() : op.outputs();
    for (std::size_t i = 0; i < args.size(); ++i) {
      const Arg arg = args[i];
      enter(part, i, arg.name());
      check_once(arg, [&] {
        check_arg(arg);
        check_known(schema::kArg, arg);
      });
      check_attrs_of(arg);
    }
  }
  if (!options_.allow_unknown) check_own_fields(op);
}

// `check` must depend on `record` alone.
template <class Check>
void Validator::check_once(const View& record, const Check& check) {
  const Blob blob = Access::blob(record);
  passed_.passes(blob, blob, [&] { return findings_.finds_nothing(check); });
}

void Validator::report(Rule rule, const std::string& complaint) {
  const char* const part = part_ == Place::Part::kAttr    ? "attr "
                           : part_ == Place::Part::kInput ? "input "
                                                          : "output ";
  findings_.add(rule, part + in_quotes(name_) + ' ' + complaint, part_, index_);
}

void Validator::enter(Place::Part part, std::size_t index, std::string_view name) {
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

void Validator::check_known(const Message& message, const View& record) {
  if (options_.allow_unknown) return;
  for (const Unknown& unknown : unknowns_within(message, Access::blob(record))) {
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

void Validator::check_attrs_of(Arg arg) {
  attr_of_arg(arg.type_attr(), "type");
  attr_of_arg(arg.type_list_attr(), "list(type)");
  const Attr count = attr_of_arg(arg.number_attr(), "int");
  if (count && (!count.has_minimum() || count.minimum() < 0)) {
    report(Rule::kArgAttr,
           "is counted by " + in_quotes(count.name()) + ", which needs a minimum of 0 or more");
  }
}

// Absent if the arg names no attr, or a wrong one.
Attr Validator::attr_of_arg(std::string_view name, std::string_view type) {
  if (name.empty()) return {};
  const Attr attr = attrs_[names_.find(name)];
  if (same_bytes(attr.type(), type)) return attr;
  report(Rule::kArgAttr, "needs an attr " + in_quotes(name) + " of type " + std::string(type) +
                             (attr ? ", not " + in_quotes(attr.type()) : ", and there is none"));
  return {};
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
