// A text model has to parse by the schema of each release.
#include "checking.hpp"
#include "model/text/unparsed.hpp"

namespace ophist::test {
namespace {

std::string weights(const std::string& values) {
  return node(
      "w", "Const",
      typed("DT_FLOAT", "dtype") + attr("value", "tensor { dtype: DT_FLOAT " + values + " }"));
}

std::string many_floats() { return repeated("float_val: 0.5 ", 200); }

TEST_CASE_FIXTURE(CatalogChecker, "a field that is newer than the release") {
  const std::string typed_node = node("a", "NoOp", "experimental_type { type_id: TFT_PRODUCT } ");
  CHECK(check(typed_node, "2.7") == "ok yes");
  CHECK(check(typed_node, "2.6") == "fixable no, text-field");
  const std::string iterator = node("a", "NoOp", "experimental_type { type_id: TFT_ITERATOR } ");
  CHECK(check(iterator, "2.9") == "fixable no, text-field");
  CHECK(check(iterator, "2.10") == "ok yes");

  const std::string controlled =
      library(function("f", node("n", "NoOp"))) + "\n" + node("a", "NoOp");
  const std::string with_ret =
      replaced(controlled, "node_def", "control_ret { key: 'c' value: 'n' } node_def");
  CHECK(check(controlled, "1.10") == "ok unknown");
  CHECK(check(with_ret, "1.10") == "fails no, text-field");
  CHECK(check(weights(many_floats() + "float8_val: ''"), "2.11") == "fails no, text-field");
  CHECK(check(weights(many_floats() + "uint32_val: 1"), "1.3") == "fails no, text-field");
}

TEST_CASE_FIXTURE(CatalogChecker, "fields go by the number of a release that is added") {
  const std::string text =
      node("a", "NoOp", "experimental_debug_info { original_func_names: 'f' }");
  const std::string ops = "op { name: 'NoOp' }";
  releases = must(with_releases(
      releases, {{"a", "1.9.1", {}, ops}, {"b", "2.2", {}, ops}, {"c", "2.5", {}, ops}}));
  CHECK(check(text, "1.9.1") == "fixable no, text-field, text-field");
  CHECK(check(text, "2.2") == "ok unknown, text-field");
  CHECK(check(text, "2.5") == "ok unknown");
}

TEST_CASE_FIXTURE(CatalogChecker, "a dtype by name, but not by number") {
  const auto noted = [](const std::string& dtype) {
    return node("a", "NoOp", typed(dtype, "_note"));
  };
  CHECK(check(noted("DT_INT4"), "2.15") == "ok yes");
  CHECK(check(noted("DT_INT4"), "2.14") == "fails no, text-field");
  CHECK(check(noted("DT_FLOAT8_E4M3FNUZ"), "2.18") == "fails no, text-field");
  CHECK(check(noted("29"), "2.14") == "ok yes");
  CHECK(contains(report(noted("DT_FLAOT")).problems[0].message, "did you mean 'DT_FLOAT'?"));

  const std::string listed =
      "meta_info_def { stripped_op_list { op { name: 'A' input_arg { type: DT_INT4 } } } } ";
  CHECK(check(listed + "graph_def { " + noted("DT_HALF") + '}', "2.14") ==
        "fixable no, text-field");
  CHECK(check(listed + "graph_def { " + noted("DT_INT4") + '}', "2.14") == "fails no, text-field");
}

TEST_CASE_FIXTURE(CatalogChecker, "a field that no release has is located") {
  const CheckReport result = report(node("a", "NoOp") + node("b", "NoOp", "devise: '' "));
  REQUIRE(result.problems.size() == 1);
  CHECK(contains(result.problems[0].message,
                 "NodeDef has no field 'devise'; did you mean 'device'?"));
  CHECK(result.problems[0].location.line == 2);
  CHECK_FALSE(result.passes());

  for (const char* fields : {"saver_def { shared: true }", "saver_def { version: V9 }",
                             "asset_file_def { tensor_info { nam: '' } }",
                             "signature_def { value { inputs { value { kind: 1 } } } }",
                             "collection_def { value { node_list { values: '' } } }"}) {
    CHECK_MESSAGE(check(saved_model(node("a", "NoOp"), fields)) == "fails no, text-field", fields);
  }
  CHECK(check(weights(many_floats() + "flot_val: 1")) == "fails no, text-field");
}

TEST_CASE("every value is checked, kept or not") {
  for (const char* bad :
       {"float_val: half", "float_val: '1'", "float_val: 0x1", "float_val 1", "float_val: [1, x]",
        "int_val: 1.5", "int_val: 4000000000", "bool_val: 2", "uint32_val: -1", "string_val: 1",
        "tensor_content: '\\8'", ",, float_val: 1"}) {
    for (const std::string& values : {many_floats() + bad, bad + (' ' + many_floats())}) {
      CHECK_MESSAGE(!Model::parse(weights(values)), bad);
    }
  }
  for (const char* bad : {"saver_def { max_to_keep: 'x' }", "asset_file_def { filename: 1 }",
                          "object_graph_def { nodes { asset {} constant {} } }",
                          "asset_file_def { tensor_info {} tensor_info {} }"}) {
    CHECK_MESSAGE(!Model::parse(saved_model(node("a", "NoOp"), bad)), bad);
  }
}

TEST_CASE("weights keep their dtype and shape, and small tensors their values") {
  const auto tensor_of = [](const Model& model) {
    return model.served().graph().nodes()[0].attr("value").tensor();
  };
  for (const std::string& values : {many_floats(), repeated("float_val: -inf, ", 200),
                                    "tensor_content: '}" + std::string(2000, 'w') + "' ",
                                    "float_val: [" + repeated("1e3f, ", 400) + "2] "}) {
    const Model model = must(Model::parse(weights(values + "tensor_shape { dim { size: 7 } }")));
    CHECK(tensor_of(model).is_skipped());
    CHECK(tensor_of(model).dtype() == DType::kFloat);
    CHECK(tensor_of(model).shape().dims()[0].size() == 7);
  }
  const Model small = must(Model::parse(weights("string_val: '}' float_val: 1; float_val: 2")));
  CHECK_FALSE(tensor_of(small).is_skipped());
  CHECK(tensor_of(small).float_val().size() == 2);
  CHECK(tensor_of(small).string_val()[0] == "}");
}

TEST_CASE_FIXTURE(CatalogChecker, "the fields that have to go for a release") {
  const std::string text =
      node("a", "NoOp",
           "experimental_type { args { type_id: TFT_ITERATOR } args { type_id: TFT_ENCODED } } ") +
      node("b", "NoOp", attr("_note", "list { type: [DT_HALF, DT_INT4] }")) +
      "debug_info { files: 'f' }";
  const Model model = must(Model::parse(text));
  const auto fields = detail::unparsed_fields(detail::ModelData::of(model), at("2.8").older);
  REQUIRE(fields.size() == 3);
  CHECK((fields[0].name_offset == text.find("experimental_type") && fields[0].is_dispensable));
  CHECK((fields[1].item_offset == text.find("DT_INT4") && !fields[1].is_dispensable));
  CHECK((fields[2].name_offset == text.find("debug_info") && fields[2].is_dispensable));
  CHECK(detail::unparsed_fields(detail::ModelData::of(model), at("2.18").older).empty());
}

}  // namespace
}  // namespace ophist::test
