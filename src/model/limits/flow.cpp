#include "model/limits/flow.hpp"

#include <array>

#include "base/words.hpp"
#include "model/limits/rows_by_op.hpp"
#include "ops/access.hpp"

namespace ophist::detail {
namespace {

// How an op hands tensors on unchanged.
enum class Handing { kNone, kFirstInput, kEachInput, kCall, kBranch, kLoop };

struct HandingOps {
  std::string_view ops;
  Handing handing;
};

constexpr std::array kHandingOps = {
    HandingOps{"Identity StopGradient PreventGradient Snapshot EnsureShape CheckNumerics Enter "
               "Switch RefIdentity RefEnter RefSwitch Exit",
               Handing::kFirstInput},
    HandingOps{"IdentityN", Handing::kEachInput},
    HandingOps{"PartitionedCall StatefulPartitionedCall", Handing::kCall},
    HandingOps{"If StatelessIf Case StatelessCase", Handing::kBranch},
    HandingOps{"While StatelessWhile", Handing::kLoop},
};

Handing handing_of(Node node) {
  static constexpr RowsByOp kIndex(kHandingOps);
  const std::uint64_t rows = kIndex.rows_of(node.op());
  return rows == 0 ? Handing::kNone : kHandingOps[count_trailing_zeros(rows)].handing;
}

// Finding an output by its name is a linear search, and the whole check has to stay linear.
constexpr std::size_t kMostOutputsSearched = 256;
// A loop's body has a few Identities between an argument and its result. This ends a cycle of them.
constexpr int kMostCopiesInLoop = 16;

}  // namespace

FlowKey FlowTensor::key() const {
  // Equal nodes of two functions share a record, so the function is part of the key.
  return {std::uint64_t{Access::blob(body->function).ref} << 32U | Access::blob(node).ref, index};
}

const FlowBody& DataFlow::body(Function function) {
  const auto [entry, is_new] = bodies_.try_emplace(Access::blob(function).ref);
  FlowBody& body = entry->second;
  if (!is_new) return body;
  const List<Arg> arguments = function.signature().inputs();
  body.function = function;
  body.nodes = function ? function.nodes() : graph_.nodes();
  body.places.reset(body.nodes.size() + arguments.size());
  std::size_t place = 0;
  for (const Node node : body.nodes) body.places.insert(node.name(), place++);
  for (const Arg argument : arguments) body.places.insert(argument.name(), place++);
  return body;
}

std::vector<const FlowBody*> DataFlow::bodies() {
  std::vector<const FlowBody*> all = {&body({})};
  for (const Function function : graph_.functions()) all.push_back(&body(function));
  return all;
}

Function DataFlow::function(std::string_view name) {
  if (!functions_) functions_ = NameIndex::of(graph_.functions());
  return graph_.functions()[functions_->find(name)];
}

std::optional<std::size_t> DataFlow::output_index(Node node, const InputName& name) {
  if (name.output.empty()) return name.index;
  if (node.attr("_output_shapes").list().shapes().size() == 1) return name.index;
  const History history = releases_.history(node.op());
  const Op op = history ? history.at(history.size()) : function(node.op()).signature();
  std::size_t first = 0;
  for (const Arg output : op.outputs()) {
    if (output.name() == name.output) return first + name.index;
    if (!output.number_attr().empty() || !output.type_list_attr().empty()) break;
    if (++first == kMostOutputsSearched) break;
  }
  return std::nullopt;
}

FlowTensor DataFlow::find(const FlowBody& body, std::string_view text) {
  const InputName name = body.read(text);
  const std::size_t place = body.places.find(name.node);
  if (name.is_control || place == NameIndex::kAbsent) return {};
  if (place >= body.nodes.size()) return {&body, Node(), place - body.nodes.size()};
  const Node node = body.nodes[place];
  const std::optional<std::size_t> index = output_index(node, name);
  return index ? FlowTensor{&body, node, *index} : FlowTensor();
}

FlowTensor DataFlow::input(const FlowBody& body, Node node, std::size_t index) {
  return index < node.inputs().size() ? find(body, node.inputs()[index]) : FlowTensor();
}

const std::vector<DataFlow::Call>& DataFlow::calls_of(Function function) {
  if (!calls_) {
    auto& calls = calls_.emplace();
    for (const FlowBody* body : bodies()) {
      for (const Node node : body->nodes) {
        const Call call{body, node};
        if (this->function(node.op())) calls[node.op()].push_back(call);
        for (const NamedValue attr : node.attrs()) {
          if (const Func func = attr.value().func()) calls[func.name()].push_back(call);
          for (const Func func : attr.value().list().funcs()) calls[func.name()].push_back(call);
        }
      }
    }
  }
  return (*calls_)[function.name()];
}

FlowTensor DataFlow::returned(Function function, std::size_t index) {
  if (index >= function.signature().outputs().size()) return {};
  return find(body(function), function.ret(function.signature().outputs()[index].name()));
}

bool DataFlow::keeps_through_loop(Node loop, std::size_t index) {
  FlowTensor result = returned(function(loop.attr("body").func().name()), index);
  for (int i = 0; i < kMostCopiesInLoop && result.node.op() == "Identity"; ++i) {
    result = input(*result.body, result.node, 0);
  }
  return result && !result.node && result.index == index;
}

FlowTensor DataFlow::passed_by(const Call& call, const FlowTensor& argument, Callers callers) {
  const Handing handing = handing_of(call.node);
  const std::size_t index = argument.index;
  if (handing == Handing::kBranch) return input(*call.body, call.node, index + 1);
  const bool is_plain =
      handing == Handing::kCall || call.node.op() == argument.body->function.name();
  const bool passes = handing == Handing::kLoop ? keeps_through_loop(call.node, index)
                                                : is_plain && callers == Callers::kInModel;
  return passes ? input(*call.body, call.node, index) : FlowTensor();
}

FlowTensor DataFlow::original_of_output(const FlowTensor& output) {
  const Node node = output.node;
  switch (handing_of(node)) {
    case Handing::kFirstInput:
      return input(*output.body, node, 0);
    case Handing::kLoop:
      if (!keeps_through_loop(node, output.index)) return {};
      [[fallthrough]];
    case Handing::kEachInput:
      return input(*output.body, node, output.index);
    case Handing::kCall:
      return returned(function(node.attr("f").func().name()), output.index);
    default:
      return returned(function(node.op()), output.index);
  }
}

std::vector<FlowTensor> DataFlow::originals(const FlowTensor& tensor, Callers callers) {
  std::vector<FlowTensor> found;
  if (tensor.node) {
    if (const FlowTensor original = original_of_output(tensor)) found.push_back(original);
    return found;
  }
  for (const Call& call : calls_of(tensor.body->function)) {
    found.push_back(passed_by(call, tensor, callers));
    if (!found.back()) return {};
  }
  return found;
}

}  // namespace ophist::detail
