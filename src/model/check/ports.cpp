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
  std::optional<std::string_view> add(Arg arg, Ports& ports) {
    const bool is_ref = arg.is_ref();
    if (const std::string_view name = arg.type_list_attr(); !name.empty()) {
      const Value list = value_of(name);
      const List<DTypeValue> dtypes = list.list().types();
      if (!list || list.kind() > ValueKind::kList || !budget_.spend(dtypes.size())) return name;
      for (const DTypeValue dtype : dtypes) ports.add({dtype.code(), is_ref}, 1);
      return std::nullopt;
    }
    std::int64_t count = 1;
    if (const std::string_view name = arg.number_attr(); !name.empty()) {
      const Value number = value_of(name);
      count = number.kind() == ValueKind::kInt ? number.i() : -1;
      if (count < 0 || count > std::numeric_limits<std::int32_t>::max()) return name;
    }
    const std::string_view name = arg.type_attr();
    const Value value = name.empty() ? Value() : value_of(name);
    const DType dtype = (name.empty() ? arg.type() : value.type()).code();
    if (dtype == DType::kInvalid && !(in_function_ && !value.placeholder().empty())) return name;
    ports.add({dtype, is_ref}, static_cast<std::uint64_t>(count));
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

void Ports::add(Port port, std::uint64_t count) {
  if (count == 0) return;
  if (runs_.empty() || !(runs_.back().port == port)) runs_.push_back({port, size()});
  runs_.back().end += count;
}

const Ports::Run& Ports::later_run_at(std::uint64_t index) const {
  return *std::partition_point(runs_.begin(), runs_.end(),
                               [index](const Run& run) { return run.end <= index; });
}

std::optional<std::string_view> NodePorts::expand(const Definition& its_definition,
                                                  List<NamedValue> attrs, bool in_function,
                                                  Budget& budget) {
  definition = &its_definition;
  releases = definition->releases;
  is_from_node_alone = false;
  inputs.clear();
  outputs.clear();
  output_ends.clear();
  const List<Arg> input_args = definition->op.inputs();
  const List<Arg> output_args = definition->op.outputs();
  if (!budget.spend(input_args.size() + output_args.size())) return std::string_view();

  ArgExpander expander(*definition, attrs, in_function, budget);
  for (const Arg arg : input_args) {
    if (const auto culprit = expander.add(arg, inputs)) return culprit;
  }
  for (const Arg arg : output_args) {
    if (const auto culprit = expander.add(arg, outputs)) return culprit;
    output_ends.push_back(outputs.size());
  }
  is_from_node_alone = !expander.has_used_default();
  return std::nullopt;
}

std::optional<PortRange> NodePorts::output(std::string_view name) const {
  const std::size_t place = definition->output_place(name);
  if (place == NameIndex::kAbsent) return std::nullopt;
  const std::uint64_t first = place == 0 ? 0 : output_ends[place - 1];
  return PortRange{first, output_ends[place] - first};
}

PortSummary NodePorts::summary() const {
  PortSummary result;
  result.input_count = inputs.size();
  for (std::size_t i = 0; i < result.first_inputs.size() && i < inputs.size(); ++i) {
    result.first_inputs[i] = PortSummary::code_of(inputs.run_at(i).port);
  }
  if (!output_ends.empty() && output_ends[0] != 0) {
    result.first_output = PortSummary::code_of(outputs.run_at(0).port);
    result.first_output_name = definition->op.outputs()[0].name();
  }
  return result;
}

bool NodePorts::also_holds_for(const Definition& other) const {
  // A store interns its lists of args.
  const auto is_shared = [](List<Arg> a, List<Arg> b) {
    return Access::blob(a).block == Access::blob(b).block &&
           Access::blob(a).ref == Access::blob(b).ref;
  };
  return is_from_node_alone && is_shared(definition->op.inputs(), other.op.inputs()) &&
         is_shared(definition->op.outputs(), other.op.outputs());
}

bool NodePorts::is_same_as(const NodePorts& other) const {
  if (!(inputs == other.inputs && outputs == other.outputs && output_ends == other.output_ends)) {
    return false;
  }
  const List<Arg> mine = definition->op.outputs();
  const List<Arg> theirs = other.definition->op.outputs();
  return std::equal(mine.begin(), mine.end(), theirs.begin(),
                    [](Arg a, Arg b) { return a.name() == b.name(); });
}

}  // namespace ophist::detail
