// Reading REGISTER_OP source.
#include "ophist/op_builder.hpp"
#include "support/support.hpp"

namespace ophist::test {
namespace {

std::string registered(const std::string& calls) { return "REGISTER_OP(\"A\")" + calls + ";\n"; }
std::string attr_call(const std::string& spec) { return ".Attr(R\"s(" + spec + ")s\")"; }

void check_reads(const std::string& source, const std::string& fields) {
  CAPTURE(source);
  CHECK(must(OpList::parse(source)).is_source());
  CHECK(formatted(source) == formatted(op_with(fields)));
}

Error refusal(const std::string& source) {
  CAPTURE(source);
  return must_fail(OpList::parse(source, "ops.cc"));
}

Strings names_in(const std::string& source) {
  const OpList list = must(OpList::parse(source));
  Strings names;
  for (const Op op : list.ops()) names.emplace_back(op.name());
  return names;
}

TEST_CASE("attr specs in source") {
  const std::pair<const char*, const char*> cases[] = {
      {"a:func", "type: 'func'"},
      {"a : list ( int ) >= -1 = [ ]",
       "type: 'list(int)' has_minimum: true minimum: -1 default_value { list {} }"},
      {"a: int>=0=010", "type: 'int' has_minimum: true default_value { i: 10 }"},
      {"a: float = 1e-05", "type: 'float' default_value { f: 1e-5 }"},
      {"a: string = '007 \\' 01'", "type: 'string' default_value { s: '007 \\' 01' }"},
      {"a: bool = False", "type: 'bool' default_value { b: false }"},
      {"a: list(shape) = [{}, { dim { size: 2 } }]",
       "type: 'list(shape)' default_value { list { shape {} shape { dim { size: 2 } } } }"},
      {R"(a: {'x\x41', "}", } = '}')",
       "type: 'string' allowed_values { list { s: ['xA', '}'] } } default_value { s: '}' }"},
      {"a: {float64, quantizedtype, int4, float64}",
       "type: 'type' allowed_values { list { type: [2, 11, 12, 13, 15, 16, 29, 2] } }"},
      {"a: list(realnumbertype)",
       "type: 'list(type)' allowed_values { list { type: [1, 2, 3, 4, 5, 6, 9, 14, 17, 19, 22, "
       "23] } }"},
  };
  for (const auto& [spec, fields] : cases) {
    check_reads(registered(attr_call(spec)), "attr { name: 'a' " + std::string(fields) + " }");
  }
}

TEST_CASE("a bad spec is an error at its call, and names the op") {
  for (const char* spec :
       {" a: int", "a int", "_a: int", "a: int32", "a: any", "a: list(int", "a: float >= 1",
        "a: int >= x", "a: {}", "a: {flaot}", "a: {float8_e5m2}", "a: {float half}", "a: {'x', y}",
        "a: {'\\q'}", "a: realnumerictype", "a: list(int) = 1", "a: int = 1.5",
        "a: int =", "a: int = 1 } } op { name: 'B'"}) {
    const Error error = refusal(registered("\n.Input(\"x: float\")\n" + attr_call(spec)));
    CHECK(error.location.line == 3);
    CHECK(contains(error.message, "op 'A': attr "));
  }
  for (const std::string spec :
       {"X: float", "x:", "x: U", "x: n", "x: n *", "x: Ref(float", "x: list(float)"}) {
    CHECK(refusal(registered(".Attr(\"n: int\")\n.Output(\"" + spec + "\")")).location.line == 2);
  }
  CHECK(refusal(registered(attr_call("a: innt"))).hint == "did you mean 'int'?");
  CHECK(refusal(registered(attr_call("a: {DT_HALF}"))).hint == "did you mean 'half'?");
}

TEST_CASE("args give their attrs a minimum, and a resource makes the op stateful") {
  check_reads(registered(R"cc(.Output("y: Ref(N * T)")
                                  .Input("x: L")
                                  .Input("h: M*resource")
                                  .Attr("N: int")
                                  .Attr("M: int >= 0")
                                  .Attr("T: type")
                                  .Attr("L: list(type)"))cc"),
              R"(input_arg { name: 'x' type_list_attr: 'L' }
      input_arg { name: 'h' type: DT_RESOURCE number_attr: 'M' }
      output_arg { name: 'y' type_attr: 'T' number_attr: 'N' is_ref: true }
      attr { name: 'N' type: 'int' has_minimum: true minimum: 1 }
      attr { name: 'M' type: 'int' has_minimum: true } attr { name: 'T' type: 'type' }
      attr { name: 'L' type: 'list(type)' has_minimum: true minimum: 1 } is_stateful: true)");
  check_reads(registered(".SetDoNotOptimize().SetIsStateful().Deprecated(0x10, \"Use B\")"),
              "is_stateful: true deprecation { version: 16 explanation: 'Use B' }");
}

TEST_CASE("a Doc is split among the op and its parts") {
  const std::string doc =
      "R\"doc(\n\nSums.  \n\nMore.\n  x: prose\n\nx: One\n    two\n\n  three\n\nk :\n)doc\"";
  const std::string fields = R"(summary: 'Sums.' description: 'More.\n  x: prose'
      input_arg { name: 'x' type: 1 description: 'One\n  two\n\nthree' }
      attr { name: 'k' type: 'int' })";
  const std::string parts = R"(.Input("x: float").Attr("k: int"))";
  const std::string source = registered(parts + ".Doc(" + doc + ")");
  check_reads(source, fields);
  check_reads("\xEF\xBB\xBF#if 1\r\n" + replaced(source, "\n", "\r\n") + "#endif", fields);
  check_reads("static const char kDoc[] = " + doc + ";\n" + registered(parts + ".Doc(kDoc)"),
              fields);

