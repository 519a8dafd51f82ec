// What Serving's loader notices, and when. Where 2.4 or 2.15 is named, a real one behaves so.
#include "checking.hpp"

namespace ophist::test {
namespace {

std::string plain() { return constant("x") + negation("y", "x"); }

std::string calling(const std::string& functions, const std::string& more = "") {
  return saved_model(constant("x") + call("y", "f", "x", more) + library(functions));
}

TEST_CASE_FIXTURE(CatalogChecker, "a node needs a kernel") {
  CHECK(check(plain()) == "ok yes");
  const std::string atan =
      constant("x", "DT_INT32") + node("y", "Atan", "input: 'x' " + typed("DT_INT32"));
  CHECK(check(atan, "2.11") == "ok no, no-kernel");
  CHECK(check(atan, "2.12") == "fails no, value");
  CHECK(check(atan, "1.14") == "ok unknown, no-kernel");
  CHECK(check(atan, "1.10") == "ok unknown");
  const ModelProblem problem = report(atan).problems[0];
  CHECK(report(atan).problems.size() == 3);
  CHECK(problem.attr == "T");

  CHECK(check(constant("x") + node("y", "AccumulateNV2",
                                   "input: 'x' " + typed("DT_FLOAT") + attr("N", "i: 1") +
                                       attr("shape", "shape {}"))) == "ok yes");
}

TEST_CASE_FIXTURE(CatalogChecker, "every top-level node is placed, but only those needed are run") {
  CHECK(check(saved_model(plain() + kernelless("z", "x"))) == "ok no, no-kernel");
  CHECK(check(saved_model(plain() + node("z", "Nothing"))) == "fails no, unknown-op");
  const std::string odd = negation("z", "x", attr("odd", "i: 1"));
  CHECK(check(saved_model(plain() + odd), "2.4") == "fails yes, unknown-attr");
  CHECK(check(plain() + odd, "2.4") == "fails no, unknown-attr");
  CHECK(check(saved_model(constant("x") + odd + negation("y", "x", "input: '^z' ")), "2.4") ==
        "fails no, unknown-attr");
  const std::string no_kernel_either = node("z", "Neg", "input: 's' " + typed("DT_STRING"));
  CHECK(check(saved_model(plain() + constant("s", "DT_STRING") + no_kernel_either)) ==
        "fails no, value");
}

TEST_CASE_FIXTURE(CatalogChecker,
                  "the restore op and the init op are run, and the save op is not") {
  const auto with = [&](const std::string& fields) {
    return check(
        saved_model(plain() + call("z", "f", "x") + library(unary("f", kernelless("n", "a"))),
                    signature("serving_default", "", "y:0") + fields));
  };
  CHECK(with("saver_def { save_tensor_name: 'z:0' }") == "ok yes");
  CHECK(with("saver_def { restore_op_name: 'z' }") == "ok no, no-kernel");
  CHECK(with(signature("__saved_model_init_op", "", "z")) == "ok no, no-kernel");
  CHECK(with(signature("__saved_model_train_op", "", "z")) == "ok yes");
  for (const std::string key : {"saved_model_main_op", "legacy_init_op"}) {
    CHECK(with("collection_def { key: '" + key + "' value { node_list { value: 'z' } } }") ==
          "ok no, no-kernel");
  }
  CHECK(with("saver_def { restore_op_name: 'gone' }") == "fails no, signature");
}

TEST_CASE_FIXTURE(CatalogChecker, "signatures") {
  const std::string graph = node("p", "Placeholder", typed("DT_FLOAT", "dtype")) +
                            call("z", "f", "p") + negation("y", "z") + negation("w", "p") +
                            library(unary("f", kernelless("n", "a")));
  CHECK(check(saved_model(graph, signature("s", "p:0", "y:0"))) == "ok no, no-kernel");
  CHECK(check(saved_model(graph, signature("s", "z:0", "y:0"))) == "ok yes");
  CHECK(check(saved_model(graph, signature("s", "", "w:0"))) == "ok no, signature");
  CHECK(check(saved_model(graph, signature("s", "p:0", "w:1"))) == "fails no, signature");

  const std::string both =
      saved_model(graph, signature("bad", "p:0", "y:0") + signature("good", "p:0", "w:0"));
  CHECK(check(both) == "ok no, no-kernel");
  options.signatures = {"good"};
  CHECK(check(both) == "ok yes");
  options.signatures = {"god"};
  const Error error = must_fail(check_model(must(Model::parse(both)), releases, options));
  CHECK(error.code == ErrorCode::kNotFound);
  CHECK(error.hint == "it has 'bad', 'good'");
}

TEST_CASE_FIXTURE(CatalogChecker, "only the meta graph that Serving loads has to run") {
  const auto tagged = [](const std::string& tag, const std::string& graph) {
    return saved_model(graph, "meta_info_def { tags: '" + tag + "' }");
  };
  const std::string bad = constant("x") + kernelless("y", "x");
  CHECK(check(tagged("train", bad) + tagged("serve", plain())) == "ok yes");
  CHECK(check(tagged("train", plain()) + tagged("serve", bad)) == "ok no, no-kernel");
  CHECK(check(tagged("train", node("a", "Nothing")) + tagged("serve", plain())) ==
        "fails yes, unknown-op");
}

TEST_CASE_FIXTURE(CatalogChecker, "a body is checked as fully as the top level") {
  const auto body = [&](const std::string& nodes, const std::string& ret = "n:y:0") {
    return check(calling(unary("f", nodes, ret)));
  };
  CHECK(body(negation("n", "a")) == "ok yes");
  CHECK(body(negation("n", "a:0", "input: '^a' "), "n:y") == "ok yes");
  CHECK(body(negation("_m", "a") + negation("n", "_m:y:0")) == "ok yes");
  for (const char* input : {"gone:y:0", "m", "m:0", "m:z:0", "m:y:1", "a:1", "a:y:0"}) {
    CHECK_MESSAGE(body(negation("m", "a") + negation("n", input)) == "fails no, inputs", input);
  }
  CHECK(body(negation("n", "a", "input: 'a' ")) == "fails no, inputs");
  CHECK(body(constant("i", "DT_INT32") + negation("n", "i:output:0")) == "fails no, edge-dtype");
  CHECK(body(negation("m", "n:y:0") + negation("n", "m:y:0")) == "fails no, cycle");
  CHECK(body(negation("n", "a") + negation("a", "a")) == "fails no, node-name");
  for (const char* ret : {"n", "gone:y:0", "", "i:output:0"}) {
    CHECK_MESSAGE(body(negation("n", "a") + constant("i", "DT_INT32"), ret) == "fails no, return",
                  ret);
  }
  CHECK(check(calling(unary("f", negation("n", "a"), "n:y:0",
                            "control_ret { key: 'c' value: 'gone' }"))) == "fails yes, return");
}

TEST_CASE_FIXTURE(CatalogChecker, "in a body, one input may stand for a list") {
  const auto summing = [&](int count) {
    return check(
        calling(unary("f",
                      node("u", "Unpack", "input: 'a' " + typed("DT_FLOAT") + attr("num", "i: 3")) +
                          node("n", "AddN",
                               "input: 'u:output' " + typed("DT_FLOAT") +
                                   attr("N", "i: " + std::to_string(count))),
                      "n:sum:0")));
  };
  CHECK(summing(3) == "ok yes");
  CHECK(summing(2) == "fails no, inputs");
}

TEST_CASE_FIXTURE(CatalogChecker, "a function is built whole, and pruned before it is placed") {
  const std::string live = negation("n", "a");
  CHECK(check(calling(unary("f", live + kernelless("dead", "a")))) == "ok yes");
  CHECK(check(calling(unary("f", live + node("dead", "Nothing")))) == "fails no, unknown-op");
  CHECK(check(calling(unary("f", live + kernelless("kept", "a"), "n:y:0",
                            "control_ret { key: 'c' value: 'kept' }"))) == "ok no, no-kernel");
  const std::string stateful = node("p", "PrintV2", "input: 's:output:0' input: '^kept' ");
  CHECK(check(calling(unary("f", live + kernelless("kept", "a") + constant("s", "DT_STRING") +
                                     stateful))) == "ok no, no-kernel");
  CHECK(check(calling(unary("f", live) + unary("spare", live + node("z", "Nothing")))) ==
        "fails yes, unknown-op");
}

TEST_CASE_FIXTURE(CatalogChecker, "calls") {
  CHECK(check(calling("")) == "fails no, unknown-function");
  CHECK(check(calling(unary("f", call("n", "g", "a"), "n:output:0") +
                      unary("g", kernelless("n", "a")))) == "ok no, no-kernel");
  CHECK(check(calling(unary("f", node("n", "g", "input: 'a' "), "n:r:0") +
                      unary("g", kernelless("n", "a")))) == "ok no, no-kernel");
  CHECK(check(calling(unary("f", call("n", "f", "a"), "n:output:0"))) == "ok no, cycle");
  CHECK(check(calling(function("f", "", "input_arg { name: 'a' type: DT_INT32 } "))) ==
        "fails no, inputs, inputs");

  const auto idle_branch = [&](const std::string& more) {
    const std::string floats = "list { type: DT_FLOAT }";
    return check(
        saved_model(plain() + constant("c", "DT_BOOL") +
                    node("z", "If",
                         "input: ['c', 'x'] " + typed("DT_BOOL", "Tcond") + attr("Tin", floats) +
                             attr("Tout", floats) + attr("then_branch", "func { name: 'f' }") +
                             attr("else_branch", "func { name: 'f' }") + more) +
                    library(unary("f", kernelless("n", "a")))));
  };
  CHECK(idle_branch("") == "ok yes");
  CHECK(idle_branch(attr("_lower_using_switch_merge", "b: true")) == "ok no, no-kernel");
}

TEST_CASE_FIXTURE(CatalogChecker, "a function with attrs is judged by what each call gives them") {
  const auto generic = [](const std::string& name, const std::string& op, const std::string& ret) {
    return "function { signature { name: '" + name +
           "' input_arg { name: 'a' type_attr: 'T' } output_arg { name: 'r' type_attr: 'T' } "
           "attr { name: 'T' type: 'type' } } node_def { name: 'n' op: '" +
           op + "' input: 'a' " + attr("T", "placeholder: 'T'") + "} ret { key: 'r' value: '" +
           ret + "' } } ";
  };
  const auto with = [&](const std::string& dtype) {
    return check(
        constant("x", dtype) + node("y", "outer", "input: 'x' " + typed(dtype)) +
            library(generic("outer", "inner", "n:r:0") + generic("inner", "Atan", "n:y:0")),
        "2.11");
  };
  CHECK(with("DT_FLOAT") == "ok yes");
  CHECK(with("DT_INT32") == "ok no, no-kernel");
  CHECK(with("DT_STRING") == "fails no, value");
  CHECK(check(calling(generic("f", "Atan", "n:y:0"))) == "fails no, missing-attr");
}

TEST_CASE_FIXTURE(CatalogChecker, "1.14 cannot lower a Case") {
  const std::string floats = "list { type: DT_FLOAT }";
  const std::string graph = constant("i", "DT_INT32") + constant("x") +
                            library(unary("f", negation("n", "a"))) +
                            node("y", "Case",
                                 "input: ['i', 'x'] " + attr("Tin", floats) + attr("Tout", floats) +
                                     attr("branches", "list { func { name: 'f' } }") +
                                     attr("_lower_using_switch_merge", "b: true"));
  CHECK(check(graph, "1.14") == "ok unknown, kernel-limit");
  CHECK(check(graph, "2.4") == "ok yes");
}

TEST_CASE_FIXTURE(CatalogChecker, "XLA's kernels are not known") {
  const std::string compile = attr("_XlaMustCompile", "b: true");
  CHECK(check(calling(unary("f", kernelless("n", "a")), compile)) == "ok unknown, no-kernel");
  CHECK(check(calling(unary("f", kernelless("n", "a"), "n:y:0", compile))) ==
        "ok unknown, no-kernel");
  CHECK(check(calling(unary("f", node("n", "Nothing")), compile)) ==
        "fails no, no-kernel, unknown-op");
}

TEST_CASE_FIXTURE(CatalogChecker, "devices") {
  const auto on = [&](const std::string& device, const std::string& version = "2.14") {
    return check(constant("x") + negation("y", "x", "device: '" + device + "' "), version);
  };
  for (const char* device :
       {"/", "/cpu:0", "/CPU:*", "/device:CPU", "/job:localhost/replica:0/task:0/device:CPU:0"}) {
    CHECK_MESSAGE(on(device) == "ok yes", device);
  }
  for (const char* device : {"CPU:0", "/cpu", "/cpu:0/", "/job:", "/task:x", "/tpu:0"}) {
    CHECK_MESSAGE(on(device) == "fails no, device", device);
  }
  for (const char* device : {"/gpu:0", "/cpu:1", "/job:ps/task:0", "/device:cpu:0"}) {
    CHECK_MESSAGE(on(device) == "ok no, device", device);
  }

  options.device = Device::kGpu;
  CHECK(on("/gpu:0") == "ok yes");
  CHECK(on("/gpu:1") == "ok unknown, device");
  CHECK(on("/gpu:0", "2.15") == "ok unknown");
  const auto lowering = [&](const std::string& more) {
    return check(constant("s", "DT_STRING") + node("y", "StringLower", "input: 's' " + more),
                 "2.14");
  };
  CHECK(lowering("") == "ok yes");
  CHECK(lowering("device: '/gpu:0'") == "ok no, device");
  CHECK(check(constant("x") + kernelless("y", "x"), "2.14") == "ok no, no-kernel");
}

TEST_CASE_FIXTURE(CatalogChecker, "a function that Grappler inlines takes the devices there are") {
  const auto pinned = [](const std::string& device, const std::string& attrs = "") {
    return calling(unary("f", call("n", "g", "a"), "n:output:0", attrs) +
                   unary("g", negation("n", "a", "device: '" + device + "' ")));
  };
  CHECK(check(pinned("/gpu:0")) == "ok yes");
  CHECK(check(pinned("/device:TPU:0"), "2.4") == "ok yes");
  CHECK(check(pinned("/gpu:0"), "1.14") == "ok unknown, device");
  CHECK(check(pinned("/gpu:0", attr("_noinline", "b: true"))) == "ok no, device");
  CHECK(check(pinned("/job:worker")) == "ok no, device");
  CHECK(check(pinned("/job:worker"), "2.4") == "ok unknown, device");
  CHECK(check(pinned("GPU:0")) == "fails no, device");
}

TEST_CASE_FIXTURE(CatalogChecker, "custom ops") {
  CHECK(contains(report(node("a", "Addons>Gelu")).problems[0].message, "Addons"));
  CHECK(likely_source("HorovodAllreduce") == "Horovod (horovod)");
  CHECK(contains(report(node("a", "TPUNew")).problems[0].message, "TensorFlow's own"));
  CHECK(contains(report(node("a", "New") + "versions { producer: 99999 }").problems[0].message,
                 "newer TensorFlow"));
  CHECK(likely_source("Mine").empty());
  for (const History history : releases.histories()) {
    const bool is_in_newest = static_cast<bool>(history.in(at("latest").older));
    if (is_in_newest) CHECK_MESSAGE(likely_source(history.name()).empty(), history.name());
  }

  const OpList mine = must(OpList::parse("op { name: 'Simple' attr { name: 'k' type: 'int' } }"));
  options.custom_ops = mine.ops();
  CHECK(check(node("a", "Simple", attr("k", "i: 1"))) == "ok unknown, no-kernel");
}

TEST_CASE_FIXTURE(CatalogChecker, "a Const must hold its dtype") {
  CHECK(check(node("x", "Const",
                   typed("DT_FLOAT", "dtype") + attr("value", "tensor { dtype: DT_INT32 }"))) ==
        "ok no, value");
}

TEST_CASE_FIXTURE(CatalogChecker, "a kernel that refuses a node matters only if the node is run") {
  const std::string python = node(
      "z", "PyFunc", attr("token", "s: 'f'") + attr("Tin", "list {}") + attr("Tout", "list {}"));
  CHECK(check(plain() + python) == "ok no, kernel-limit");
  CHECK(check(saved_model(plain() + python)) == "ok yes");
}

TEST_CASE_FIXTURE(CatalogChecker, "each node is counted once, however its faults are found") {
  std::string graph = constant("x", "DT_INT32");
  for (int i = 0; i < 5; ++i) {
    const std::string device = i < 3 ? "device: '/gpu:0' " : "";
    graph += node("n" + std::to_string(i), "Atan", "input: 'x' " + typed("DT_INT32") + device);
  }
  const CheckReport result = report(graph);
  REQUIRE(result.problems.size() == 4);
  for (const ModelProblem& problem : result.problems) {
    CHECK(problem.node == "n0");
    CHECK(problem.count == (problem.rule == Rule::kDevice ? 3 : 5));
    // Some releases allow int32, and one may leave it to XLA, but none is known to run it.
    if (problem.rule == Rule::kNoKernel) CHECK(problem.accepted_by.empty());
  }
}

TEST_CASE_FIXTURE(CatalogChecker, "an inferred release has what both neighbours agree on") {
  CHECK(check(plain(), "2.2") == "ok yes");
  CHECK(check(plain(), "2.21") == "ok yes");
  CHECK(check(node("a", "Nothing"), "2.2") == "fails no, unknown-op");
  const std::string newer = constant("s", "DT_STRING") + node("y", "DecodeImage", "input: 's' ");
  const ReleaseOutcome outcome = report(newer).in(at("2.2"));
  CHECK((outcome.is_maybe && outcome.runs == Runs::kUnknown && !outcome.passes()));
  CHECK(outcome.passes(Loaders::kServing));
  CHECK(report(newer).passes({at("2.4"), at("2.5")}));
  CHECK_FALSE(report(newer).passes({at("2.4"), at("1.14")}));
  CHECK(report(newer).passes());
}

TEST_CASE_FIXTURE(CatalogChecker, "a real SavedModel") {
  const Model model = must(Model::load(fixture("models/dense_loop")));
  const CheckReport result = must(check_model(model, releases));
  CHECK(result.in(at("2.18")).is_clear());
  const ReleaseOutcome older = result.in(at("2.8"));  // Only the save function has a newer op.
  CHECK((older.verdict == Verdict::kFixable && older.runs == Runs::kYes && older.fix_helps));
  CHECK(result.in(at("2.4")).runs == Runs::kNo);
}

}  // namespace
}  // namespace ophist::test
