#include "model/limits/kernel_limits.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <tuple>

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

static_assert(kLimitsByOp.most_rows() * std::tuple_size_v<decltype(KernelLimit::conditions)> <= 64);

bool is_same_condition(const Condition& a, const Condition& b) {
  const auto parts = [](const Condition& c) {
    // This stops compiling if a condition gains a member.
    const auto& [test, name, values, fallback, number, input, flaws, is_negated] = c;
    return std::tie(test, number, input, flaws, is_negated, name, values, fallback);
  };
  return parts(a) == parts(b);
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
    // What holds or fails with nothing known of the inputs does so for every such node.
    std::array<const Condition*, std::tuple_size_v<decltype(limit.conditions)>> open = {};
    std::size_t count = 0;
    for (const Condition& condition : limit.conditions) {
      if (condition.test == when::Test::kAlways) break;
      const Truth truth =
          condition.is_about_high_rank() ? Truth::kMaybe : condition.holds(attrs, InputFacts());
      if (truth == Truth::kNo) return;
      if (truth == Truth::kMaybe) open[count++] = &condition;
    }
    if (limit.conditions[0].is_about_high_rank()) {
      high_rank_bits_ |= kTruthMask << kBitsOfTruth * rows_.size();
    }
    rows_.reserve(kLimitsByOp.most_rows());
    Row& row = rows_.emplace_back(Row{&limit, 0});
    for (std::size_t i = 0; i < count; ++i) {
      row.conditions |= std::uint64_t{1} << add_unsettled(*open[i]);
    }
  });
}

// Returns its place.
std::size_t OpenLimits::add_unsettled(const Condition& condition) {
  for (std::size_t i = 0; i < unsettled_.size(); ++i) {
    if (is_same_condition(*unsettled_[i], condition)) return i;
  }
  unsettled_.reserve(kLimitsByOp.most_rows());
  unsettled_.push_back(&condition);
  return unsettled_.size() - 1;
}

LimitFindings OpenLimits::test(List<NamedValue> attrs, const InputFacts& inputs,
                               bool may_have_high_rank) const {
  const LimitFindings skipped = may_have_high_rank ? 0 : high_rank_bits_;
  LimitFindings findings = 0;
  unsigned shift = 0;
  std::uint64_t asked = 0;
  std::array<Truth, 64> answers;
  for (const Row& row : rows_) {
    Truth truth = (skipped >> shift & kTruthMask) != 0 ? Truth::kNo : Truth::kYes;
    for (std::uint64_t left = row.conditions; left != 0 && truth != Truth::kNo; left &= left - 1) {
      const std::size_t place = count_trailing_zeros(left);
      if ((asked >> place & 1U) == 0) answers[place] = unsettled_[place]->holds(attrs, inputs);
      asked |= std::uint64_t{1} << place;
      truth = std::min(truth, answers[place]);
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

std::vector<Refusal> KernelLimits::refusals(const OpenLimits& open, LimitFindings findings,
                                            List<NamedValue> attrs, const ReleaseSet& able,
                                            const ReleaseSet& on_gpu) const {
  std::vector<Refusal> found;
  found.reserve(2 * open.rows_.size());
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
