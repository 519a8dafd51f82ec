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
#include "model/limits/rows_by_op.hpp"

namespace ophist::detail::adapt {

/// The ways to rewrite a node, best first. None if the adapter would not keep its result.
using Proposals = std::vector<NewNodes>;

/// Just the one. A list in braces would copy it.
inline Proposals proposal_of(NewNodes nodes) {
  Proposals proposals;
  proposals.push_back(std::move(nodes));
  return proposals;
}

struct Adapter {
  std::string_view name;
  std::string_view ops;     ///< With a space between each two.
  std::string_view reason;  ///< Why the result is kept.
  Proposals (*propose)(const Subject& subject);
};

using Adapters = std::vector<const Adapter*>;

class AdapterTable {
 public:
  /// `Places` is a power of two, and about twice the number of ops in the rows.
  template <const auto& Rows, std::size_t Places>
  static AdapterTable of() {
    return {Rows.data(), Rows.size(), [](std::string_view op, Adapters& found) {
              static constexpr RowsByOp<Rows, Places> kIndex;
              kIndex.each_row(op, [&](const Adapter& adapter) { found.push_back(&adapter); });
            }};
  }

  [[nodiscard]] const Adapter* begin() const { return first_; }
  [[nodiscard]] const Adapter* end() const { return first_ + size_; }
  /// Adds the rows that name the op.
  void find(std::string_view op, Adapters& found) const { find_(op, found); }

 private:
  using Find = void (*)(std::string_view op, Adapters& found);

  AdapterTable(const Adapter* first, std::size_t size, Find its_find)
      : first_(first), size_(size), find_(its_find) {}

  const Adapter* first_;
  std::size_t size_;
  Find find_;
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

inline Adapters adapters_of(std::string_view op) {
  Adapters found;
  for (const AdapterTable& table : adapter_tables()) table.find(op, found);
  return found;
}

/// The proposal of one node of another op, which takes the subject's first `input_count` inputs.
inline Proposals as_op(const Subject& subject, std::string_view op, std::size_t input_count,
                       Attrs attrs) {
  NewNodes nodes(subject);
  nodes.add(op, first_inputs(input_count), std::move(attrs));
  return proposal_of(std::move(nodes));
}

/// The same with all of its inputs, and all of its attrs but the list `left_out`.
inline Proposals as_op(const Subject& subject, std::string_view op,
                       std::string_view left_out = {}) {
  return as_op(subject, op, subject.inputs().size(), subject.attrs(left_out));
}

}  // namespace ophist::detail::adapt
