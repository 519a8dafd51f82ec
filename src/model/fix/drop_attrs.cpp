#include "model/fix/drop_attrs.hpp"

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.hpp"
#include "ophist/console.hpp"
#include "ophist/graph.hpp"

namespace ophist::detail {
namespace {

// Every op that is defined or used, and the attrs that go with it.
class KnownAttrs {
 public:
  void add(Op op) {
    std::set<std::string_view>& names = by_op_[op.name()];
    for (const Attr attr : op.attrs()) names.insert(attr.name());
  }

  void add(const Store& store) {
    for (const History history : store.histories()) {
      for (const Op op : history) add(op);
    }
  }

  void add(List<Node> nodes) {
    for (const Node node : nodes) {
      std::set<std::string_view>& names = by_op_[node.op()];
      for (const NamedValue attr : node.attrs()) names.insert(attr.name());
    }
  }

  [[nodiscard]] Status check(std::string_view given) const {
    const std::size_t dot = given.rfind('.');
    if (dot == 0 || dot == std::string_view::npos || dot + 1 == given.size()) {
      return Error(ErrorCode::kBadRequest, in_quotes(given) + " does not name an attr of an op",
                   "write it as OP.ATTR, such as MatMul.grad_a");
    }
    const std::string_view op = given.substr(0, dot);
    const std::string_view attr = given.substr(dot + 1);
    const auto refuse = [&](const std::string& cause, std::string hint) {
      return Error(ErrorCode::kBadRequest, in_quotes(given) + " cannot be dropped: " + cause,
                   std::move(hint));
    };
    const auto found = by_op_.find(op);
    if (found == by_op_.end()) {
      std::vector<std::string_view> ops;
      for (const auto& entry : by_op_) ops.push_back(entry.first);
      return refuse("no release has that op, and nor has the model", did_you_mean(op, ops));
    }
    const std::set<std::string_view>& attrs = found->second;
    if (attrs.count(attr) != 0) return Done{};
    return refuse("the op has no such attr in any release, nor in the model",
                  did_you_mean(attr, {attrs.begin(), attrs.end()}));
  }

 private:
  std::map<std::string_view, std::set<std::string_view>> by_op_;
};

}  // namespace

Status check_drop_attrs(const Model& model, const Store& releases, const CheckOptions& options) {
  if (options.drop_attrs.empty()) return Done{};
  KnownAttrs known;
  known.add(releases);
  if (options.more_defaults != nullptr) known.add(*options.more_defaults);
  for (const Op op : options.custom_ops) known.add(op);
  for (const MetaGraph meta_graph : model.meta_graphs()) {
    for (const Op op : meta_graph.ops()) known.add(op);
    known.add(meta_graph.graph().nodes());
    for (const Function function : meta_graph.graph().functions()) known.add(function.nodes());
  }
  for (const std::string& given : options.drop_attrs) {
    if (Status status = known.check(given); !status) return status;
  }
  return Done{};
}

}  // namespace ophist::detail
