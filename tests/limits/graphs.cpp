#include "limits/graphs.hpp"

#include "ophist/catalog.hpp"

namespace ophist::test::limits {
namespace {

std::string each(const std::string& before, const Numbers& values, const std::string& after) {
  std::string text;
  for (const std::int64_t value : values) text.append(before + std::to_string(value)).append(after);
  return text;
}

std::string int_tensor(const std::string& name, const Numbers& dims, const Numbers& values) {
  return node(name, "Const",
              attr("value", "tensor { dtype: DT_INT32 tensor_" + shape_text(dims) +
                                each("int_val: ", values, " ") + "}"));
}

Node node_called_n(List<Node> nodes) {
  for (const Node candidate : nodes) {
    if (candidate.name() == "n") return candidate;
  }
  return {};
}

Function function_with_n(Graph graph) {
  for (const Function candidate : graph.functions()) {
    if (node_called_n(candidate.nodes())) return candidate;
  }
  return {};
}

}  // namespace

std::string string_attr(const std::string& name, const std::string& value) {
  return attr(name, "s: '" + value + "'");
}

std::string type_attr(const std::string& name, const std::string& dtype) {
  return attr(name, "type: DT_" + dtype);
}

std::string int_attr(const std::string& name, std::int64_t value) {
  return attr(name, "i: " + std::to_string(value));
}

std::string ints_attr(const std::string& name, const Numbers& values) {
  return attr(name, "list { " + each("i: ", values, " ") + "}");
}

std::string shape_text(const Numbers& dims) {
  return "shape { " + each("dim { size: ", dims, " } ") + "} ";
}

std::string reads(const Strings& inputs) {
  std::string text;
  for (const std::string& input : inputs) text += "input: '" + input + "' ";
  return text;
}

std::string placeholder(const std::string& name, const Numbers& dims) {
  return node(name, "Placeholder", attr("shape", shape_text(dims)));
}

std::string int_scalar(const std::string& name, std::int64_t value) {
  return int_tensor(name, {}, {value});
}

std::string int_vector(const std::string& name, const Numbers& values) {
  return int_tensor(name, {static_cast<std::int64_t>(values.size())}, values);
}

Subject::Subject(const std::string& graph)
    : catalog_(catalog()),
      model_(must(Model::parse(std::string(graph)))),
      function_(function_with_n(model_.served().graph())),
      node_(node_called_n(function_ ? function_.nodes() : model_.served().graph().nodes())),
      graph_facts_(catalog_, model_.served().graph()),
      facts_(graph_facts_, function_, node_) {
  REQUIRE(static_cast<bool>(node_));
}

std::vector<detail::Refusal> Subject::refusals(const Store& releases,
                                               const detail::ReleaseSet& on_gpu) const {
  return detail::KernelLimits(releases.releases())
      .refusals(node_.op(), node_.attrs(), facts_, on_gpu);
}

}  // namespace ophist::test::limits
