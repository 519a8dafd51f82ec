#include "model/limits/kernel_limits.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "model/find_entry.hpp"
#include "model/limits/rows_by_op.hpp"
#include "model/limits/table.hpp"
#include "ophist/print.hpp"

namespace ophist::detail {
namespace {

constexpr RowsByOp<when::kKernelLimits, 512> kLimitsByOp;

constexpr unsigned kBitsOfTruth = 2;
constexpr LimitFindings kTruthMask = 3;
static_assert(kLimitsByOp.most_rows() * kBitsOfTruth <= 8 * sizeof(LimitFindings));
static_assert(static_cast<int>(Truth::kNo) == 0);

// The conditions of the row that turn on the node's inputs. Empty if its attrs rule the row out.
std::optional<unsigned> unsettled_conditions(const KernelLimit& limit, List<NamedValue> attrs) {
  unsigned unsettled = 0;
  for (std::size_t i = 0; i < limit.conditions.size(); ++i) {
    const Condition& condition = limit.conditions[i];
    if (condition.test == when::Test::kAlways) break;
    const Truth truth =
        condition.is_about_high_rank() ? Truth::kMaybe : condition.holds(attrs, InputFacts());
    if (truth == Truth::kNo) return std::nullopt;
    if (truth == Truth::kMaybe) unsettled |= 1U << i;
  }
  return unsettled;
}

// The place among the measured releases of the first that is not older than `release`.
std::size_t measured_place(MinorRelease release) {
  const auto& all = kMeasuredReleases;
  return static_cast<std::size_t>(std::lower_bound(all.begin(), all.end(), release) - all.begin());
}

std::string limit_message(const KernelLimit& limit, std::string_view op, List<NamedValue> attrs,
                          std::string_view doubt) {
  constexpr std::size_t kRoomForValues = 48;
  std::string message;
  message.reserve(op.size() + limit.message.size() + doubt.size() + kRoomForValues);
  if (limit.on_gpu != Truth::kYes) message += "on the CPU, ";
  message.append(op).append(" ");
  std::string_view rest = limit.message;
  for (std::size_t open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
    const std::size_t close = rest.find('}');
    const Value value = find_value(attrs, rest.substr(open + 1, close - open - 1));
    message += rest.substr(0, open);
    if (value.kind() == ValueKind::kInt || value.kind() == ValueKind::kList) {
      message += summarize(value);
    } else {
      message += condition_spelling(value);
    }
    rest.remove_prefix(close + 1);
  }
  message.append(rest).append(doubt);
  return message;
}

constexpr std::string_view kNotStated =
    ", and the model does not tell whether this node is such a case";
constexpr std::string_view kUnlessOneDnn = ", unless oneDNN is on, which depends on the processor";
constexpr std::string_view kNotMeasured =
    " in some releases, and this release or device was not measured";

}  // namespace

OpenLimits::OpenLimits(std::string_view op, List<NamedValue> attrs) : op_(op) {
  kLimitsByOp.each_row(op, [&](const KernelLimit& limit) {
    const std::optional<unsigned> unsettled = unsettled_conditions(limit, attrs);
    if (!unsettled) return;
    if (limit.conditions[0].is_about_high_rank()) {
      high_rank_bits_ |= kTruthMask << kBitsOfTruth * rows_.size();
    }
    rows_.push_back({&limit, *unsettled});
  });
}

LimitFindings OpenLimits::test(List<NamedValue> attrs, const InputFacts& inputs,
                               bool may_have_high_rank) const {
  const LimitFindings skipped = may_have_high_rank ? 0 : high_rank_bits_;
  LimitFindings findings = 0;
  unsigned shift = 0;
  for (const Row& row : rows_) {
    Truth truth = (skipped >> shift & kTruthMask) != 0 ? Truth::kNo : Truth::kYes;
    for (unsigned left = row.unsettled; left != 0 && truth != Truth::kNo; left &= left - 1) {
      const Condition& condition = row.limit->conditions[count_trailing_zeros(left)];
      truth = std::min(truth, condition.holds(attrs, inputs));
    }
    findings |= static_cast<LimitFindings>(truth) << shift;
    shift += kBitsOfTruth;
  }
  return findings;
}

KernelLimits::KernelLimits(List<Release> releases) {
  for (const Release release : releases) {
    const std::optional<MinorRelease> number = minor_release(release.label());
    std::size_t older = 0;
    std::size_t newer = kMeasuredReleases.size() - 1;
    if (number) {
      newer = std::min(measured_place(*number), newer);
      older = newer != 0 && *number < kMeasuredReleases[newer] ? newer - 1 : newer;
    }
    older_before_[older + 1].set(release.index());
    newer_before_[newer + 1].set(release.index());
  }
  for (std::size_t place = 1; place < older_before_.size(); ++place) {
    older_before_[place] |= older_before_[place - 1];
    newer_before_[place] |= newer_before_[place - 1];
  }
}

bool KernelLimits::watches(std::string_view op) { return kLimitsByOp.first_row(op) != nullptr; }

std::vector<Refusal> KernelLimits::refusals(const OpenLimits& open, LimitFindings findings,
                                            List<NamedValue> attrs, const ReleaseSet& able,
                                            const ReleaseSet& on_gpu) const {
  std::vector<Refusal> found;
  for (std::size_t row = 0; findings != 0; ++row, findings >>= kBitsOfTruth) {
    const KernelLimit& limit = *open.rows_[row].limit;
    const auto of_node = static_cast<Truth>(findings & kTruthMask);
    if (of_node == Truth::kNo) continue;

    const auto add = [&](const ReleaseSet& releases, std::string_view doubt) {
      if (releases.none()) return;
      found.push_back({releases, doubt.empty(), limit.name, limit.conditions[0].name,
                       limit_message(limit, open.op_, attrs, doubt)});
    };
    const std::size_t first = measured_place(limit.releases.first);
    const std::size_t end = measured_place(limit.releases.last) + 1;
    ReleaseSet possible = able & ~newer_before_[first] & older_before_[end];
    ReleaseSet sure = able & ~older_before_[first] & newer_before_[end];
    if (limit.on_gpu == Truth::kNo) possible &= ~on_gpu;
    if (limit.on_gpu != Truth::kYes) sure &= ~on_gpu;
    if (of_node == Truth::kMaybe) {
      add(possible, kNotStated);
      continue;
    }
    const bool suits_onednn =
        when::dtype_in(limit.onednn_dtypes).holds(attrs, InputFacts()) != Truth::kNo;
    const ReleaseSet lifted =
        suits_onednn ? ~newer_before_[measured_place(kFirstWithOneDnnByDefault)] : ReleaseSet();
    add(sure & ~lifted, {});
    add(sure & lifted, kUnlessOneDnn);
    add(possible & ~sure, kNotMeasured);
  }
  return found;
}

}  // namespace ophist::detail
