#include "model/check/lowering.hpp"

#include <string>
#include <utility>

#include "model/find_entry.hpp"
#include "model/fix/hints.hpp"

namespace ophist::detail {

void add_lowering_faults(const Meaning& meaning, List<NamedValue> attrs, const Registry& registry,
                         NodeFaults& found) {
  constexpr MinorRelease kLastLoweringOnlyIfAndWhile = {1, 14};
  // A function is lowered whole, before it is pruned.
  constexpr Severity kNotLowered = {Verdict::kOk, Runs::kNo, Reach::kBuilt};
  if (meaning.role != Role::kBranch && meaning.role != Role::kLoop) return;
  if (!find_value(attrs, kLowerToSwitches).b()) return;

  ReleaseSet failing;
  const auto fail = [&](Severity severity, const ReleaseSet& releases, const char* complaint) {
    const ReleaseSet where = releases & meaning.known & ~failing;
    if (where.none()) return;
    Fault& fault = found.faults.emplace_back(
        Rule::kKernelLimit, severity, where,
        std::string("the node asks to be lowered to Switch and Merge, ") + complaint,
        kLowerToSwitches);
    fault.is_droppable = true;
    failing |= where;
  };
  if (meaning.name != "If" && meaning.name != "While") {
    fail(kMayNotBuild, registry.up_to(kLastLoweringOnlyIfAndWhile),
         "which fails for this op unless it is in a function that Grappler inlines");
  }
  const Value condition = find_value(attrs, "Tcond");
  if (condition.kind() == ValueKind::kType && condition.type() != DType::kBool) {
    fail(kNotLowered, registry.all, "which takes a condition of bool");
  }
  if (failing.any()) found.droppable.push_back({kLowerToSwitches, failing});
}

}  // namespace ophist::detail
