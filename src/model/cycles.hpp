#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace ophist::detail {

/// The edges of a graph whose nodes are numbered from 0.
class Edges {
 public:
  /// To be called for each node in turn, before the add() of its inputs.
  void start_node() { starts_.push_back(sources_.size()); }
  void add(std::uint32_t source) { sources_.push_back(source); }

  /// One node of each cycle that a search comes upon. None just when there is no cycle.
  std::vector<std::size_t> find_cycles();

 private:
  std::vector<std::size_t> starts_;
  std::vector<std::uint32_t> sources_;
};

}  // namespace ophist::detail
