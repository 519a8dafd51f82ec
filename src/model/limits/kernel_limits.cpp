#include "model/limits/kernel_limits.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "base/words.hpp"
#include "model/find_entry.hpp"
#include "model/limits/rows_by_op.hpp"
#include "model/limits/table.hpp"

namespace ophist::detail {
namespace {

constexpr RowsByOp kLimitsByOp(when::kKernelLimits);

Truth conditions_hold(const KernelLimit& limit, List<NamedValue> attrs, const InputFacts& inputs) {
  Truth truth = Truth::kYes;
  for (const Condition& condition : limit.conditions) {
    if (truth == Truth::kNo || condition.test == when::Test::kAlways) break;
    truth = std::min(truth, condition.holds(attrs, inputs));
  }
  return truth;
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
    message += value.kind() == ValueKind::kInt ? std::to_string(value.i())
                                               : std::string(condition_spelling(value));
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

KernelLimits::KernelLimits(List<Release> releases) {
  for (const Release release : releases) {
    const std::optional<MinorRelease> number = minor_release(release.label());
    std::size_t older = 0;
    std::size_t newer = kMeasuredReleases.size() - 1;
    if (number) {
      newer = std::min(measured_place(*number), newer);
      older = newer != 0 && *number < kMeasuredReleases[newer] ? newer - 1 : newer;
    }
    for (std::size_t place = 0; place < kMeasuredReleases.size(); ++place) {
      surely_from_[place][release.index()] = older >= place;
      surely_up_to_[place][release.index()] = newer <= place;
      maybe_from_[place][release.index()] = newer >= place;
      maybe_up_to_[place][release.index()] = older <= place;
    }
    may_use_onednn_[release.index()] = kMeasuredReleases[newer] >= kFirstWithOneDnnByDefault;
  }
}

bool KernelLimits::watches(std::string_view op) { return kLimitsByOp.rows_of(op) != 0; }

bool KernelLimits::watches(std::string_view op, List<NamedValue> attrs) {
  for (std::uint64_t rows = kLimitsByOp.rows_of(op); rows != 0; rows &= rows - 1) {
    const KernelLimit& limit = when::kKernelLimits[count_trailing_zeros(rows)];
    if (conditions_hold(limit, attrs, InputFacts()) != Truth::kNo) return true;
  }
  return false;
}

bool KernelLimits::watches_rank(std::string_view op) {
  for (std::uint64_t rows = kLimitsByOp.rows_of(op); rows != 0; rows &= rows - 1) {
    if (when::kKernelLimits[count_trailing_zeros(rows)].conditions[0].is_about_high_rank()) {
      return true;
    }
  }
  return false;
}

std::vector<Refusal> KernelLimits::refusals(std::string_view op, List<NamedValue> attrs,
                                            const InputFacts& inputs,
                                            const ReleaseSet& on_gpu) const {
  std::vector<Refusal> found;
  for (std::uint64_t rows = kLimitsByOp.rows_of(op); rows != 0; rows &= rows - 1) {
    const KernelLimit& limit = when::kKernelLimits[count_trailing_zeros(rows)];
    const Truth of_node = conditions_hold(limit, attrs, inputs);
    if (of_node == Truth::kNo) continue;

    const auto add = [&](const ReleaseSet& releases, std::string_view doubt) {
      if (releases.none()) return;
      found.push_back({releases, doubt.empty(), limit.name, limit.conditions[0].name,
                       limit_message(limit, op, attrs, doubt)});
    };
    const std::size_t first = measured_place(limit.releases.first);
    const std::size_t last = measured_place(limit.releases.last);
    ReleaseSet possible = maybe_from_[first] & maybe_up_to_[last];
    ReleaseSet sure = surely_from_[first] & surely_up_to_[last];
    if (limit.on_gpu == Truth::kNo) possible &= ~on_gpu;
    if (limit.on_gpu != Truth::kYes) sure &= ~on_gpu;
    if (of_node == Truth::kMaybe) {
      add(possible, kNotStated);
      continue;
    }
    const Truth suits_onednn = when::dtype_in(limit.onednn_dtypes).holds(attrs, inputs);
    const ReleaseSet lifted = suits_onednn == Truth::kNo ? ReleaseSet() : may_use_onednn_;
    add(sure & ~lifted, {});
    add(sure & lifted, kUnlessOneDnn);
    add(possible & ~sure, kNotMeasured);
  }
  return found;
}

}  // namespace ophist::detail
