// Timing two pieces of work in turn, so that a noisy machine troubles both alike.
#pragma once

#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "ophist/result.hpp"

namespace ophist::bench {

/// Returns something that depends on all of its work, so that none can be optimised away.
using Work = std::function<std::size_t()>;

struct Figure {
  double median = 0;
  double spread = 0;  ///< The interquartile range, as a share of the median.
};

/// Seconds for one call of each. One that is empty gets 0. Any `untimed` is called after each
/// sample, which is one call or a batch of quick ones.
std::vector<Figure> time_in_turn(const std::vector<Work>& works, double budget_seconds,
                                 const std::function<void()>& untimed = {});

/// Calls `work` and does nothing else, so that a profiler can be told to count only this function.
void run_alone(const Work& work, std::size_t calls);

/// The harness stops at any error, since a figure for work that failed would mean nothing.
template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().to_string());
  return *std::move(result);
}

inline void require(bool holds, const std::string& what) {
  if (!holds) throw std::runtime_error("it is not so that " + what + '\n');
}

}  // namespace ophist::bench
