#include <algorithm>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "ophist/catalog.hpp"
#include "ophist/model_ops.hpp"
#include "ophist/print.hpp"

namespace ophist::cli {
namespace {

// A sparse or a composite tensor has several.
void add_tensor_names(TensorInfo tensor, std::vector<std::string_view>& names) {
  for (const std::string_view name : {tensor.name(), tensor.sparse_indices(),
                                      tensor.sparse_values(), tensor.sparse_dense_shape()}) {
    if (!name.empty()) names.push_back(name);
  }
  for (const TensorInfo component : tensor.components()) add_tensor_names(component, names);
}

std::vector<std::string_view> tensor_names(TensorInfo tensor) {
  std::vector<std::string_view> names;
  add_tensor_names(tensor, names);
  return names;
}

bool has_rank(Shape shape) { return shape && !shape.unknown_rank(); }

Json tensors_json(List<NamedTensor> tensors) {
  Json json = Json::object();
  for (const NamedTensor entry : tensors) {
    const TensorInfo tensor = entry.tensor();
    const Json dims = Json::array(tensor.shape().dims(), [](Dim dim) { return Json(dim.size()); });
    json.add(entry.name(), Json::object()
                               .add("tensors", Json::array(tensor_names(tensor)))
                               .add("dtype", tensor.dtype().name())
                               .add("shape", has_rank(tensor.shape()) ? dims : Json()));
  }
  return json;
}

Json inspection_json(const Model& model, const std::vector<UsedOp>& ops) {
  const MetaGraph served = model.served();
  Json signatures = Json::object();
  for (const Signature signature : served.signatures()) {
    if (!signature.is_callable()) continue;
    signatures.add(signature.name(), Json::object()
                                         .add("method", signature.method_name())
                                         .add("inputs", tensors_json(signature.inputs()))
                                         .add("outputs", tensors_json(signature.outputs())));
  }
  Json by_name = Json::object();
  for (const UsedOp& op : ops) {
    Json dtypes = Json::object();
    for (const UsedOp::TypeAttr& attr : op.type_attrs)
      dtypes.add(attr.name, Json::array(attr.dtypes));
    by_name.add(op.name, Json::object().add("count", op.count).add("dtypes", dtypes));
  }
  return Json::object()
      .add("form", to_string(model.form()))
      .add("producer", Json::unless_empty(served.tensorflow_version()))
      .add("graphdef_version", served.graph().producer())
      .add("tags", Json::array(model.meta_graphs(),
                               [](MetaGraph graph) { return Json::array(graph.tags()); }))
      .add("nodes", model.node_count())
      .add("signatures", signatures)
      .add("ops", by_name);
}

std::string shape_text(Shape shape) {
  if (!has_rank(shape)) return "of any shape";
  std::vector<std::string> sizes;
  for (const Dim dim : shape.dims())
    sizes.push_back(dim.size() < 0 ? "?" : std::to_string(dim.size()));
  return '[' + joined(sizes) + ']';
}

void print_tensors(std::string_view role, List<NamedTensor> tensors, Output& out) {
  for (const NamedTensor entry : tensors) {
    const TensorInfo tensor = entry.tensor();
    const std::string type = tensor.components().empty()
                                 ? summarize(tensor.dtype()) + ' ' + shape_text(tensor.shape())
                                 : "composite";
    out.put("  ").put(role).put(entry.name(), Style::kBold).put(": " + type + ' ');
    out.line('(' + joined(tensor_names(tensor)) + ')', Style::kDim);
  }
}

void print_summary(const Model& model, Output& out) {
  const MetaGraph served = model.served();
  const std::string release(served.tensorflow_version());
  out.line(std::string(model.is_binary() ? "a binary " : "a text ") +
               std::string(to_string(model.form())) +
               (release.empty() ? "" : " from TensorFlow " + release) + ", GraphDef version " +
               std::to_string(served.graph().producer()),
           Style::kBold);
  for (const MetaGraph meta_graph : model.meta_graphs()) {
    const Graph graph = meta_graph.graph();
    out.line((meta_graph.tags().empty() ? "" : "tagged " + joined(meta_graph.tags()) + ": ") +
             counted(graph.nodes().size(), "node") + " at the top level, and " +
             counted(graph.functions().size(), "function"));
  }
  for (const Signature signature : served.signatures()) {
    if (!signature.is_callable()) continue;
    out.line();
    out.put("signature ").line(signature.name(), Style::kBold);
    print_tensors("input  ", signature.inputs(), out);
    print_tensors("output ", signature.outputs(), out);
  }
}

void print_used_ops(const std::vector<UsedOp>& ops, Output& out) {
  constexpr std::size_t kWidestName = 36;
  std::size_t name_width = 0;
  std::size_t count_width = 0;
  for (const UsedOp& op : ops) {
    name_width = std::max(name_width, std::min(op.name.size(), kWidestName));
    count_width = std::max(count_width, std::to_string(op.count).size());
  }
  out.line();
  out.line(counted(ops.size(), "op"), Style::kBold);
  for (const UsedOp& op : ops) {
    std::string types;
    for (const UsedOp::TypeAttr& attr : op.type_attrs) {
      std::vector<std::string> names;
      for (const std::string& name : attr.dtypes) {
        const std::optional<DType> dtype = parse_dtype(name);
        names.push_back(dtype ? summarize(DTypeValue(*dtype)) : name);
      }
      types += (types.empty() ? "  " : "; ") + attr.name + ": " + joined(names);
    }
    const std::string count = std::to_string(op.count);
    out.put(std::string(2 + count_width - count.size(), ' ') + count + "  ");
    out.put(types.empty() ? op.name : padded(op.name, name_width));
    out.wrap(types, count_width + name_width + 6);
  }
}

}  // namespace

Outcome run_inspect(const Arguments& arguments, Output& out) {
  const auto model = Model::load(arguments.operands()[0]);
  if (!model) return model.error();
  const auto ops = used_ops(*model, catalog());
  if (!ops) return ops.error();
  if (arguments.has(Option::kJson)) {
    out.json(inspection_json(*model, *ops));
  } else {
    print_summary(*model, out);
    print_used_ops(*ops, out);
  }
  return Exit::kSuccess;
}

}  // namespace ophist::cli