  CHECK(contains(refusal(registered(R"(.Doc("S\nNote: n"))")).message, "'Note'"));
  CHECK(contains(refusal(registered(R"(.Doc("a").Doc("b"))")).message, "twice"));
  CHECK(contains(refusal(registered(".Doc(\"\xE9\")")).message, "UTF-8"));
}

TEST_CASE("literals are joined and unescaped as a compiler does") {
  check_reads(registered(".Attr(/* ) */ \"\\x61:\" // \"\n u8\" st\\\nring = \" R\"x(')\"')x\")"),
              R"pb(attr {
                     name: 'a'
                     type: 'string'
                     default_value { s: ')"' }
                   })pb");
}

TEST_CASE("all other code is passed over") {
  const std::string source = R"cc(
#include "op.h"  // REGISTER_OP("InComment");
#define KERNEL(T) REGISTER_KERNEL_BUILDER(Name(#T))
#define UNUSED(name) REGISTER_OP(name)
    /* REGISTER_OP("InBlock"); */
    // goes on \
REGISTER_OP("InJoinedComment");
    const char *s = "REGISTER_OP(\"InString\");", *r = R"(" REGISTER_OP("InRaw"); )";
    int n = 1'000 + '"';
    MY_REGISTER_OP("Other");
    REGISTER_OP_NO_GRADIENT("Other");
#if 0  // it isn't built
#ifdef X
#else
REGISTER_OP("Dead");
#endif
Nor is this # prose's line.
#elif defined(CUDA)
    REGISTER_OP("Conditional");
#else
    REGISTER_OP("Conditional");
#endif
    REGISTER_SYSTEM_OP("Live")
#if (0) && X
        .Attr(Nothing())
#endif
        .SetShapeFn([](Context* c) {
          f(")", ')');  // )
#if NEW
          g(1,
#else
          g(
#endif
            2);
        })
        .SetForwardTypeFn(Replicate());
  )cc";
  CHECK(names_in(source) == Strings{"Conditional", "Live"});
}

TEST_CASE("what only a compiler knows is an error that names the op and asks for a dump") {
  for (const char* source : {
           "REGISTER_OP(\"Blur\")\n.Attr(Padding());",
           "REGISTER_OP(\"Blur\")\n.Attr(\"T: \" TYPES);",
           "REGISTER_OP(\"Blur\")\n.Doc(kElsewhere);",
           "REGISTER_OP(\"Blur\")\n.Deprecated(kVersion, \"\");",
           "REGISTER_OP(\"Blur\")\n.UNARY();",
           "REGISTER_OP(\"Blur\")\nCOMMON_ATTRS.SetIsStateful();",
           "REGISTER_OP(\"Blur\")\n.SetTypeConstructor(F());",
           "REGISTER_OP(\"Blur\")\n#ifdef A\n.SetIsStateful()\n#endif\n;",
           "REGISTER_OP(\"Blur\").Attr(\"T: {half\"\n#if A\n\", float\"\n#endif\n\"}\");",
           "REGISTER_OP(\"Blur\").SetShapeFn(\n#if A\nf).SetIsStateful();\n#else\ng);\n#endif",
           "REGISTER_OP(\"Blur\")\n#include \"attrs.inc\"\n;",
           "#if A\nREGISTER_OP(PREFIX \"Blur\");\n#endif",
           "\nREGISTER_OP(NAMED(Blur));",
           "\nREGISTER_TF_OP_SHIM(Blur);",
           "\nREGISTER_RESOURCE_HANDLE_OP(Blur);",
           "#define MAKE(n) REGISTER_OP(#n)\nMAKE(Blur);\nREGISTER_OP(\"B\");",
           "#define MAKE REGISTER_OP(\"Blur\")\n#define ALL MAKE\nREGISTER_OP(\"B\"); ALL;",
           "#pragma once\n#define MAKE REGISTER_OP(\"Blur\")\n",
       }) {
    CAPTURE(source);
    const Error error = refusal(source);
    CHECK(contains(error.message, "Blur"));
    CHECK(error.location.line == 2);
    CHECK(error.remedy == Remedy::kUseDump);
  }
  CHECK(refusal("#if A\nREGISTER_OP(\"A\")\n#else\nREGISTER_OP(\"B\")\n#endif\n;").location.line ==
        3);
  CHECK(refusal("#if A\n" + registered("") + "#else\n" + registered(".SetIsStateful()") + "#endif")
            .remedy == Remedy::kUseDump);
  CHECK(refusal(std::string("\177ELF\2\1\1\0\0", 9)).remedy == Remedy::kUseDump);
}

