// What is wrong, in which releases, and how far a loader gets before it notices.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "model/release_set.hpp"
#include "ophist/rule.hpp"

namespace ophist::detail {

/// How far Serving's loader takes a node. Each step asks more of it than the one before.
enum class Reach : std::uint8_t {
  kUnused,    ///< Nothing calls its function.
  kBuilt,     ///< It is put into a graph, which needs its op, its ports and its edges.
  kPlaced,    ///< It is given a device, which needs a kernel.
  kRun,       ///< Its kernel is made, which needs valid attrs, and is run.
  kCompiled,  ///< It is run, but by XLA, whose kernels are not known.
};

inline constexpr std::size_t kReachCount = 5;

struct Severity {
  Verdict verdict;  ///< Never kFixable: that takes a look at the whole model.
  Runs runs;
  Reach noticed;  ///< The first step that `runs` applies to.
};

inline constexpr Severity kUnbuildable = {Verdict::kFails, Runs::kNo, Reach::kBuilt};
inline constexpr Severity kInvalidWhenPlaced = {Verdict::kFails, Runs::kNo, Reach::kPlaced};
inline constexpr Severity kInvalidWhenRun = {Verdict::kFails, Runs::kNo, Reach::kRun};
inline constexpr Severity kOnlyServingAccepts = {Verdict::kFails, Runs::kYes, Reach::kRun};
inline constexpr Severity kMayChangeResults = {Verdict::kRisky, Runs::kYes, Reach::kRun};
inline constexpr Severity kUnplaceable = {Verdict::kOk, Runs::kNo, Reach::kPlaced};
inline constexpr Severity kRefusedWhenRun = {Verdict::kOk, Runs::kNo, Reach::kRun};
inline constexpr Severity kMayNotBuild = {Verdict::kOk, Runs::kUnknown, Reach::kBuilt};
inline constexpr Severity kMayNotBePlaced = {Verdict::kOk, Runs::kUnknown, Reach::kPlaced};
inline constexpr Severity kMayNotRun = {Verdict::kOk, Runs::kUnknown, Reach::kRun};

struct Fault {
  static constexpr std::size_t kNoCause = ~std::size_t{0};

  Fault(Rule its_rule, Severity its_severity, const ReleaseSet& its_releases,
        std::string its_message, std::string_view its_attr = {})
      : rule(its_rule),
        severity(its_severity),
        releases(its_releases),
        message(std::move(its_message)),
        attr(its_attr) {}

  /// Whether it is about TensorFlow's own kernels or devices, which XLA does not use.
  [[nodiscard]] bool is_about_placement() const {
    return severity.verdict == Verdict::kOk && (rule == Rule::kNoKernel || rule == Rule::kDevice);
  }

  /// The releases in which `severity.runs` applies to a node that is taken as far as `reach`.
  [[nodiscard]] ReleaseSet felt_at(Reach reach) const {
    if (reach == Reach::kCompiled && is_about_placement()) return {};
    if (reach >= severity.noticed) return releases;
    return reach == Reach::kPlaced ? leaves_no_kernel : ReleaseSet();
  }

  /// The releases in which it bears on a verdict at all.
  [[nodiscard]] ReleaseSet counted_at(Reach reach) const {
    return severity.verdict == Verdict::kOk ? felt_at(reach) : releases;
  }

  Rule rule;
  Severity severity;
  ReleaseSet releases;
  std::string message;
  std::string_view attr;
  /// A name that differs from node to node. It is kept out of `message` so that one cause does not
  /// split into many, and is shown for the first node only.
  std::string_view example;
  ReleaseSet leaves_no_kernel;  ///< Where it is noticed early, because no kernel matches the node.
  bool is_droppable = false;    ///< It is an undeclared attr that can go.
  Remedy remedy = Remedy::kNone;
  std::size_t cause = kNoCause;  ///< Its index in Causes, once that has seen it.
};

}  // namespace ophist::detail
