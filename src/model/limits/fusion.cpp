#include "model/limits/fusion.hpp"

#include <algorithm>
#include <string_view>

#include "base/strings.hpp"
#include "model/fix/name_list.hpp"

namespace ophist::detail {
namespace {

bool is_inference_norm(Node node) {
  const Value is_training = node.attr("is_training");
  return is_listed(node.op(), "FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3") && is_training &&
         !is_training.b();
}

// Control inputs come last.
bool has_control_input(Node node) {
  return starts_with(node.inputs()[node.inputs().size() - 1], "^");
}

template <class Items>
bool are_all_zero(const Items& items) {
  return std::all_of(items.begin(), items.end(), [](auto item) { return item == 0; });
}

}  // namespace

Fusions::Fusions(DataFlow& flow) : flow_(flow) {
  for (const FlowBody* body : flow.bodies()) {
    for (const Node node : body->nodes) {
      const bool is_bias = node.op() == "BiasAdd";
      if (!is_bias && !is_inference_norm(node)) continue;
      const bool is_in_doubt =
          has_control_input(node) || (is_bias && may_be_zeros(flow.input(*body, node, 1)));
      trace_back(flow.input(*body, node, 0), is_in_doubt ? Truth::kMaybe : Truth::kYes);
    }
  }
}

Truth Fusions::of(const FlowTensor& output) const {
  const auto entry = fused_.find(output.key());
  return entry == fused_.end() ? Truth::kNo : entry->second;
}

// Only a straight line of Identities in one body is certain. Whether any other is cleared away
// first turns on what else the signature needs.
void Fusions::trace_back(const FlowTensor& start, Truth truth) {
  std::vector<std::pair<FlowTensor, Truth>> pending = {{start, truth}};
  while (!pending.empty()) {
    auto [tensor, so_far] = pending.back();
    pending.pop_back();
    if (!tensor) continue;
    const Node node = tensor.node;
    if (!node || has_control_input(node) || !has_one_reader(tensor)) so_far = Truth::kMaybe;
    if (!fused_.emplace(tensor.key(), so_far).second) continue;
    if (node.op() != "Identity") so_far = Truth::kMaybe;
    if (node.op() == "Squeeze") pending.emplace_back(flow_.input(*tensor.body, node, 0), so_far);
    for (const FlowTensor& original : flow_.originals(tensor, Callers::kInModel)) {
      pending.emplace_back(original, so_far);
    }
  }
}

bool Fusions::has_one_reader(const FlowTensor& tensor) {
  const FlowBody& body = *tensor.body;
  const auto [entry, is_new] = readers_.try_emplace(&body, body.nodes.size());
  std::vector<std::size_t>& readers = entry->second;
  const auto count = [&](std::string_view text) {
    const std::size_t place = body.places.find(body.read(text).node);
    if (place < readers.size()) ++readers[place];
  };
  if (is_new) {
    for (const Node node : body.nodes) {
      for (const std::string_view input : node.inputs()) count(input);
    }
    for (const NamedString result : body.function.rets()) count(result.value());
  }
  return readers[body.places.find(tensor.node.name())] == 1;
}

// Grappler removes a BiasAdd of a constant that is all zeros.
bool Fusions::may_be_zeros(FlowTensor bias) {
  if (bias.node.op() == "Identity") bias = flow_.input(*bias.body, bias.node, 0);
  if (bias.node.op() != "Const") return bias.node.op() == "Fill" || bias.node.op() == "ZerosLike";
  const Tensor tensor = bias.node.attr("value").tensor();
  return are_all_zero(tensor.tensor_content()) && are_all_zero(tensor.float_val()) &&
         are_all_zero(tensor.double_val());
}

}  // namespace ophist::detail
