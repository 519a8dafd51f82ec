#include "model/check/kernel_faults.hpp"

#include <string>
#include <utility>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "ophist/print.hpp"

namespace ophist::detail {
namespace {

// The releases that give each answer but "yes".
struct KernelGaps {
  ReleaseSet missing;
  ReleaseSet only_with_onednn;
  ReleaseSet left_to_xla;
};

KernelGaps find_kernel_gaps(const std::vector<Meaning::KernelRun>& runs, List<NamedValue> attrs) {
  KernelGaps gaps;
  for (const Meaning::KernelRun& run : runs) {
    const HasKernel answer = run.kernels.find(attrs);
    if (answer == HasKernel::kNo) gaps.missing |= run.releases;
    if (answer == HasKernel::kOnlyWithOneDnn) gaps.only_with_onednn |= run.releases;
    if (answer == HasKernel::kNotKnown) gaps.left_to_xla |= run.releases;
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

  const KernelGaps cpu = find_kernel_gaps(meaning.cpu_kernels, attrs);
  const bool has_gpu = registry.options.device == Device::kGpu;
  if (has_gpu) found.cpu_only = find_kernel_gaps(meaning.gpu_kernels, attrs).missing;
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
