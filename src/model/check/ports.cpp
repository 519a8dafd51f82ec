#include "model/check/ports.hpp"

#include <algorithm>
#include <limits>

#include "model/find_entry.hpp"
#include "ophist/print.hpp"

namespace ophist::detail {
namespace {

class ArgExpander {
 public:
  ArgExpander(const Definition& definition, List<NamedValue> attrs, bool in_function,
              Budget& budget)
      : definition_(definition), attrs_(attrs), in_function_(in_function), budget_(budget) {}

  // Returns the attr that is at fault, if one is.
  std::optional<std::string_view> add(Blob arg, Ports& ports) {
    const bool is_ref = arg[OPHIST_SLOT(kArg, is_ref)] != 0;
    if (const Blob attr = arg.child(OPHIST_SLOT(kArg, type_list_attr)); attr.ref != 0) {
      const std::string_view name = attr.text();
      const Value list = value_of(name);
      const List<DTypeValue> dtypes = list.list().types();
      if (!list || list.kind() > ValueKind::kList || !budget_.spend(dtypes.size())) return name;
      for (const DTypeValue dtype : dtypes) ports.add({dtype.code(), is_ref}, 1);
      return std::nullopt;
    }
    std::int64_t count = 1;
    if (const Blob attr = arg.child(OPHIST_SLOT(kArg, number_attr)); attr.ref != 0) {
      const Value number = value_of(attr.text());
      count = number.kind() == ValueKind::kInt ? number.i() : -1;
      if (count < 0 || count > std::numeric_limits<std::int32_t>::max()) return attr.text();
    }
    const Blob attr = arg.child(OPHIST_SLOT(kArg, type_attr));
    if (attr.ref != type_attr_) {
      type_attr_ = attr.ref;
      type_value_ = attr.ref == 0 ? Value() : value_of(attr.text());
    }
    const DTypeValue type = attr.ref == 0 ? Access::view<Arg>(arg).type() : type_value_.type();
    if (type.code() == DType::kInvalid && !(in_function_ && !type_value_.placeholder().empty())) {
      return attr.text();
    }
    ports.add({type.code(), is_ref}, static_cast<std::uint64_t>(count));
    return std::nullopt;
  }

  [[nodiscard]] bool has_used_default() const { return has_used_default_; }

 private:
  Value value_of(std::string_view name) {
    if (const Value given = find_value(attrs_, name)) return given;
    has_used_default_ = true;
    return definition_.attr(name).default_value();
  }

  bool has_used_default_ = false;
  Ref type_attr_ = 0;  // That of the last arg, which the next often shares,
  Value type_value_;   // and its value.
  const Definition& definition_;
  List<NamedValue> attrs_;
  bool in_function_;
  Budget& budget_;
};

}  // namespace

std::string Port::text() const {
  const std::string name = dtype == DType::kUnknown   ? "an unknown dtype"
                           : dtype == kChosenByCaller ? "a tensor"
                                                      : summarize(DTypeValue(dtype));
  return is_ref ? "Ref(" + name + ')' : name;
}

void Ports::add_later(Port port, std::uint64_t count) {
  size_ += count;
  Run& last = later_.empty() ? first_ : later_.back();
  if (last.port == port) {
    last.end = size_;
  } else {
    later_.push_back({port, size_});
  }
}

std::optional<std::string_view> NodePorts::expand(const Definition& its_definition,
                                                  List<NamedValue> attrs, bool in_function,
                                                  Budget& budget) {
  definition = &its_definition;
  releases = definition->releases;
  is_from_node_alone = false;
  inputs.clear();
  outputs.clear();
  first_output_end = 0;
  later_output_ends.clear();
  const Blob input_args = definition->input_args();
  const Blob output_args = definition->output_args();
  if (!budget.spend(input_args.size() + output_args.size())) return std::string_view();

  ArgExpander expander(*definition, attrs, in_function, budget);
  for (std::size_t i = 0; i < input_args.size(); ++i) {
    if (const auto culprit = expander.add(input_args.child(i), inputs)) return culprit;
  }
  for (std::size_t i = 0; i < output_args.size(); ++i) {
    if (const auto culprit = expander.add(output_args.child(i), outputs)) return culprit;
    (i == 0 ? first_output_end : later_output_ends.emplace_back()) = outputs.size();
  }
  is_from_node_alone = !expander.has_used_default();
  return std::nullopt;
}

std::optional<PortRange> NodePorts::output(std::string_view name) const {
  const std::size_t place = definition->output_place(name);
  if (place == NameIndex::kAbsent) return std::nullopt;
  if (place == 0) return PortRange{0, first_output_end};
  const std::uint64_t first = place == 1 ? first_output_end : later_output_ends[place - 2];
  return PortRange{first, later_output_ends[place - 1] - first};
}

bool NodePorts::also_holds_for(const Definition& other) const {
  // A store interns its lists of args.
  return is_from_node_alone && is_same_blob(definition->input_args(), other.input_args()) &&
         is_same_blob(definition->output_args(), other.output_args());
}

bool NodePorts::is_same_as(const NodePorts& other) const {
  if (!(inputs == other.inputs && outputs == other.outputs &&
        first_output_end == other.first_output_end &&
        later_output_ends == other.later_output_ends)) {
    return false;
  }
  const List<Arg> mine = definition->op.outputs();
  const List<Arg> theirs = other.definition->op.outputs();
  return std::equal(mine.begin(), mine.end(), theirs.begin(), theirs.end(),
                    [](Arg a, Arg b) { return a.name() == b.name(); });
}

}  // namespace ophist::detail
