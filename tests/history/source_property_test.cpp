// Any definition that the specs can express reads back the same from REGISTER_OP source.
#include <random>

#include "ophist/op_builder.hpp"
#include "support/support.hpp"

namespace ophist::test {
namespace {

// Makes one random definition twice over: as the fields of an OpDef, and as calls of a builder.
class RandomDefinition {
 public:
  RandomDefinition(std::mt19937& random, const std::string& name)
      : random_(random), builder_(name), fields_("name: '" + name + "' ") {
    for (std::size_t i = below(5); i > 0; --i) add_attr("a" + std::to_string(i));
    for (std::size_t i = below(5); i > 0; --i) add_arg(std::to_string(i));
    add_flags();
    if (chance()) {
      const std::int32_t version = static_cast<std::int32_t>(below(4000)) - 5;
      builder_.deprecated(version, "Use \"B\"\n\\ \xC3\xA9");
      fields_ += "deprecation { version: " + std::to_string(version) +
                 R"( explanation: 'Use "B"\n\\ \303\251' })";
    }
    builder_.doc("Does \"it\"); twice.\n\nAt\n  length.\n" + doc_);
    fields_ += R"(summary: 'Does "it"); twice.' description: 'At\n  length.')";
  }

  [[nodiscard]] const OpBuilder& builder() const { return builder_; }
  [[nodiscard]] std::string text() const { return "op { " + fields_ + " }\n"; }

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }
  bool chance() { return below(3) == 0; }
  std::string pick(const Strings& choices) { return choices[below(choices.size())]; }
  std::string spaced(const std::string& symbol) {
    const std::string before = pick({"", " ", "\n"});
    return before + symbol + pick({"", " ", "\t "});
  }

  // In braces, a dtype's name cannot have a '_'.
  std::string dtype(bool in_braces) {
    for (;;) {
      const std::string_view name = dtype_name(static_cast<DType>(1 + below(33)));
      if (!in_braces || name.find('_', 3) == std::string_view::npos) return std::string(name);
    }
  }

  static std::string bare(const std::string& dtype) { return summarize(*parse_dtype(dtype)); }

  std::string quoted_bytes() {
    std::string text = "'";
    for (std::size_t i = below(4); i > 0; --i) {
      text +=
          pick({"x", "\\'", "\"", "\\\\", "}", ", ", "#", "\\000", "\\377", "\\n", "01", ")\""});
    }
    return text + "'";
  }

  // A value's field, and its text.
  std::pair<std::string, std::string> value(const std::string& kind) {
    if (kind == "string") return {"s", quoted_bytes()};
    if (kind == "int") return {"i", pick({"0", "-1", "100", "-9223372036854775808"})};
    if (kind == "float") return {"f", pick({"0", "-0.0", "1e-05", "0.001", "-inf", "3.40282e38"})};
    if (kind == "bool") return {"b", pick({"true", "False"})};
    if (kind == "type") return {kind, dtype(false)};
    if (kind == "shape") return {kind, pick({"{}", "{ unknown_rank: true }", "{dim{size:-1}}"})};
    if (kind == "tensor") return {kind, "{ dtype: DT_STRING string_val: " + quoted_bytes() + " }"};
    return {kind, "{ name: 'f' attr { key: 'k' value { i: 1 } } }"};
  }

  std::string description(const std::string& name) {
    if (!chance()) return "";
    doc_ += name + ": About\n    " + name + ".\n\n  End.\n";
    return " description: 'About\\n  " + name + ".\\n\\nEnd.' ";
  }

  // Returns the element of the spec, and adds to `fields`.
  std::string choices(const std::string& kind, std::string& fields) {
    std::string spec = "{";
    fields += "allowed_values { list { ";
    for (std::size_t i = 1 + below(4); i > 0; --i) {
      const std::string choice = kind == "type" ? dtype(true) : quoted_bytes();
      spec += kind == "type" ? bare(choice) : choice;
      if (i > 1 || chance()) spec += spaced(",");
      fields += (kind == "type" ? "type: " : "s: ") + choice + ' ';
    }
    fields += "} } ";
    return spec + "}";
  }

