#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "base/errors.hpp"
#include "base/name_index.hpp"
#include "base/strings.hpp"
#include "ophist/model_ops.hpp"
#include "rules/satisfies.hpp"

namespace ophist {
namespace {

struct ByDTypeNumber {
  bool operator()(DTypeValue a, DTypeValue b) const {
    if (a.code() != b.code()) return a.code() < b.code();
    return a.code() == DType::kUnknown && a.name() < b.name();
  }
};

struct AttrTally {
  void add(Value value) {
    detail::each_dtype(value, [this](DTypeValue dtype) { dtypes.insert(dtype); });
  }

  std::size_t nodes = 0;  // That set it.
  std::set<DTypeValue, ByDTypeNumber> dtypes;
};

struct OpTally {
  std::size_t nodes = 0;
  bool has_defaults = false;
  std::map<std::string_view, AttrTally> attrs;
};

using OpTallies = std::map<std::string_view, OpTally>;

void count_nodes(List<Node> nodes, const detail::NameIndex& functions, OpTallies& tallies) {
  for (const Node node : nodes) {
    if (functions.contains(node.op())) continue;
    OpTally& op = tallies[node.op()];
    ++op.nodes;
    for (const NamedValue attr : node.attrs()) {
      if (detail::starts_with(attr.name(), "_")) continue;
      AttrTally& tally = op.attrs[attr.name()];
      ++tally.nodes;
      tally.add(attr.value());
    }
  }
}

// Exporters strip the attrs that are at their default, and those dtypes need kernels too.
void count_defaults(Op definition, OpTallies& tallies) {
  const auto op = tallies.find(definition.name());
  if (op == tallies.end()) return;
  op->second.has_defaults = true;
  for (const Attr attr : definition.attrs()) {
    AttrTally& tally = op->second.attrs[attr.name()];
    if (tally.nodes < op->second.nodes) tally.add(attr.default_value());
  }
}

UsedOp as_used_op(std::string_view name, const OpTally& tally) {
  UsedOp op{std::string(name), tally.nodes, {}};
  for (const auto& [attr, seen] : tally.attrs) {
    if (seen.dtypes.empty()) continue;
    UsedOp::TypeAttr& listed = op.type_attrs.emplace_back();
    listed.name = attr;
    for (const DTypeValue dtype : seen.dtypes) listed.dtypes.push_back(dtype.name());
  }
  return op;
}

}  // namespace

Result<std::vector<UsedOp>> used_ops(const Model& model, const Store& definitions) {
  return detail::guarded([&]() -> Result<std::vector<UsedOp>> {
    OpTallies tallies;
    for (const MetaGraph meta_graph : model.meta_graphs()) {
      const Graph graph = meta_graph.graph();
      const auto functions = detail::NameIndex::of(graph.functions());
      count_nodes(graph.nodes(), functions, tallies);
      for (const Function body : graph.functions()) count_nodes(body.nodes(), functions, tallies);
    }
    for (const MetaGraph meta_graph : model.meta_graphs()) {
      for (const Op definition : meta_graph.ops()) count_defaults(definition, tallies);
    }
    std::vector<UsedOp> ops;
    for (const auto& [name, tally] : tallies) {
      const History history = definitions.history(name);
      if (history && !tally.has_defaults) count_defaults(history.at(history.size()), tallies);
      ops.push_back(as_used_op(name, tally));
    }
    return ops;
  });
}

}  // namespace ophist
