#include "model/check/facts/flow.hpp"

#include <array>
#include <utility>

#include "model/limits/rows_by_op.hpp"

namespace ophist::detail {
namespace {

struct HandingOps {
  std::string_view ops;
  Handing handing;
};

constexpr std::array kHandingOps = {
    HandingOps{"Identity StopGradient PreventGradient Snapshot EnsureShape CheckNumerics Enter "
               "Switch RefIdentity RefEnter RefSwitch Exit",
               Handing::kFirstInput},
    HandingOps{"IdentityN", Handing::kEachInput},
};

// A loop's body has a few Identities between an argument and its result. This ends a cycle of them.
constexpr int kMostCopiesInLoop = 16;

}  // namespace

Handing handing_of(const Meaning& meaning) {
  if (meaning.role == Role::kCall || meaning.function != Meaning::kNoFunction) {
    return Handing::kCall;
  }
  if (meaning.role == Role::kBranch) return Handing::kBranch;
  if (meaning.role == Role::kLoop) return Handing::kLoop;
  static constexpr RowsByOp<kHandingOps, 32> kIndex;
  const HandingOps* const row = kIndex.first_row(meaning.name);
  return row == nullptr ? Handing::kNone : row->handing;
}

std::string_view DataFlow::op_of(const FlowTensor& tensor) const {
  if (!tensor || tensor.is_argument()) return {};
  return layout_.nodes[tensor.node].kind->meaning->name;
}

std::size_t DataFlow::function_in(NodeId node, std::string_view attr) const {
  const Blob func = Access::blob(layout_.node(node).attr(attr).func());
  return meanings_.function(func[OPHIST_SLOT(kFunc, name)]);
}

FlowTensor DataFlow::returned(std::size_t function, std::size_t index) const {
  if (function == Meaning::kNoFunction) return {};
  const auto body = static_cast<std::uint32_t>(function + 1);
  return tensor_in(body, layout_.results_of(body), index);
}

bool DataFlow::keeps_through_loop(NodeId loop, std::size_t index) const {
  FlowTensor result = returned(function_in(loop, "body"), index);
  for (int i = 0; i < kMostCopiesInLoop && op_of(result) == "Identity"; ++i) {
    result = input(result, 0);
  }
  return result.is_argument() && result.index == index;
}

FlowTensor DataFlow::original(const FlowTensor& output, Handing handing) const {
  switch (handing) {
    case Handing::kFirstInput:
      return input(output, 0);
    case Handing::kLoop:
      if (!keeps_through_loop(output.node, output.index)) return {};
      [[fallthrough]];
    case Handing::kEachInput:
      return input(output, output.index);
    case Handing::kCall: {
      const Meaning& meaning = *layout_.nodes[output.node].kind->meaning;
      const bool is_in_attr = meaning.role == Role::kCall;
      return returned(is_in_attr ? function_in(output.node, "f") : meaning.function, output.index);
    }
    default:
      return {};
  }
}

// From the last call to the first, so that each list is in the order of the file.
void DataFlow::link_calls() {
  first_calls_.assign(layout_.bodies.size(), kNoCall);
  links_.resize(layout_.calls.size());
  auto caller = static_cast<std::uint32_t>(layout_.bodies.size() - 1);
  for (auto i = static_cast<std::uint32_t>(links_.size()); i-- > 0;) {
    const Layout::Call& call = layout_.calls[i];
    while (call.node < layout_.bodies[caller].first) --caller;
    links_[i] = {caller, std::exchange(first_calls_[call.body], i)};
  }
}

FlowTensor DataFlow::passed_by(std::uint32_t call, std::uint32_t index, Callers callers) const {
  const Layout::Call& made = layout_.calls[call];
  if (made.is_nested) return {};
  const FlowTensor caller{links_[call].caller, made.node, 0};
  const Meaning& meaning = *layout_.nodes[made.node].kind->meaning;
  if (meaning.role == Role::kBranch) return input(caller, index + std::size_t{1});
  const bool is_plain = meaning.role == Role::kCall || meaning.function == made.body - 1;
  const bool passes = meaning.role == Role::kLoop ? keeps_through_loop(made.node, index)
                                                  : is_plain && callers == Callers::kInModel;
  return passes ? input(caller, index) : FlowTensor();
}

std::vector<FlowTensor> DataFlow::passed_as(const FlowTensor& argument, Callers callers) {
  if (first_calls_.empty()) link_calls();
  // A function that is in the library twice has the calls of its first copy.
  const std::size_t body =
      meanings_.function(name_ref_of(layout_.bodies[argument.body].function)) + 1;
  std::vector<FlowTensor> found;
  for (std::uint32_t call = first_calls_[body]; call != kNoCall; call = links_[call].next) {
    found.push_back(passed_by(call, argument.index, callers));
    if (!found.back()) return {};
  }
  return found;
}

}  // namespace ophist::detail
