#include "model/check/instances.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "base/strings.hpp"
#include "message/draft.hpp"
#include "message/record_copier.hpp"
#include "model/find_entry.hpp"
#include "ops/access.hpp"

namespace ophist::detail {
namespace {

constexpr std::size_t kStepsPerInstanceNode = 64;  // About what judging one costs, in ports.

// A function, and the values that a call gives its attrs.
struct Instance {
  std::uint32_t body = 0;
  bool is_run = false;
  std::map<std::string_view, Ref> values;  // All are in the model's block.

  bool operator<(const Instance& other) const {
    return std::tie(body, is_run, values) < std::tie(other.body, other.is_run, other.values);
  }
};

class InstanceCheck {
 public:
  InstanceCheck(Layout& layout, const JudgeContext& context, Budget& budget)
      : layout_(layout), context_(context), budget_(budget) {}

  void check() {
    for (const Layout::Call& call : layout_.calls) {
      if (!has_placeholder(call.attrs)) add_instance(call, nullptr);
    }
    while (!pending_.empty() && !budget_.is_spent()) {
      const Instance& instance = *pending_.back();
      pending_.pop_back();
      for (const NodeId node : layout_.generic_nodes_of(instance.body)) {
        check_node(node, instance);
      }
    }
  }

 private:
  // `caller` fills in the call's own placeholders. It is null if there are none.
  void add_instance(const Layout::Call& call, const Instance* caller) {
    if (layout_.generic_nodes_of(call.body).empty()) return;
    Instance instance;
    instance.body = call.body;
    instance.is_run =
        layout_.nodes[call.node].reach >= Reach::kRun && (caller == nullptr || caller->is_run);
    for (const NamedValue attr : call.attrs) {
      const Value value = caller == nullptr ? attr.value() : filled_in(attr.value(), *caller);
      if (!starts_with(attr.name(), "_")) instance.values[attr.name()] = Access::blob(value).ref;
    }
    budget_.spend(call.attrs.size());
    const auto [entry, is_new] = instances_.insert(std::move(instance));
    if (is_new) pending_.push_back(&*entry);
  }

  // Absent if it is a placeholder that the call leaves empty.
  [[nodiscard]] Value filled_in(Value value, const Instance& instance) const {
    const std::string_view name = value.placeholder();
    if (name.empty()) return value;
    const auto given = instance.values.find(name);
    if (given != instance.values.end()) {
      return Access::view<Value>(Access::blob(value).at(given->second));
    }
    return declared_attr(name, instance).default_value();
  }

  [[nodiscard]] Attr declared_attr(std::string_view name, const Instance& instance) const {
    const Meaning& function = context_.meanings.find(layout_.bodies[instance.body].function.name());
    return function.definitions[0].attr(name);
  }

  // The attrs as the instance has them, in `builder`.
  List<NamedValue> filled_in(List<NamedValue> attrs, const Instance& instance,
                             Builder& builder) const {
    RecordCopier copier(builder);
    Draft<Interpreted> holder(builder, {&schema::kFunc});
    for (const NamedValue attr : attrs) {
      const Value value = filled_in(attr.value(), instance);
      if (!value) continue;
      const Cell copy = copier.copy(schema::kValue, Access::blob(value));
      Draft<Interpreted> entry(builder, {&schema::kNamedValue});
      entry.add(field_of(schema::kNamedValue, "key"), builder.bytes(attr.name()));
      entry.add(field_of(schema::kNamedValue, "value"), copy);
      holder.add(field_of(schema::kFunc, "attr"), finish_record(entry));
    }
    const Ref func = finish_record(holder);
    return Access::view<Func>(builder.blob(func)).attrs();
  }

  void check_node(NodeId id, const Instance& instance) {
    const List<NamedValue> written = layout_.node(id).attrs();
    Builder builder;
    const List<NamedValue> attrs = filled_in(written, instance, builder);
    if (!budget_.spend(kStepsPerInstanceNode + builder.size_in_cells())) return;
    NodeFaults found = find_node_faults(*layout_.nodes[id].kind->meaning, attrs, context_);
    for (Fault& fault : found.faults) {
      // A fault that does not turn on a placeholder is known already, as is an attr that the
      // caller left out.
      const auto attr = Access::view<NamedValue>(find_entry(Access::blob(written), fault.attr));
      const std::string_view placeholder = attr.value().placeholder();
      const bool is_callers =
          fault.rule == Rule::kMissingAttr && declared_attr(placeholder, instance);
      const bool is_new = !placeholder.empty() && fault.rule != Rule::kUnknownAttr && !is_callers;
      if (fault.rule == Rule::kNoKernel ? !instance.is_run : !is_new) continue;
      if (!instance.is_run) fault.severity = kOnlyServingAccepts;
      fault.attr = attr.name();
      layout_.faults.push_back({instance.body, id, std::move(fault)});
    }
    for (const Layout::Call& call : layout_.calls_of(id)) {
      if (has_placeholder(call.attrs)) add_instance(call, &instance);
    }
  }

  Layout& layout_;
  const JudgeContext& context_;
  Budget& budget_;
  std::set<Instance> instances_;
  std::vector<const Instance*> pending_;
};

}  // namespace

void check_instances(Layout& layout, const JudgeContext& context, Budget& budget) {
  if (layout.generic_nodes.size() != 0) InstanceCheck(layout, context, budget).check();
}

}  // namespace ophist::detail
