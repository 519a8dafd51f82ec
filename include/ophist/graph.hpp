// Views of a model's graphs, functions, nodes and signatures. Get them from a Model (model.hpp).
//
// They are valid while that Model lives, even if it is moved. Accessors are named after
// TensorFlow's fields; view.hpp says what an absent one returns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "ophist/dtype.hpp"
#include "ophist/op.hpp"
#include "ophist/value.hpp"
#include "ophist/view.hpp"

namespace ophist {

/// One of Node::inputs(), or a tensor's name, taken apart.
struct InputName {
  std::string_view node;    ///< In a function, it may be an argument instead.
  std::string_view output;  ///< Only in a function: the name of one of that node's output args.
  std::uint32_t index = 0;  ///< Among the node's outputs, or in a function within `output`.
  bool has_index = false;   ///< Without one, an input in a function stands for a whole list.
  bool is_control = false;

  /// Reads `node`, `node:1` or `^node`.
  [[nodiscard]] static InputName in_graph(std::string_view text) noexcept;
  /// Reads `arg`, `arg:1`, `node:output`, `node:output:1` or `^node`.
  [[nodiscard]] static InputName in_function(std::string_view text) noexcept;
};

class Node : public detail::View {
 public:
  [[nodiscard]] std::string_view name() const noexcept;
  /// A registered op, or a function of the graph.
  [[nodiscard]] std::string_view op() const noexcept;
  [[nodiscard]] List<std::string_view> inputs() const noexcept;
  [[nodiscard]] std::string_view device() const noexcept;
  /// Sorted by name, each name once. Defaults are not filled in.
  [[nodiscard]] List<NamedValue> attrs() const noexcept;
  /// Absent if the node does not set it.
  [[nodiscard]] Value attr(std::string_view name) const noexcept;
};

/// One entry of a map from names to strings.
class NamedString : public detail::View {
 public:
  [[nodiscard]] std::string_view name() const noexcept;
  [[nodiscard]] std::string_view value() const noexcept;
};

class Function : public detail::View {
 public:
  [[nodiscard]] std::string_view name() const noexcept;
  [[nodiscard]] Op signature() const noexcept;
  [[nodiscard]] List<Node> nodes() const noexcept;
  /// Sorted by name, as are the next two.
  [[nodiscard]] List<NamedValue> attrs() const noexcept;
  /// For each output of the signature, the tensor that it returns.
  [[nodiscard]] List<NamedString> rets() const noexcept;
  /// For each control output, the node that must run.
  [[nodiscard]] List<NamedString> control_rets() const noexcept;

  [[nodiscard]] Value attr(std::string_view name) const noexcept;
  /// Empty if there is none for that output.
  [[nodiscard]] std::string_view ret(std::string_view output) const noexcept;
  /// An attr of the input with that index, such as `_output_shapes`. A linear search.
  [[nodiscard]] Value arg_attr(std::size_t index, std::string_view name) const noexcept;
};

/// A GraphDef.
class Graph : public detail::View {
 public:
  /// Those at the top level.
  [[nodiscard]] List<Node> nodes() const noexcept;
  [[nodiscard]] List<Function> functions() const noexcept;
  /// The first with that name, or an absent view. A linear search.
  [[nodiscard]] Function function(std::string_view name) const noexcept;

  /// The GraphDef version of the TensorFlow that wrote it.
  [[nodiscard]] std::int32_t producer() const noexcept;
  [[nodiscard]] std::int32_t min_consumer() const noexcept;
  [[nodiscard]] List<std::int32_t> bad_consumers() const noexcept;
};

/// A tensor that a signature takes or gives: a dense one, a sparse one or a composite one.
class TensorInfo : public detail::View {
 public:
  /// Of a dense tensor, such as "x:0".
  [[nodiscard]] std::string_view name() const noexcept;
  [[nodiscard]] DTypeValue dtype() const noexcept;
  [[nodiscard]] Shape shape() const noexcept;
  /// The names of the three tensors of a sparse one.
  [[nodiscard]] std::string_view sparse_values() const noexcept;
  [[nodiscard]] std::string_view sparse_indices() const noexcept;
  [[nodiscard]] std::string_view sparse_dense_shape() const noexcept;
  /// The parts of a composite one, such as a ragged tensor.
  [[nodiscard]] List<TensorInfo> components() const noexcept;
};

/// An input or an output of a signature.
class NamedTensor : public detail::View {
 public:
  [[nodiscard]] std::string_view name() const noexcept;
  [[nodiscard]] TensorInfo tensor() const noexcept;
};

class Signature : public detail::View {
 public:
  /// Such as "serving_default".
  [[nodiscard]] std::string_view name() const noexcept;
  [[nodiscard]] std::string_view method_name() const noexcept;
  /// Sorted by name, as are the outputs.
  [[nodiscard]] List<NamedTensor> inputs() const noexcept;
  [[nodiscard]] List<NamedTensor> outputs() const noexcept;
  /// False for the entries in which a SavedModel notes its init op and its train op.
  [[nodiscard]] bool is_callable() const noexcept;
};

/// A graph and what is said about it. A bare GraphDef is given one that has only the graph.
class MetaGraph : public detail::View {
 public:
  [[nodiscard]] Graph graph() const noexcept;
  [[nodiscard]] List<std::string_view> tags() const noexcept;
  /// The release that wrote it, such as "2.18.0".
  [[nodiscard]] std::string_view tensorflow_version() const noexcept;
  /// The definitions that its producer had. Ops that only a branch or a loop uses may be missing.
  [[nodiscard]] List<Op> ops() const noexcept;
  /// Sorted by name.
  [[nodiscard]] List<Signature> signatures() const noexcept;
  [[nodiscard]] Signature signature(std::string_view name) const noexcept;

  /// The node that a loader runs to restore the variables, or empty.
  [[nodiscard]] std::string_view restore_op() const noexcept;
  /// The tensor that it feeds with the checkpoint's name.
  [[nodiscard]] std::string_view filename_tensor() const noexcept;
  /// The node that it runs next, to fill tables, or empty.
  [[nodiscard]] std::string_view init_op() const noexcept;
  /// The node names in a collection, such as "table_initializer".
  [[nodiscard]] List<std::string_view> collection(std::string_view name) const noexcept;
};

}  // namespace ophist
