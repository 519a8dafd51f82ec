// An adapter turns one node into a few others that compute the same.
//
// It knows nothing of releases. What it proposes is judged as any node is, and is adapted in turn
// if it has to be. To add one, add a row to the table of a file in adapters/.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include "model/fix/new_nodes.hpp"
#include "model/fix/subject.hpp"

namespace ophist::detail::adapt {

/// The ways to rewrite a node, best first. None if the adapter would not keep its result.
using Proposals = std::vector<NewNodes>;

struct Adapter {
  std::string_view name;
  std::string_view ops;     ///< With a space between each two.
  std::string_view reason;  ///< Why the result is kept.
  Proposals (*propose)(const Subject& subject);
};

class AdapterTable {
 public:
  template <std::size_t Size>
  constexpr explicit AdapterTable(const Adapter (&rows)[Size]) : first_(rows), size_(Size) {}
  [[nodiscard]] const Adapter* begin() const { return first_; }
  [[nodiscard]] const Adapter* end() const { return first_ + size_; }

 private:
  const Adapter* first_;
  std::size_t size_;
};

AdapterTable spelling_adapters();
AdapterTable random_adapters();
AdapterTable batch_norm_adapters();
AdapterTable dtype_adapters();
AdapterTable convolution_adapters();
AdapterTable einsum_adapters();

/// In the order in which they are tried.
inline std::array<AdapterTable, 6> adapter_tables() {
  return {spelling_adapters(), random_adapters(),      batch_norm_adapters(),
          dtype_adapters(),    convolution_adapters(), einsum_adapters()};
}

/// The proposal of one node of another op, which takes the subject's first `input_count` inputs.
inline Proposals as_op(const Subject& subject, std::string_view op, std::size_t input_count,
                       Attrs attrs) {
  NewNodes nodes(subject);
  nodes.add(op, first_inputs(input_count), std::move(attrs));
  return {std::move(nodes)};
}

/// The same with all of its inputs, and all of its attrs but the list `left_out`.
inline Proposals as_op(const Subject& subject, std::string_view op,
                       std::string_view left_out = {}) {
  return as_op(subject, op, subject.inputs().size(), subject.attrs(left_out));
}

}  // namespace ophist::detail::adapt
