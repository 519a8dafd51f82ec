// The three versions of FusedBatchNorm, and its running averages.
#include <utility>

#include "model/fix/adapter.hpp"

namespace ophist::detail::adapt {
namespace {

constexpr std::string_view kFactor = "exponential_avg_factor";

// The sixth output is scratch space that only FusedBatchNormGradV3 takes. A release without the one
// op lacks the other too, and its adapter leaves that input out.
Proposals batch_norm_v2(const Subject& subject) {
  if (subject.dtype("U") != DType::kFloat) return {};
  NewNodes nodes(subject);
  Operands outputs = outputs_of(nodes.add("FusedBatchNormV2", first_inputs(5), subject.attrs()), 5);
  outputs.push_back(nodes.float_scalar(0));
  nodes.finish(outputs);
  return proposal_of(std::move(nodes));
}

Proposals batch_norm_gradient_v2(const Subject& subject) {
  return as_op(subject, "FusedBatchNormGradV2", 5, subject.attrs());
}

Proposals batch_norm_v1(const Subject& subject) {
  if (subject.dtype("T") != subject.dtype("U")) return {};
  return as_op(subject, subject.op().substr(0, subject.op().size() - 2), "U");
}

Proposals without_unused_factor(const Subject& subject) {
  if (subject.attr("is_training").b()) return {};
  return as_op(subject, subject.op(), kFactor);
}

// In training, the older op takes no averages and gives the mean and the variance of the batch.
Proposals separate_averages(const Subject& subject) {
  constexpr DType kFloat = DType::kFloat;
  const float factor = subject.attr(kFactor).f();
  if (!subject.attr("is_training").b() || factor == 1 || subject.inputs()[3].dtype != kFloat) {
    return {};
  }
  NewNodes nodes(subject);
  const Operand empty =
      nodes.with_shape(nodes.constant(kFloat, "tensor_shape { " + shape_fields({0}) + '}'), {0});
  const Operand batch =
      nodes.add(subject.op(), {input(0), input(1), input(2), empty, empty}, subject.attrs(kFactor));
  const Operand old_share = nodes.float_scalar(1 - factor);
  const Operand new_share = nodes.float_scalar(factor);
  Operands outputs = outputs_of(batch, subject.outputs().size());
  for (const std::size_t i : {1U, 2U}) {  // The mean and the variance, which are inputs 3 and 4.
    const Operand kept = nodes.add("Mul", {old_share, input(i + 2)}, kFloat);
    const Operand added = nodes.add("Mul", {new_share, outputs[i]}, kFloat);
    outputs[i] = nodes.add("Add", {kept, added}, kFloat);
  }
  nodes.finish(outputs);
  return proposal_of(std::move(nodes));
}

constexpr std::string_view kBatchNorms = "FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3";

constexpr std::array kBatchNormAdapters = {
    Adapter{"unused-average", kBatchNorms, "inference keeps no running averages",
            without_unused_factor},
    Adapter{"running-average", kBatchNorms, "the same weighted sums are taken after the op",
            separate_averages},
    Adapter{"batch-norm-v2", "FusedBatchNormV3",
            "the newer op only adds an output of scratch space", batch_norm_v2},
    Adapter{"batch-norm-grad-v2", "FusedBatchNormGradV3",
            "the newer op only adds an input of scratch space", batch_norm_gradient_v2},
    Adapter{"batch-norm-v1", "FusedBatchNormV2 FusedBatchNormGradV2",
            "both of its dtypes are the same", batch_norm_v1},
};

}  // namespace

AdapterTable batch_norm_adapters() { return AdapterTable::of<kBatchNormAdapters, 16>(); }

}  // namespace ophist::detail::adapt
