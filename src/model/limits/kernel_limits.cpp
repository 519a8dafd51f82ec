#include "model/limits/kernel_limits.hpp"

#include <algorithm>
#include <array>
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
    if (truth != Truth::kNo) truth = std::min(truth, condition.holds(attrs, inputs));
  }
  return truth;
}

// A release that was not measured has what its nearest measured neighbours agree on.
Truth release_has(const KernelLimit& limit, std::optional<MinorRelease> release) {
  const auto& all = kMeasuredReleases;
  if (!release) {
    const bool is_general = limit.releases.has(all.front()) && limit.releases.has(all.back());
    return is_general ? Truth::kYes : Truth::kMaybe;
  }
  const MinorRelease number = std::clamp(*release, all.front(), all.back());
  const auto* const newer = &*std::lower_bound(all.begin(), all.end(), number);
  const bool in_newer = limit.releases.has(*newer);
  if (*newer != number && limit.releases.has(*(newer - 1)) != in_newer) return Truth::kMaybe;
  return in_newer ? Truth::kYes : Truth::kNo;
}

std::string limit_message(const KernelLimit& limit, std::string_view op, List<NamedValue> attrs) {
  std::string message = limit.on_gpu == Truth::kYes ? "" : "on the CPU, ";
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
  return message.append(rest);
}

// Why a refusal is not certain.
enum class Doubt { kNone, kNotStated, kOneDnn, kNotMeasured };

constexpr std::array<std::string_view, 4> kDoubtEndings = {
    "",
    ", and the model does not state whether this node is such a case",
    ", unless oneDNN is on, which depends on the processor",
    " in some releases, and this release or device was not measured",
};

Doubt doubt_of(Truth of_node, Truth of_release, bool onednn_may_help) {
  if (of_node == Truth::kMaybe) return Doubt::kNotStated;
  if (of_release == Truth::kMaybe) return Doubt::kNotMeasured;
  return onednn_may_help ? Doubt::kOneDnn : Doubt::kNone;
}

}  // namespace

KernelLimits::KernelLimits(List<Release> releases) {
  for (const Release release : releases) numbers_.push_back(minor_release(release.label()));
}

bool KernelLimits::watches(std::string_view op) { return kLimitsByOp.rows_of(op) != 0; }

bool KernelLimits::watches(std::string_view op, List<NamedValue> attrs) {
  for (std::uint64_t rows = kLimitsByOp.rows_of(op); rows != 0; rows &= rows - 1) {
    const KernelLimit& limit = when::kKernelLimits[count_trailing_zeros(rows)];
    if (conditions_hold(limit, attrs, InputFacts()) != Truth::kNo) return true;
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

    const bool suits_onednn =
        when::dtype_in(limit.onednn_dtypes).holds(attrs, inputs) != Truth::kNo;
    std::array<ReleaseSet, kDoubtEndings.size()> by_doubt;
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
      const Truth of_release =
          std::min(release_has(limit, numbers_[i]), on_gpu[i] ? limit.on_gpu : Truth::kYes);
      if (of_release == Truth::kNo) continue;
      const bool may_use_onednn =
          numbers_[i].value_or(kMeasuredReleases.back()) >= kFirstWithOneDnnByDefault;
      const Doubt doubt = doubt_of(of_node, of_release, suits_onednn && may_use_onednn);
      by_doubt[static_cast<std::size_t>(doubt)].set(i);
    }
    for (std::size_t doubt = 0; doubt < by_doubt.size(); ++doubt) {
      if (by_doubt[doubt].none()) continue;
      found.push_back({by_doubt[doubt], static_cast<Doubt>(doubt) == Doubt::kNone, limit.name,
                       limit.conditions[0].name,
                       limit_message(limit, op, attrs).append(kDoubtEndings[doubt])});
    }
  }
  return found;
}

}  // namespace ophist::detail