TEST_CASE("damaged source names its fault") {
  const std::pair<std::string, const char*> cases[] = {
      {"REGISTER_OP(\"A\")", "';'"},
      {"REGISTER_OP(\"A\").SetShapeFn(f(", "never closed"},
      {registered("") + "/* ", "comment"},
      {registered(".Doc(R\"a( )b\")"), "raw string"},
      {registered(".Attr(\"a: int)"), "not closed"},
      {"#if 0\n" + registered(""), "#endif"},
      {registered("") + "#endif\n", "#if"},
      {registered("") + registered(""), "twice"},
      {"// Ops\r" + registered(""), "CR"},
      {"int main() {}", "REGISTER_OP"},
  };
  for (const auto& [source, cause] : cases) CHECK(contains(refusal(source).message, cause));
}

TEST_CASE("source has the limits of nesting and size") {
  CHECK(refusal(repeated("#if A\n", kMaxNesting + 1) + registered("")).code == ErrorCode::kLimit);
  const auto nested = [](std::size_t levels) {
    return registered(attr_call("a: tensor = {" + repeated("variant_val { tensors {", levels) +
                                repeated("} }", levels) + "}"));
  };
  CHECK(static_cast<bool>(OpList::parse(formatted(nested(48)))));
  CHECK(refusal(nested(49)).code == ErrorCode::kLimit);

  // Each use of the constant costs a MiB of source, though its value is short.
  std::string shared = "const char kDoc[] = \"a\" /*" + std::string(1 << 20, ' ') + "*/;\n";
  for (int i = 0; i < 65; ++i) shared += "REGISTER_OP(\"A" + std::to_string(i) + "\").Doc(kDoc);";
  CHECK(refusal(shared).code == ErrorCode::kLimit);
}

TEST_CASE("a problem in source points at its call, and a store loads source too") {
  const std::string source =
      "\nREGISTER_OP(\"a\")\n  .Input(\"k: float\")\n  .Attr(\"k: {'x'} = 'y'\");\n";
  Strings places;
  for (const Problem& problem : must(validate(must(OpList::parse(source))))) {
    places.push_back(std::string(rule_info(problem.rule).id) + ' ' +
                     std::to_string(problem.location.line));
  }
  CHECK(places == Strings{"op-name 2", "default-value 4", "duplicate-name 3"});
  CHECK(must(to_text(must(load_all({{"ops.cc", {}, {}, source}})))) == formatted(source));
  CHECK(contains(must_fail(parse(source)).hint, "load_all()"));
}

TEST_CASE("a directory stands for the sources under it") {
  const TempDir dir;
  dir.write("ops/b.cc", "REGISTER_OP(\"B\");");
  dir.write("a.cu.cc", "REGISTER_OP(\"A\");");
  dir.write(".cache/c.cc", "REGISTER_OP(\"Hidden\");");
  dir.write("notes.md", "REGISTER_OP(\"Prose\");");
  dir.write("history/A.pbtxt", op_with(""));
  const std::string kernel = dir.write("kernels/k.cc", "// See REGISTER_OP.\nint f();");
  const auto files = [](const Strings& paths) {
    Strings names;
    for (const OpList& list : must(OpList::load_all(paths))) names.push_back(list.name());
    return names;
  };
  CHECK(files({dir.path()}) == Strings{dir.path("a.cu.cc"), dir.path("ops/b.cc")});
  CHECK(files({kernel, dir.path("history")}) == Strings{dir.path("history/A.pbtxt")});
  CHECK(must_fail(OpList::load_all({dir.path("kernels")})).remedy == Remedy::kUseDump);
  dir.write("wide.cc", std::string("\xFF\xFER\0E\0G\0", 8));
  CHECK(contains(must_fail(OpList::load_all({dir.path()})).message, "UTF-16"));
}

TEST_CASE("the builder takes the same specs, and its strings stay strings") {
  const OpList list = must(OpBuilder("A")
                               .input("x: T")
                               .attr("T: {half} = DT_HALF")
                               .deprecated(-3, "\");\nREGISTER_OP(\"B\")\\")
                               .build());
  CHECK(must(to_text(list.ops())) == formatted(op_with(R"(input_arg { name: 'x' type_attr: 'T' }
      attr { name: 'T' type: 'type' default_value { type: 19 } allowed_values { list { type: 19 } } }
      deprecation { version: -3 explanation: '");\nREGISTER_OP("B")\\' })")));
  const Error error = must_fail(build_ops({OpBuilder("A"), OpBuilder("B").attr("k: innt")}));
  CHECK(error.location.excerpt == "    .Attr(\"k: innt\");");
}

}  // namespace
}  // namespace ophist::test
