#include "limits/graphs.hpp"

#include "model/model_data.hpp"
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
      builder_(detail::ModelData::of(model_).decoding->builder),
      registry_(catalog_, options_),
      meanings_(registry_, builder_, model_.served()),
      context_{registry_, meanings_, model_.served().graph().producer()},
      names_(builder_),
      wiring_(layout_, model_.served().graph(), builder_, context_, names_, budget_),
      node_(wire_and_find_n()),
      graph_facts_(layout_, context_),
      facts_(graph_facts_, layout_.body_of(node_), node_) {}

detail::NodeId Subject::wire_and_find_n() {
  for (std::size_t body = 0; body < layout_.bodies.size(); ++body) wiring_.add_nodes(body);
  detail::NodeId id = 0;
  while (id < layout_.nodes.size() && layout_.node(id).name() != "n") ++id;
  REQUIRE(id < layout_.nodes.size());
  return id;
}

std::vector<detail::Refusal> Subject::refusals(const Store& releases,
                                               const detail::ReleaseSet& on_gpu) const {
  const detail::OpenLimits open = open_limits();
  const List<NamedValue> attrs = layout_.node(node_).attrs();
  const detail::LimitFindings findings = open.test(attrs, facts_, facts_.may_have_high_rank());
  return detail::KernelLimits(releases.releases())
      .refusals(open, findings, attrs, detail::ReleaseSet().set(), on_gpu);
}

}  // namespace ophist::test::limits
