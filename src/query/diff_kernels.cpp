// Kernels gained and lost.
#include "query/diff_kernels.hpp"

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "query/labels.hpp"
#include "query/not_found.hpp"

namespace ophist {
namespace detail {
namespace {

// Such an attr takes each new dtype as the release gets it, which is no news about the op.
bool runs_any_dtype(Attr attr, const KernelDTypes& dtypes) {
  return attr.allowed_dtypes().is_any() && dtypes.without_kernel.empty() &&
         dtypes.only_with_onednn.empty();
}

HasKernel registered_kernel(const Kernels& kernels) {
  const HasKernel answer = kernels.any();
  return answer == HasKernel::kNotKnown ? HasKernel::kNo : answer;
}

}  // namespace

bool is_forwards(const ReleaseChoice& from, const ReleaseChoice& to) {
  const auto place = [](const ReleaseChoice& choice) {
    return std::pair(choice.older.index(),
                     choice.is_inferred() ? minor_release(choice.label) : std::nullopt);
  };
  return place(from) <= place(to);
}

std::vector<KernelDiff> kernel_spans(List<Release> releases, const ReleaseChoice& from,
                                     const ReleaseChoice& to) {
  const bool forwards = is_forwards(from, to);
  const ReleaseChoice& low = forwards ? from : to;
  const ReleaseChoice& high = forwards ? to : from;
  std::vector<KernelDiff> spans;
  for (const Device device : kDevices) {
    std::vector<Release> known;
    for (std::size_t i = low.older.index() + (low.is_inferred() ? 1 : 0); i <= high.older.index();
         ++i) {
      if (releases[i].knows_kernels(device)) known.push_back(releases[i]);
    }
    KernelDiff& span = spans.emplace_back();
    span.device = device;
    if (known.size() < (from.label == to.label ? 1U : 2U)) continue;
    span.from = forwards ? known.front() : known.back();
    span.to = forwards ? known.back() : known.front();
  }
  return spans;
}

void add_kernel_changes(History history, KernelDiff& diff) {
  const Kernels before(history, diff.from, diff.device);
  const Kernels after(history, diff.to, diff.device);
  if (!before.is_known() || !after.is_known() || before.same_as(after)) return;
  const auto add = [&](std::string_view attr, HasKernel now, DTypeMask dtypes) {
    if (dtypes.empty() && !attr.empty()) return;
    diff.changes.push_back(
        {std::string(history.name()), std::string(attr), dtypes, diff.device, now});
  };
  bool has_type_attr = false;
  for (const Attr attr : history.in(diff.to).attrs()) {
    const Attr old_attr = history.in(diff.from).attr(attr.name());
    if (!attr.allowed_dtypes() || !old_attr.allowed_dtypes()) continue;
    has_type_attr = true;
    const KernelDTypes old_dtypes = before.dtypes(attr.name());
    const KernelDTypes dtypes = after.dtypes(attr.name());
    if (runs_any_dtype(old_attr, old_dtypes) && runs_any_dtype(attr, dtypes)) continue;
    add(attr.name(), HasKernel::kYes, dtypes.with_kernel - old_dtypes.with_kernel);
    add(attr.name(), HasKernel::kOnlyWithOneDnn,
        dtypes.only_with_onednn - old_dtypes.only_with_onednn);
    add(attr.name(), HasKernel::kNo, old_dtypes.registered() - dtypes.registered());
  }
  if (!has_type_attr && registered_kernel(before) != registered_kernel(after)) {
    add({}, registered_kernel(after), {});
  }
}

}  // namespace detail

Result<std::vector<KernelDiff>> kernel_log(History history) {
  return detail::guarded([&]() -> Result<std::vector<KernelDiff>> {
    if (!history) return detail::no_such_op();
    std::vector<KernelDiff> log;
    for (const Device device : kDevices) {
      Release last;
      for (const Release release : history.store_releases()) {
        if (!Kernels(history, release, device).is_known()) continue;
        KernelDiff step{device, std::exchange(last, release), release, {}};
        detail::add_kernel_changes(history, step);
        if (!step.changes.empty()) log.push_back(std::move(step));
      }
    }
    std::stable_sort(log.begin(), log.end(), [](const KernelDiff& a, const KernelDiff& b) {
      return a.to.index() < b.to.index();
    });
    return log;
  });
}

}  // namespace ophist
