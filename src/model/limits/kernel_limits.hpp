// Whether a kernel that exists refuses a node.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "model/limits/input_facts.hpp"
#include "model/limits/limit.hpp"
#include "model/release_set.hpp"
#include "ophist/store.hpp"
#include "ophist/value.hpp"

namespace ophist::detail {

struct Refusal {
  ReleaseSet releases;
  /// False if it turns on the machine, on what the model does not state, or on what was not
  /// measured.
  bool is_certain = false;
  std::string_view limit;  ///< The name of its row in the table.
  std::string_view attr;   ///< The attr or the input at fault, or empty.
  std::string message;
};

/// Whether each row of some OpenLimits holds for a node: two bits of Truth for each. 0 if none
/// does.
using LimitFindings = std::uint64_t;

/// The rows of the table that a node's op and attrs leave open, so that for each such node only the
/// conditions on its inputs remain. No limit turns on an attr that is a tensor, a shape, a function
/// or a serial number, or whose name starts with `_`.
class OpenLimits {
 public:
  OpenLimits() = default;
  /// It keeps a view of `op`.
  OpenLimits(std::string_view op, List<NamedValue> attrs);

  /// If so, no such node is ever refused.
  [[nodiscard]] bool empty() const { return rows_.empty(); }
  [[nodiscard]] bool has_high_rank_rows() const { return high_rank_bits_ != 0; }
  [[nodiscard]] bool meets_high_rank(LimitFindings findings) const {
    return (findings & high_rank_bits_) != 0;
  }

  /// `attrs` may differ from the constructor's only in what no limit turns on.
  [[nodiscard]] LimitFindings test(List<NamedValue> attrs, const InputFacts& inputs,
                                   bool may_have_high_rank) const;

 private:
  friend class KernelLimits;

  struct Row {
    const KernelLimit* limit;
    std::uint64_t conditions;  // Bit n stands for unsettled_[n]. Its other conditions hold.
  };

  std::size_t add_unsettled(const Condition& condition);

  std::string_view op_;
  std::vector<const Condition*> unsettled_;  // Each once, though rows share it.
  std::vector<Row> rows_;
  LimitFindings high_rank_bits_ = 0;
};

class KernelLimits {
 public:
  explicit KernelLimits(List<Release> releases);

  /// What the findings for a node mean in the releases of `able`, where it has to be valid, have a
  /// kernel and not be compiled by XLA. `on_gpu` has those in which that kernel is a GPU's.
  [[nodiscard]] std::vector<Refusal> refusals(const OpenLimits& open, LimitFindings findings,
                                              List<NamedValue> attrs, const ReleaseSet& able,
                                              const ReleaseSet& on_gpu) const;

 private:
  // A release that was not measured lies between two that were, or between the first and the last
  // if its label has no number. For each place among the measured releases, and for their count,
  // these have the releases whose older or newer neighbour is before that place.
  using ByMeasured = std::array<ReleaseSet, kMeasuredReleases.size() + 1>;
  ByMeasured older_before_;
  ByMeasured newer_before_;
};

}  // namespace ophist::detail
