#include "model/fix/subject.hpp"

#include "model/find_entry.hpp"
#include "model/name_list.hpp"

namespace ophist::detail::adapt {
namespace {

// A count comes from one small attr, so without a bound it could ask for any amount of memory.
constexpr std::int64_t kMostCountedPorts = 1024;

}  // namespace

std::optional<Subject> Subject::of(Op definition, List<NamedValue> attrs, const InputFacts& facts) {
  if (!definition) return std::nullopt;
  for (const NamedValue attr : attrs) {
    // A label picks a special kernel, which may compute anything.
    if (attr.name() == "_kernel" || attr.value().kind() == ValueKind::kPlaceholder) {
      return std::nullopt;
    }
  }
  Subject subject(definition, attrs, facts);
  for (const Arg arg : definition.inputs()) {
    if (!subject.add_ports(arg, subject.inputs_)) return std::nullopt;
  }
  for (const Arg arg : definition.outputs()) {
    if (!subject.add_ports(arg, subject.outputs_)) return std::nullopt;
  }
  return subject;
}

bool Subject::add_ports(Arg arg, std::vector<Port>& ports) const {
  if (!arg.type_list_attr().empty()) {
    for (const DTypeValue dtype : attr(arg.type_list_attr()).list().types()) {
      ports.push_back({dtype.code(), arg.name(), {}});
    }
    return true;
  }
  const std::string_view type_attr = arg.type_attr();
  const DType dtype = type_attr.empty() ? arg.type().code() : this->dtype(type_attr);
  if (dtype_name(dtype).empty() || dtype == DType::kInvalid) return false;
  const std::int64_t count = arg.number_attr().empty() ? 1 : attr(arg.number_attr()).i();
  if (count < 0 || count > kMostCountedPorts) return false;
  ports.insert(ports.end(), static_cast<std::size_t>(count), {dtype, arg.name(), type_attr});
  return true;
}

Value Subject::attr(std::string_view name) const {
  const Value own = find_value(attrs_, name);
  return own ? own : definition_.attr(name).default_value();
}

Numbers Subject::ints(std::string_view name) const {
  const List<std::int64_t> list = attr(name).list().ints();
  return {list.begin(), list.end()};
}

Attrs Subject::attrs(std::string_view left_out) const {
  Attrs texts = declared_attrs(attrs_);
  for (auto attr = texts.begin(); attr != texts.end();) {
    attr = is_listed(attr->first, left_out) ? texts.erase(attr) : std::next(attr);
  }
  return texts;
}

}  // namespace ophist::detail::adapt
