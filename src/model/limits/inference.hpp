// The shapes of tensors and the values of small ones, where the model states or implies them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "model/limits/flow.hpp"
#include "model/limits/input_facts.hpp"

namespace ophist::detail {

/// What is known of a tensor. By default that is nothing.
struct KnownTensor {
  /// No op that matters here has a larger rank, or a longer vector of integers as an input.
  static constexpr std::size_t kMostItems = 16;

  /// Its last dimensions, of which any may be kUnknownDim.
  std::vector<std::int64_t> dims;
  /// Whether those are all of its dimensions.
  bool has_rank = false;
  /// In row-major order, if it has a few integers. Otherwise it is empty.
  std::vector<std::optional<std::int64_t>> elements = {};

  /// A negative `axis` counts from the end. kUnknownDim if it is not known.
  [[nodiscard]] std::int64_t dim(std::int64_t axis) const;
  [[nodiscard]] std::optional<std::int64_t> element(std::size_t index) const {
    return index < elements.size() ? elements[index] : std::nullopt;
  }
  /// Keeps only what is also true of `other`.
  void widen_to(const KnownTensor& other);
  /// Adds what `stated` says of the same tensor.
  void refine_by(Shape stated);
};

/// What the model itself says of the shape: `_output_shapes` or `_input_shapes`. It may be absent.
Shape stated_shape(const FlowTensor& tensor);

/// It works backwards from the tensor that it is asked about, and visits each tensor once.
class Inference {
 public:
  Inference(DataFlow& flow, Callers callers) : flow_(flow), callers_(callers) {}

  /// For the handle of a variable, the shape is that of the variable.
  const KnownTensor& of(const FlowTensor& tensor);
  /// The same for a data input of the node that gives `output`.
  const KnownTensor& of_input(const FlowTensor& output, std::size_t index) {
    return of(flow_.input(*output.body, output.node, index));
  }
  [[nodiscard]] Graph graph() const { return flow_.graph(); }

 private:
  KnownTensor infer(const FlowTensor& tensor);

  DataFlow& flow_;
  Callers callers_;
  std::map<FlowKey, KnownTensor> known_;
  KnownTensor nothing_;
  int depth_ = 0;
};

}  // namespace ophist::detail
