#include "model/check/facts/fusion.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include "base/strings.hpp"
#include "model/name_list.hpp"

namespace ophist::detail {
namespace {

static_assert(static_cast<int>(Truth::kNo) == 0);

bool is_inference_norm(std::string_view op, Node node) {
  if (!is_listed(op, "FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3")) return false;
  const Value is_training = node.attr("is_training");
  return is_training && !is_training.b();
}

template <class Items>
bool are_all_zero(const Items& items) {
  return std::all_of(items.begin(), items.end(), [](auto item) { return item == 0; });
}

}  // namespace

Fusions::Fusions(DataFlow& flow)
    : flow_(flow), layout_(flow.layout()), readers_(layout_.nodes.size()) {
  for (const Source source : layout_.sources) {
    if (source.node != kNoNodeId) ++readers_[source.node];
  }
  for (std::uint32_t body = 0; body < layout_.bodies.size(); ++body) {
    for (NodeId id = layout_.bodies[body].first, end = layout_.bodies[body].end(); id < end; ++id) {
      const FlowTensor output{body, id, 0};
      const std::string_view op = flow.op_of(output);
      const bool is_bias = op == "BiasAdd";
      if (!is_bias && !is_inference_norm(op, layout_.node(id))) continue;
      const bool is_in_doubt =
          has_control_input(id) || (is_bias && may_be_zeros(flow.input(output, 1)));
      trace_back(flow.input(output, 0), is_in_doubt ? Truth::kMaybe : Truth::kYes);
    }
  }
}

// Control inputs come last.
bool Fusions::has_control_input(NodeId node) const {
  const List<std::string_view> inputs = layout_.node(node).inputs();
  return starts_with(inputs[inputs.size() - 1], "^");
}

// Only a straight line of Identities in one body is certain. Whether any other is cleared away
// first turns on what else the signature needs.
void Fusions::trace_back(const FlowTensor& start, Truth truth) {
  std::vector<std::pair<FlowTensor, Truth>> pending = {{start, truth}};
  while (!pending.empty()) {
    auto [tensor, so_far] = pending.back();
    pending.pop_back();
    if (!tensor || of(tensor) != Truth::kNo) continue;
    if (tensor.is_argument() || has_control_input(tensor.node) || readers_[tensor.node] != 1) {
      so_far = Truth::kMaybe;
    }
    fused_[tensor.key()] = static_cast<std::uint32_t>(so_far);
    if (tensor.is_argument()) {
      for (const FlowTensor passed : flow_.passed_as(tensor, Callers::kInModel)) {
        pending.emplace_back(passed, so_far);
      }
      continue;
    }
    const Meaning& meaning = *layout_.nodes[tensor.node].kind->meaning;
    const Handing handing = meaning.name == "Squeeze" ? Handing::kFirstInput : handing_of(meaning);
    pending.emplace_back(flow_.original(tensor, handing),
                         meaning.name == "Identity" ? so_far : Truth::kMaybe);
  }
}

// Grappler removes a BiasAdd of a constant that is all zeros.
bool Fusions::may_be_zeros(FlowTensor bias) const {
  if (flow_.op_of(bias) == "Identity") bias = flow_.input(bias, 0);
  const std::string_view op = flow_.op_of(bias);
  if (op != "Const") return op == "Fill" || op == "ZerosLike";
  const Tensor tensor = layout_.node(bias.node).attr("value").tensor();
  return are_all_zero(tensor.tensor_content()) && are_all_zero(tensor.float_val()) &&
         are_all_zero(tensor.double_val());
}

}  // namespace ophist::detail
