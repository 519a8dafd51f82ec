#include "rules/validator.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "ophist/validate.hpp"
#include "query/not_found.hpp"
#include "rules/satisfies.hpp"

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

// TensorFlow reads only the bare lower-case spellings as dtypes.
bool is_named_like_dtype(std::string_view name) {
  return !starts_with(name, "dt_") && !starts_with(name, "tf.") &&
         std::none_of(name.begin(), name.end(), is_upper) && parse_dtype(name);
}

}  // namespace

void Validator::check(Op op) {
  if (!is_op_name(op.name())) {
    findings_.add(Rule::kOpName, in_quotes(op.name()) + " is not a valid name for an op");
  }
  attrs_ = op.attrs();
  names_.reset(attrs_.size() + op.inputs().size() + op.outputs().size());
  for (std::size_t i = 0; i < attrs_.size(); ++i) {
    enter(Place::Part::kAttr, i, attrs_[i].name());
    check_attr(attrs_[i]);
  }
  for (const Place::Part part : {Place::Part::kInput, Place::Part::kOutput}) {
    const List<Arg> args = part == Place::Part::kInput ? op.inputs() : op.outputs();
    for (std::size_t i = 0; i < args.size(); ++i) {
      enter(part, i, args[i].name());
      check_arg(args[i]);
    }
  }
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
  if (is_named_like_dtype(attr.name())) report(Rule::kAttrName, "is named like a dtype");
  if (attr.element_kind() == ValueKind::kUnset) {
    return report(Rule::kAttrType, "has the unknown type " + in_quotes(attr.type()));
  }
  check_minimum(attr);
  if (const Value allowed = attr.allowed_values()) {
    if (const Complaint complaint = check_kind(allowed, attr.element_kind(), /*is_list=*/true)) {
      report(Rule::kAllowedValues, "has bad allowed values: it " + *complaint);
    }
    each_dtype(allowed, [this](DTypeValue dtype) { check_known(dtype); });
  }
  if (const Value value = attr.default_value()) {
    if (const Complaint complaint = check_satisfies(value, attr)) {
      report(Rule::kDefaultValue, "has a bad default: it " + *complaint);
    }
    each_dtype(value, [this](DTypeValue dtype) { check_known(dtype); });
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

void Validator::check_known(DTypeValue dtype) {
  if (unknown_ == UnknownDTypes::kReport && dtype_name(dtype.code()).empty()) {
    report(Rule::kUnknownDType, "names the unknown dtype " + in_quotes(dtype.name()));
  }
}

void Validator::check_arg(Arg arg) {
  const bool is_fixed = arg.type() != DType::kInvalid;
  const int types = (is_fixed ? 1 : 0) + (arg.type_attr().empty() ? 0 : 1) +
                    (arg.type_list_attr().empty() ? 0 : 1);
  if (types != 1) report(Rule::kArgType, types == 0 ? "has no type" : "has more than one type");
  if (is_ref_dtype(arg.type().code())) {
    report(Rule::kArgType, "has the reference dtype " + arg.type().name());
  } else if (arg.type().code() == DType::kUnknown) {
    check_known(arg.type());
  }
  attr_of_arg(arg.type_attr(), "type");
  attr_of_arg(arg.type_list_attr(), "list(type)");
  if (!arg.number_attr().empty() && !arg.type_list_attr().empty()) {
    report(Rule::kArgType, "has both a number_attr and a type_list_attr");
  }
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
  if (attr.type() == type) return attr;
  report(Rule::kArgAttr, "needs an attr " + in_quotes(name) + " of type " + std::string(type) +
                             (attr ? ", not " + in_quotes(attr.type()) : ", and there is none"));
  return {};
}

}  // namespace detail

using detail::Validator;

Result<std::vector<Problem>> validate(const OpList& ops) {
  return detail::guarded([&]() -> Result<std::vector<Problem>> {
    detail::Findings findings;
    Validator validator(findings, Validator::UnknownDTypes::kReport);
    for (std::size_t i = 0; i < ops.ops().size(); ++i) {
      findings.start(ops.ops()[i], i);
      validator.check(ops.ops()[i]);
    }
    return findings.take_located(ops);
  });
}

Result<std::vector<Problem>> validate(Op op) {
  return detail::guarded([&]() -> Result<std::vector<Problem>> {
    if (!op) return detail::no_such_op();
    detail::Findings findings;
    findings.start(op, 0);
    Validator(findings, Validator::UnknownDTypes::kReport).check(op);
    return findings.take();
  });
}

}  // namespace ophist
