// The few nodes that an adapter puts in the place of one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/fix/subject.hpp"

namespace ophist::detail::adapt {

/// A tensor: an input of the node that is being replaced, or an output of a new node.
struct Operand {
  static constexpr std::size_t kInput = ~std::size_t{0};
  std::size_t node = kInput;
  std::size_t index = 0;

  [[nodiscard]] bool is_input() const { return node == kInput; }
  /// Another output of the same new node.
  [[nodiscard]] Operand output(std::size_t other) const { return {node, other}; }
};

using Operands = std::vector<Operand>;

constexpr Operand input(std::size_t index) { return {Operand::kInput, index}; }
/// The first `count` inputs.
Operands first_inputs(std::size_t count);
/// The first `count` outputs of a new node.
Operands outputs_of(Operand node, std::size_t count);

struct NewNode {
  std::string op;
  Operands inputs;
  Attrs attrs;
  /// A new node that it waits for. That puts a node without inputs in the right loop and branch.
  std::optional<std::size_t> after = std::nullopt;
  /// The last node has the internal attrs of the one that it replaces, but for this one.
  std::string_view lost_attr = {};

  // What the adapter knows of its outputs, for the judging of the nodes that take them.
  bool has_shape_of_input = false;              ///< Each has the shape of its first input.
  std::optional<Numbers> shape = std::nullopt;  ///< Or each has this one,
  std::size_t output_count = 1;                 ///< and there are this many.
  std::optional<std::int64_t> constant = std::nullopt;
};

/// Each node comes after those that it takes. The last one stands for the node that is replaced: it
/// gets its name, and must have its outputs, in order.
class NewNodes {
 public:
  /// The subject must outlive the adding of nodes.
  explicit NewNodes(const Subject& subject) : subject_(&subject) {}

  /// Returns the first output of the new node.
  Operand add(std::string_view op, Operands inputs, Attrs attrs);
  /// add() for an op with one attr, `T`.
  Operand add(std::string_view op, Operands inputs, DType dtype);
  /// Keeps the last node from having this internal attr of the subject's.
  void lose_attr(std::string_view name) { nodes_.back().lost_attr = name; }
  /// Notes the shape of the outputs of a new node.
  Operand with_shape(Operand output, Numbers shape, std::size_t output_count = 1);
  /// Notes that the output of a new node has the shape of its first input.
  Operand shaped_as_input(Operand output);

  /// `value` itself if the two dtypes are the same.
  Operand cast(Operand value, DType from, DType to);
  Operand transpose(Operand value, DType dtype, const Numbers& order);
  /// An int32 or int64 constant.
  Operand scalar(DType dtype, std::int64_t value);
  Operand vector(DType dtype, const Numbers& values);
  Operand float_scalar(float value);
  /// A constant of any dtype. `fields` are those of a TensorProto after its dtype.
  Operand constant(DType dtype, const std::string& fields);

  /// Makes `outputs`, which have the subject's dtypes, the outputs of the last node.
  void finish(const Operands& outputs);

  [[nodiscard]] std::vector<NewNode> take() && { return std::move(nodes_); }

 private:
  std::optional<std::size_t> anchor();

  const Subject* subject_;
  std::vector<NewNode> nodes_;
};

/// What is known of the inputs of one of `nodes`, given `outer`, those of the node they replace.
class NewNodeFacts final : public InputFacts {
 public:
  NewNodeFacts(const std::vector<NewNode>& nodes, const NewNode& node, const InputFacts& outer)
      : nodes_(nodes), node_(node), outer_(outer) {}

  [[nodiscard]] std::optional<Numbers> shape(std::size_t input) const override;
  [[nodiscard]] std::optional<std::int64_t> constant(std::size_t input) const override;
  [[nodiscard]] std::optional<Numbers> shape_in_model(std::size_t input) const override;
  [[nodiscard]] std::optional<std::size_t> output_rank() const override;
  [[nodiscard]] std::optional<std::int64_t> dim(std::size_t input, int axis) const override;
  [[nodiscard]] std::optional<std::int64_t> element(std::size_t input,
                                                    std::size_t index) const override;
  [[nodiscard]] Truth is_fused() const override;

 private:
  // The earliest tensor that is known to have the shape of that input.
  [[nodiscard]] Operand shape_source(std::size_t input) const;

  const std::vector<NewNode>& nodes_;
  const NewNode& node_;
  const InputFacts& outer_;
};

}  // namespace ophist::detail::adapt
