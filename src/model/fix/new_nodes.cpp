#include "model/fix/new_nodes.hpp"

#include <algorithm>
#include <utility>

#include "base/assert.hpp"

namespace ophist::detail::adapt {
namespace {

std::string integer_fields(DType dtype, const Numbers& shape, const Numbers& values) {
  OPHIST_ASSERT(dtype == DType::kInt32 || dtype == DType::kInt64);
  std::string fields = "tensor_shape { " + shape_fields(shape) + '}';
  for (const std::int64_t value : values) {
    fields += (dtype == DType::kInt32 ? " int_val: " : " int64_val: ") + std::to_string(value);
  }
  return fields;
}

}  // namespace

Operands first_inputs(std::size_t count) { return outputs_of(input(0), count); }

Operands outputs_of(Operand node, std::size_t count) {
  Operands outputs;
  for (std::size_t i = 0; i < count; ++i) outputs.push_back(node.output(i));
  return outputs;
}

Operand NewNodes::add(std::string_view op, Operands inputs, Attrs attrs) {
  nodes_.push_back({std::string(op), std::move(inputs), std::move(attrs)});
  return {nodes_.size() - 1, 0};
}

Operand NewNodes::add(std::string_view op, Operands inputs, DType dtype) {
  return add(op, std::move(inputs), Attrs{{"T", type_value(dtype)}});
}

Operand NewNodes::with_shape(Operand output, Numbers shape, std::size_t output_count) {
  nodes_[output.node].output_count = output_count;
  nodes_[output.node].shape = std::move(shape);
  return output;
}

Operand NewNodes::shaped_as_input(Operand output) {
  nodes_[output.node].has_shape_of_input = true;
  return output;
}

Operand NewNodes::cast(Operand value, DType from, DType to) {
  if (from == to) return value;
  return shaped_as_input(
      add("Cast", {value}, Attrs{{"SrcT", type_value(from)}, {"DstT", type_value(to)}}));
}

Operand NewNodes::transpose(Operand value, DType dtype, const Numbers& order) {
  if (std::is_sorted(order.begin(), order.end())) return value;
  return add("Transpose", {value, vector(DType::kInt32, order)}, dtype);
}

Operand NewNodes::scalar(DType dtype, std::int64_t value) {
  const Operand result = with_shape(constant(dtype, integer_fields(dtype, {}, {value})), {});
  nodes_.back().constant = value;
  return result;
}

Operand NewNodes::vector(DType dtype, const Numbers& values) {
  const Numbers shape = {static_cast<std::int64_t>(values.size())};
  return constant(dtype, integer_fields(dtype, shape, values));
}

Operand NewNodes::float_scalar(float value) {
  return constant(DType::kFloat, "tensor_shape { } float_val: " + float_literal(value));
}

Operand NewNodes::constant(DType dtype, const std::string& fields) {
  const std::optional<std::size_t> after = anchor();
  const std::string tensor =
      "tensor { dtype: " + std::string(dtype_name(dtype)) + ' ' + fields + " }";
  const Operand result = add("Const", {}, Attrs{{"dtype", type_value(dtype)}, {"value", tensor}});
  nodes_.back().after = after;
  return result;
}

// A constant could wait for the node that gives an input, but that node would then have to run even
// when a caller feeds its tensor. So it waits for a new node that takes the input.
std::optional<std::size_t> NewNodes::anchor() {
  if (subject_->inputs().empty()) return std::nullopt;
  if (nodes_.empty()) add("Identity", {input(0)}, subject_->inputs()[0].dtype);
  return 0;
}

void NewNodes::finish(const Operands& outputs) {
  OPHIST_ASSERT(outputs.size() == subject_->outputs().size());
  bool is_finished = true;
  std::vector<DType> dtypes;
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    is_finished = is_finished && !outputs[i].is_input() && outputs[i].node + 1 == nodes_.size() &&
                  outputs[i].index == i;
    dtypes.push_back(subject_->outputs()[i].dtype);
  }
  if (is_finished) return;
  if (outputs.size() == 1) {
    add("Identity", outputs, dtypes[0]);
  } else {
    add("IdentityN", outputs, Attrs{{"T", types_value(dtypes)}});
  }
}

Operand NewNodeFacts::shape_source(std::size_t input) const {
  Operand source = node_.inputs[input];
  while (!source.is_input() && nodes_[source.node].has_shape_of_input) {
    source = nodes_[source.node].inputs[0];
  }
  return source;
}

std::optional<Numbers> NewNodeFacts::shape(std::size_t input) const {
  if (input >= node_.inputs.size()) return std::nullopt;
  const Operand source = shape_source(input);
  return source.is_input() ? outer_.shape(source.index) : nodes_[source.node].shape;
}

std::optional<Numbers> NewNodeFacts::shape_in_model(std::size_t input) const {
  if (input >= node_.inputs.size()) return std::nullopt;
  const Operand source = shape_source(input);
  return source.is_input() ? outer_.shape_in_model(source.index) : nodes_[source.node].shape;
}

// Among the ops that have limits on ranks, a new node that takes the first input, converted or not,
// does the work of the node that it replaces.
std::optional<std::size_t> NewNodeFacts::output_rank() const {
  if (node_.inputs.empty()) return std::nullopt;
  const Operand source = shape_source(0);
  return source.is_input() && source.index == 0 ? outer_.output_rank() : std::nullopt;
}

std::optional<std::int64_t> NewNodeFacts::dim(std::size_t input, int axis) const {
  if (input >= node_.inputs.size()) return std::nullopt;
  const Operand source = shape_source(input);
  return source.is_input() ? outer_.dim(source.index, axis) : InputFacts::dim(input, axis);
}

std::optional<std::int64_t> NewNodeFacts::constant(std::size_t input) const {
  if (input >= node_.inputs.size()) return std::nullopt;
  const Operand source = node_.inputs[input];
  return source.is_input() ? outer_.constant(source.index) : nodes_[source.node].constant;
}

std::optional<std::int64_t> NewNodeFacts::element(std::size_t input, std::size_t index) const {
  if (input >= node_.inputs.size()) return std::nullopt;
  const Operand source = node_.inputs[input];
  return source.is_input() ? outer_.element(source.index, index)
                           : InputFacts::element(input, index);
}

// Only the last node has consumers that an adapter did not make, and no adapter makes one that
// fuses.
Truth NewNodeFacts::is_fused() const {
  return &node_ == &nodes_.back() ? outer_.is_fused() : Truth::kNo;
}

}  // namespace ophist::detail::adapt