  void add_attr(const std::string& name) {
    const std::string kind =
        pick({"string", "int", "float", "bool", "type", "shape", "tensor", "func"});
    const bool is_list = chance();
    std::string fields = "type: '" + (is_list ? "list(" + kind + ")" : kind) + "' ";
    std::string spec =
        (kind == "type" || kind == "string") && !chance() ? choices(kind, fields) : kind;
    if (is_list) spec = "list" + spaced("(") + spec + spaced(")");
    if ((is_list || kind == "int") && chance()) {
      const std::string minimum = pick({"0", "3", "-2"});
      spec += spaced(">=") + minimum;
      fields += "has_minimum: true minimum: " + minimum + ' ';
    }
    if (!chance()) {
      auto [field, text] = value(kind);
      if (is_list) text = chance() ? "[]" : '[' + text + ", " + value(kind).second + ']';
      spec += spaced("=") + text;
      fields += is_list ? "default_value { list { " + field + ": " + text + " } }"
                        : "default_value { " + field + ": " + text + " }";
    }
    declare(name, spec, fields);
  }

  void declare(const std::string& name, const std::string& spec, const std::string& fields) {
    builder_.attr(name + spaced(":") + spec);
    fields_ += "attr { name: '" + name + "' " + fields + description(name) + " } ";
  }

  void add_arg(const std::string& id) {
    std::string spec = "T" + id;
    std::string fields = "type_attr: '" + spec + "' ";
    const std::size_t form = below(3);
    if (form == 0) {
      const std::string fixed = dtype(false);
      has_resource_ |= fixed == "DT_RESOURCE";
      spec = bare(fixed);
      fields = "type: " + fixed + ' ';
    } else if (form == 1) {
      declare(spec, "type", "type: 'type'");
    } else {
      declare(spec, "list(type)", "type: 'list(type)' has_minimum: true minimum: 1");
      fields = "type_list_attr: '" + spec + "' ";
    }
    if (form != 2 && chance()) {
      declare("N" + id, "int", "type: 'int' has_minimum: true minimum: 1");
      spec = "N" + id + spaced("*") + spec;
      fields += "number_attr: 'N" + id + "' ";
    }
    if (chance()) {
      spec = "Ref" + spaced("(") + spec + spaced(")");
      fields += "is_ref: true ";
    }
    const bool is_output = chance();
    (builder_.*(is_output ? &OpBuilder::output : &OpBuilder::input))("x" + id + ":" + spec);
    fields_ += (is_output ? "output_arg { name: 'x" : "input_arg { name: 'x") + id + "' " + fields +
               description("x" + id) + "} ";
  }

  void add_flags() {
    const std::pair<std::string, OpBuilder& (OpBuilder::*)()> flags[] = {
        {"is_stateful", &OpBuilder::set_is_stateful},
        {"is_commutative", &OpBuilder::set_is_commutative},
        {"is_aggregate", &OpBuilder::set_is_aggregate},
        {"allows_uninitialized_input", &OpBuilder::set_allows_uninitialized_input},
        {"is_distributed_communication", &OpBuilder::set_is_distributed_communication}};
    for (const auto& [field, set] : flags) {
      const bool is_called = chance();
      if (is_called) (builder_.*set)();
      if (is_called || (has_resource_ && field == "is_stateful")) fields_ += field + ": true ";
    }
  }

  std::mt19937& random_;
  OpBuilder builder_;
  std::string fields_;
  std::string doc_;
  bool has_resource_ = false;
};

TEST_CASE("any definition that specs can express reads back the same from source") {
  std::mt19937 random(17);
  for (int round = 0; round < 40; ++round) {
    std::string source;
    std::string text;
    for (int i = 0; i < 10; ++i) {
      const RandomDefinition op(random, "Ns>Op" + std::to_string(i));
      source += op.builder().to_source();
      text += op.text();
    }
    if (round % 2 == 1) {
      source =
          replaced(source, "\n    .", " // \"\r\n#if 0\n.No(\n#endif\n.SetForwardTypeFn(F(')')).");
    }
    CAPTURE(source);
    const OpList list = must(OpList::parse(source));
    REQUIRE(must(to_text(list.ops())) == formatted(text));
  }
}

}  // namespace
}  // namespace ophist::test
