#include "fix/converting.hpp"

#include <sstream>

#include "message/decode.hpp"
#include "model/schema.hpp"
#include "ophist/catalog.hpp"
#include "support/encode.hpp"

namespace ophist::test::converting {
namespace {

// `before + word + after` for each word.
std::string around_each(const std::string& words, const std::string& before,
                        const std::string& after) {
  std::istringstream stream(words);
  std::string text;
  for (std::string word; stream >> word;) text.append(before).append(word).append(after);
  return text;
}

std::string integers_of(Tensor tensor) {
  std::string text;
  for (const std::int32_t value : tensor.int_val()) text += ' ' + std::to_string(value);
  for (const std::int64_t value : tensor.int64_val()) text += ' ' + std::to_string(value);
  return text;
}

}  // namespace

std::string typed(const std::string& key, const std::string& dtype) {
  return attr(key, "type: DT_" + dtype);
}

std::string ints(const std::string& key, const std::string& numbers) {
  return attr(key, "list { " + around_each(numbers, "i: ", " ") + '}');
}

std::string inputs(const std::string& names) { return around_each(names, "input: '", "' "); }

std::string given(const std::string& name, const std::string& dtype, const std::string& dims) {
  const std::string shape =
      dims == "?" ? "unknown_rank: true " : around_each(dims, "dim { size: ", " } ");
  return node(name, "Placeholder", typed("dtype", dtype) + attr("shape", "shape { " + shape + '}'));
}

std::string int32_constant(const std::string& name, int value) {
  const std::string tensor = "dtype: DT_INT32 tensor_shape {} int_val: " + std::to_string(value);
  return node(name, "Const", typed("dtype", "INT32") + attr("value", "tensor { " + tensor + " }"));
}

Strings listing(List<Node> nodes) {
  Strings lines;
  for (const Node each : nodes) {
    if (each.op() == "Placeholder") continue;
    std::string line = std::string(each.name()) + " = " + std::string(each.op()) + '(';
    for (const std::string_view input : each.inputs()) {
      line.append(line.back() == '(' ? "" : " ").append(input);
    }
    line += ')' + integers_of(each.attr("value").tensor());
    for (const NamedValue named : each.attrs()) {
      if (each.op() == "Const" || named.name()[0] == '_') continue;
      line += ' ' + std::string(named.name()) + '=' + summarize(named.value());
    }
    lines.push_back(line);
  }
  return lines;
}

Converter::Converter() : store(catalog()) {}

FixRequest Converter::request_for(const std::string& release) const {
  const ReleaseChoice choice = must(infer_release(store.releases(), release));
  FixRequest request{choice.older};
  request.newer = choice.newer;
  return request;
}

FixedModel Converter::fix(const std::string& bytes, const FixRequest& request) const {
  return must(fix_model_in_memory(must(Model::parse(bytes)), store, request));
}

std::string Converter::fixed(const std::string& graph, const std::string& release) const {
  const FixRequest request = request_for(release);
  const FixedModel text = fix(graph, request);
  for (const ModelProblem& problem : text.report.obstacles) FAIL(problem.op, ": ", problem.message);
  const Model model = must(Model::parse(graph));
  CHECK_FALSE(must(check_model(model, store)).outcomes[request.release.index()].stops_fix);

  const FixedModel binary = fix(encode(detail::schema::kGraph, graph), request);
  detail::Builder builder;  // It gives equal messages one reference.
  CHECK(must(decode_wire(detail::schema::kGraph, binary.bytes, "binary", builder)) ==
        must(decode_text(detail::schema::kGraph, text.bytes, "text", builder)));
  return text.bytes;
}

Strings Converter::fixed_nodes(const std::string& graph, const std::string& release) const {
  const std::string text = fixed(graph, release);
  const Model model = must(Model::parse(text));
  return listing(model.meta_graphs()[0].graph().nodes());
}

Strings Converter::adapters(const std::string& graph, const std::string& release) const {
  const FixRequest request = request_for(release);
  const FixReport report = fix(graph, request).report;
  const Model model = must(Model::parse(graph));
  CHECK(must(check_model(model, store)).outcomes[request.release.index()].stops_fix ==
        !report.obstacles.empty());
  if (!report.obstacles.empty()) return {"refused"};
  Strings names;
  for (const FixReport::Rewritten& each : report.rewritten) names.push_back(each.adapter);
  return names;
}

}  // namespace ophist::test::converting
