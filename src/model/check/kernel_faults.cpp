#include "model/check/kernel_faults.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "model/find_entry.hpp"
#include "ophist/kernels.hpp"
#include "ophist/print.hpp"
#include "ops/kernel_records.hpp"

namespace ophist::detail {
namespace {

// The releases that give each answer but "yes".
struct KernelGaps {
  ReleaseSet missing;
  ReleaseSet only_with_onednn;
  ReleaseSet left_to_xla;
};

// A shortcut for Kernels::find(). A kernel that takes a node by the dtypes that the node itself
// gives does so in every release that has it, and neighbouring releases share most kernels.
class PlainKernel {
 public:
  explicit PlainKernel(List<NamedValue> attrs)
      : attrs_(attrs), has_label_(static_cast<bool>(find_value(attrs, "_kernel"))) {}

  // True only if the set has a kernel that takes the node.
  bool is_in(Blob set) {
    if (set.ref == set_ || has_label_) return !has_label_;
    const Blob kernels = set.child(OPHIST_SLOT(kKernelSet, kernels));
    std::size_t i = 0;
    while (i < kernels.size() && kernels.item(i) != kernel_) ++i;
    if (i == kernels.size()) {
      for (i = 0; i < kernels.size() && !takes_node(kernels.at(kernels.item(i)));) ++i;
    }
    if (i == kernels.size()) return false;
    set_ = set.ref;
    kernel_ = kernels.item(i);
    return true;
  }

 private:
  bool takes_node(Blob kernel) {
    const Blob constraints = kernel.child(OPHIST_SLOT(kKernel, constraints));
    for (std::size_t i = 0, size = constraints.size(); i < size; ++i) {
      const Blob constraint = constraints.at(constraints.item(i));
      const Blob attr = constraint.child(OPHIST_SLOT(kConstraint, attr));
      if (std::exchange(attr_, attr.ref) != attr.ref) {
        const Value value = find_value(attrs_, attr.text());
        dtype_ = value.kind() == ValueKind::kType ? DTypeMask{value.type().code()} : DTypeMask();
      }
      if ((read_mask(constraint, OPHIST_SLOT(kConstraint, dtypes_low)) & dtype_).empty()) {
        return false;
      }
    }
    return kernel[OPHIST_SLOT(kKernel, label)] == 0 && !is_placeholder(kernel);
  }

  List<NamedValue> attrs_;
  bool has_label_;
  Ref set_ = 0;      // The last that had such a kernel,
  Ref kernel_ = 0;   // and that kernel.
  Ref attr_ = 0;     // The name in the last constraint,
  DTypeMask dtype_;  // and the node's dtype for it.
};

KernelGaps find_kernel_gaps(History history, Device device, List<NamedValue> attrs,
                            const Registry& registry) {
  KernelGaps gaps;
  PlainKernel plain(attrs);
  Kernels asked;
  HasKernel answer = HasKernel::kYes;
  const Blob sets = Access::blob(history).child(kernels_slot(device));
  for (std::size_t i = 0, size = std::min(sets.size(), registry.releases.size()); i < size; ++i) {
    const Blob set = sets.at(sets.item(i));
    if (set.ref == 0 || plain.is_in(set)) continue;
    const Kernels kernels(history, registry.releases[i], device);
    if (!std::exchange(asked, kernels).same_as(kernels)) answer = kernels.find(attrs);
    if (answer == HasKernel::kNo) gaps.missing.set(i);
    if (answer == HasKernel::kOnlyWithOneDnn) gaps.only_with_onednn.set(i);
    if (answer == HasKernel::kNotKnown) gaps.left_to_xla.set(i);
  }
  return gaps;
}

// What picks a kernel, as in " for T=half", and the attr if there is just one.
std::pair<std::string, std::string_view> kernel_choice(List<NamedValue> attrs) {
  std::string text;
  std::string_view only;
  for (const NamedValue attr : attrs) {
    const Value value = attr.value();
    const bool is_type = value.kind() == ValueKind::kType && !starts_with(attr.name(), "_");
    if (!is_type && attr.name() != "_kernel") continue;
    only = text.empty() ? attr.name() : std::string_view();
    text.append(text.empty() ? " for " : ", ").append(attr.name()).append("=");
    text += is_type ? summarize(value.type()) : summarize(value);
  }
  return {text, only};
}

}  // namespace

void add_kernel_faults(const Meaning& meaning, List<NamedValue> attrs, const Registry& registry,
                       NodeFaults& found) {
  if (meaning.custom.any()) {
    found.faults.emplace_back(Rule::kNoKernel, kMayNotBePlaced, meaning.custom,
                              "the kernels of a custom op are not known");
  }
  if (meaning.role == Role::kExpanded || has_placeholder(attrs)) return;

  const KernelGaps cpu = find_kernel_gaps(meaning.history, Device::kCpu, attrs, registry);
  const bool has_gpu = registry.options.device == Device::kGpu;
  if (has_gpu)
    found.cpu_only = find_kernel_gaps(meaning.history, Device::kGpu, attrs, registry).missing;
  const ReleaseSet& on_cpu = has_gpu ? found.cpu_only : registry.all;
  if ((cpu.missing | cpu.only_with_onednn | cpu.left_to_xla).none()) return;

  found.without_kernel = cpu.missing & on_cpu;

  // Where an attr is at fault, that is the cause, and the missing kernel only shows it sooner.
  for (Fault& fault : found.faults) {
    if (fault.rule == Rule::kValue || fault.rule == Rule::kMissingAttr) {
      fault.leaves_no_kernel = fault.releases & found.without_kernel;
    }
  }
  const auto report = [&](Severity severity, const ReleaseSet& gap, std::string_view before,
                          std::string_view after) {
    const ReleaseSet releases = gap & on_cpu & ~found.invalid;
    if (releases.none()) return;
    const auto [choice, attr] = kernel_choice(attrs);
    found.faults.emplace_back(Rule::kNoKernel, severity, releases,
                              std::string(before) + choice + std::string(after), attr);
  };
  report(kUnplaceable, cpu.missing,
         has_gpu ? "there is no GPU or CPU kernel" : "there is no CPU kernel", "");
  report(kMayNotRun, cpu.only_with_onednn, "the CPU kernel",
         " works only where oneDNN is on and suits the processor");
  report(kMayNotBePlaced, cpu.left_to_xla, "there is no CPU kernel", ", but XLA may have one");
}

}  // namespace ophist::detail
