#include "explain/messages.hpp"
#include "support/command.hpp"

namespace ophist::test {
namespace {

template <class Releases, class = void>
constexpr bool kCanExplainWith = false;
template <class Releases>
constexpr bool
    kCanExplainWith<Releases, std::void_t<decltype(explain_log("", std::declval<Releases>()))>> =
        true;
static_assert(kCanExplainWith<const Store&> && !kCanExplainWith<Store>);

Advice advice_of(const ExplainedError& error, Advice::Kind kind) {
  const auto found = std::find_if(error.advice.begin(), error.advice.end(),
                                  [&](const Advice& advice) { return advice.kind == kind; });
  return found == error.advice.end() ? Advice() : *found;
}

bool advises(const ExplainedError& error, std::string_view words) {
  return std::any_of(error.advice.begin(), error.advice.end(),
                     [&](const Advice& advice) { return contains(advice.text, words); });
}

TEST_CASE_FIXTURE(Explainer, "an unknown op: upgrade, or fix for the release that the log shows") {
  const ExplainedError error = one(kUnknownOpFrom24);
  CHECK(subject_of(error) == "unknown-op DisableCopyOnRead");
  CHECK(labels(error.suspects) == Strings{"2.4.3"});
  CHECK(advice_of(error, Advice::Kind::kUseRelease).release.label() == "2.10.0");
  CHECK(advice_of(error, Advice::Kind::kFix).release.label() == "2.4.3");

  const ExplainedError between = one(replaced(std::string(kUnknownOpFrom24), "561", "716"));
  CHECK(between.suspects.empty());
  CHECK(contains(between.suspicion, "after 2.4.3 and before 2.6.0"));
}

TEST_CASE_FIXTURE(Explainer, "an op that no release has is put down to its likely library") {
  const ExplainedError error = one("Op type not registered 'Addons>Resampler' in binary");
  CHECK(error.op == "Addons>Resampler");
  CHECK(error.accepted_by.empty());
  CHECK(advises(error, "Addons"));
  CHECK(advises(one("Op type not registered 'Frobnicate' in binary"), "custom op"));
  CHECK(advises(one("Op type not registered 'NoOp' in binary"), "full build"));
}

TEST_CASE_FIXTURE(Explainer, "an unknown attr: the definition and the wording show the release") {
  const ExplainedError error = one(kUnknownAttrFrom114);
  CHECK(subject_of(error) == "unknown-attr MatMul.grad_a");
  CHECK(error.node == "y");
  CHECK(has_release(error.suspects, "1.14.0"));
  CHECK_FALSE(has_release(error.suspects, "1.3.0"));  // It allows other dtypes.
  CHECK_FALSE(has_release(error.suspects, "2.6.0"));  // It only warns.
  CHECK(labels(error.accepted_by)[0] == "2.16.2");
  CHECK(advice_of(error, Advice::Kind::kFix).kind == Advice::Kind::kFix);

  const ExplainedError warning =
      one(replaced(std::string(kUnknownAttrFrom114), "attr 'grad_a' not in",
                   "attribute grad_a which is not in the op definition:"));
  CHECK(warning.is_warning);
  CHECK(has_release(warning.suspects, "2.6.0"));
  CHECK_FALSE(has_release(warning.suspects, "1.14.0"));
  CHECK(contains(warning.advice[0].text, "nothing"));
}

TEST_CASE_FIXTURE(Explainer, "a definition that no release has names no suspect") {
  const ExplainedError error =
      one(replaced(std::string(kUnknownAttrFrom114), "DT_INT32", "DT_BOOL"));
  CHECK(error.suspects.empty());
  CHECK(contains(error.suspicion, "not in the database"));
  CHECK(advice_of(error, Advice::Kind::kUseRelease).release.label() == "2.16.2");
}

TEST_CASE_FIXTURE(Explainer, "a long list of dtypes is matched by its two ends") {
  const ExplainedError error = one(
      "Value for attr 'N' of 0 must be at least minimum 1\n\t; NodeDef: {{node y}}; Op<name=AddN; "
      "signature=inputs:N*T -> sum:T; attr=N:int,min=1; attr=T:type,allowed=[DT_FLOAT, DT_DOUBLE, "
      "DT_INT32, DT_UINT8, DT_INT16, ..., DT_COMPLEX128, DT_HALF, DT_UINT32, DT_UINT64, "
      "DT_VARIANT]; is_commutative=true; is_aggregate=true>");
  CHECK(subject_of(error) == "value AddN.N=0");
  CHECK(has_release(error.suspects, "1.14.0"));
  CHECK_FALSE(has_release(error.suspects, "1.3.0"));
  CHECK(error.accepted_by.empty());
}

TEST_CASE("a missing attr is accepted where it has a default, and each is its own error") {
  const Store store = releases_of({
      {"old", "op { name: 'A' attr { name: 'k' type: 'int' } attr { name: 'n' type: 'int' } }"},
      {"new",
       "op { name: 'A' attr { name: 'k' type: 'int' default_value { i: 7 } } "
       "attr { name: 'n' type: 'int' } }"},
  });
  const Explanation explanation = must(explain_log(
      "NodeDef missing attrs 'k', 'n' from Op<name=A; signature= -> ; attr=k:int; attr=n:int>",
      store));
  REQUIRE(explanation.errors.size() == 2);
  CHECK(labels(explanation.errors[0].accepted_by) == Strings{"new"});
  CHECK(advises(explanation.errors[0], "set the attr to 7"));
  CHECK(labels(explanation.errors[1].suspects) == Strings{"old"});
  CHECK(explanation.errors[1].accepted_by.empty());
  CHECK(explanation.accepted_by.empty());
}

TEST_CASE_FIXTURE(Explainer, "a refused dtype: upgrade, or cast to one that loses nothing") {
  const ExplainedError error = one(kValueFrom24);
  CHECK(subject_of(error) == "value Maximum.T=DT_INT8");
  CHECK(labels(error.suspects) == Strings{"2.4.3"});
  CHECK(advice_of(error, Advice::Kind::kUseRelease).release.label() == "2.6.0");
  CHECK(advice_of(error, Advice::Kind::kCast).dtype == DType::kInt32);
  CHECK(advises(one(replaced(std::string(kValueFrom24), "of int8", "of uint64")), "cannot hold"));
}

TEST_CASE_FIXTURE(Explainer, "a dtype that has no kernel is never advised, nor a release for it") {
  // Atan allowed int32 up to 2.11, but had no kernel for it.
  const ExplainedError error = one(
      "Value for attr 'T' of int32 is not in the list of allowed values: bfloat16, half, float, "
      "double, complex64, complex128\n\t; NodeDef: {{node Atan}}; Op<name=Atan; signature=x:T -> "
      "y:T");
  CHECK(has_release(error.accepted_by, "2.11.1"));
  CHECK(labels(error.suspects)[0] == "2.12.1");
  CHECK_FALSE(advice_of(error, Advice::Kind::kUseRelease).release);

  const ExplainedError from_26 =
      one("Value for attr 'T' of bool is not in the list of allowed values: bfloat16, half, float, "
          "double, int8, int16, int32, int64, complex64, complex128\n\t; NodeDef: {{node Atan}}; "
          "Op<name=Atan; signature=x:T -> y:T");
  CHECK(advice_of(from_26, Advice::Kind::kCast).dtype == DType::kFloat);
}

TEST_CASE_FIXTURE(Explainer, "a missing kernel: the registered kernels show the release") {
  const ExplainedError error = one(kNoKernelFrom24);
  CHECK(subject_of(error) == "no-kernel Conv2D.T=DT_BFLOAT16");
  CHECK(has_release(error.suspects, "2.4.3"));
  CHECK_FALSE(has_release(error.accepted_by, "2.4.3"));
  CHECK(has_release(error.accepted_by, "2.18.0"));
  CHECK(advice_of(error, Advice::Kind::kCast).dtype == DType::kFloat);
}

TEST_CASE_FIXTURE(Explainer,
                  "a kernel that is missing from the build or the device is told apart") {
  CHECK(advises(one("No OpKernel was registered to support Op 'LessEqual' with these attrs.  "
                    "Registered devices: [CPU], Registered kernels:\n  <no registered kernels>\n\n"
                    "\t [[Node: a/b = LessEqual[T=DT_INT32, _device=\"/device:CPU:0\"](x, y)]]"),
                "full build"));
  CHECK(advises(one("No OpKernel was registered to support Op 'Mine' with these attrs.  Registered "
                    "devices: [CPU], Registered kernels:\n  device='GPU'; T in [DT_FLOAT]\n\n"
                    "\t [[Node: m = Mine[T=DT_FLOAT](x)]]"),
                "run it on a GPU"));
  CHECK(advises(
      one("No OpKernel was registered to support Op 'NcclBroadcast' used by {{node y}} with "
          "these attrs: [T=DT_FLOAT]\nRegistered kernels:\n  <no registered kernels>"),
      "run it on a GPU"));
  const ExplainedError xla =
      one("No registered 'Where' OpKernel for XLA_CPU_JIT devices compatible with node {{node w}}");
  CHECK(xla.accepted_by.empty());
  CHECK(advises(xla, "XLA"));
}

TEST_CASE_FIXTURE(Explainer, "a deprecated op is refused by the age of the graph") {
  const ExplainedError error = one(kDeprecatedFrom218);
  CHECK(subject_of(error) == "deprecated BatchCholesky");
  CHECK(error.accepted_by.empty());
  CHECK(advises(error, "Use Cholesky instead"));
  CHECK(one("Op BatchCholesky is deprecated. It will cease to work in GraphDef version 13.")
            .is_warning);
}

TEST_CASE_FIXTURE(Explainer, "the wordings of other releases, of eager execution and of Python") {
  const std::pair<std::string, std::string> wordings[] = {
      {"ValueError: No op named GatherV2 in defined operations.", "unknown-op GatherV2"},
      {"No attr named 'T' in NodeDef:\n\t [[Node: y = Relu[](x)]]", "missing-attr Relu.T"},
      {"AttrValue has invalid DataType enum: 25 for attr 'DstT' ; NodeDef: {{node c}}; "
       "Op<name=Cast; ",
       "value Cast.DstT=DT_FLOAT8_E4M3FN"},
      {"Length for attr 'ksize' of 1 must be at least minimum 4\n\t; NodeDef: y = "
       "AvgPool[ksize=[1]]",
       "value AvgPool.ksize=1"},
      {"AttrValue had value with type 'int' when 'float' expected\n\t for attr 'alpha'\n\t; "
       "NodeDef: {{node y}}; Op<name=LeakyRelu; signature=",
       "value LeakyRelu.alpha=int"},
      {"Value for attr 'padding' of \"EXPLICIT\" is not in the list of allowed values: \"SAME\", "
       "\"VALID\"\n\t; NodeDef: {{node _MklNativeAvgPool}}; Op<name=_MklNativeAvgPool; "
       "signature=value:T -> output:T> [Op:AvgPool] name: ",
       "value AvgPool.padding=EXPLICIT"},
      {R"(Attr 'padding' of 'MaxPool' Op passed string 'EXPLICIT' not in: "SAME", "VALID".)",
       "value MaxPool.padding=EXPLICIT"},
      {"Value passed to parameter 'x' has DataType bool not in list of allowed values: float32",
       "value .x=DT_BOOL"},
      {"No OpKernel was registered to support Op 'Equal' used by node e (defined at m.py:3) with "
       "these attrs: [T=DT_UINT32]",
       "no-kernel Equal.T=DT_UINT32"},
      {"Could not find device for node: {{node Cholesky}} = Cholesky[T=DT_HALF]\nAll kernels "
       "registered for op Cholesky:\n  device='CPU'; T in [DT_FLOAT]\n [Op:Cholesky]",
       "no-kernel Cholesky.T=DT_HALF"},
      {"Could not find valid device for node.\nNode:{{node Sqrt}}\nAll kernels registered for op "
       "Sqrt :\n  device='CPU'; T in [DT_FLOAT]\n [Op:Sqrt]",
       "no-kernel Sqrt"},
      {"No registered 'Const' OpKernel for 'GPU' devices compatible with node {{node c}}\n\t "
       "(OpKernel was found, but attributes didn't match) Requested Attributes: "
       "value=Tensor<type: string shape: [] values: a, b>, dtype=DT_STRING\n\t.  Registered:  "
       "device='GPU'; dtype in [DT_FLOAT]\n  device='CPU'\n\n\t [[c]]",
       "no-kernel Const.dtype=DT_STRING"},
      {"Could not satisfy explicit device specification '/device:GPU:0' because no supported "
       "kernel "
       "for GPU devices is available.\nColocation Debug Info:\nAsString: CPU\n\nOp: AsString\nNode "
       "attrs: T=DT_INT32\nRegistered kernels:\n  device='CPU'\n\n\t [[{{node s}}]]",
       "no-kernel AsString.T=DT_INT32"},
  };
  for (const auto& [log, subject] : wordings) {
    const ExplainedError error = one(log);
    CHECK(subject_of(error) == subject);
    CHECK_FALSE(error.advice.empty());
  }
}

TEST_CASE_FIXTURE(Explainer, "the command words the advice, and exits 1 if there is no error") {
  const TempDir dir;
  const std::string log = dir.write("log", "starting\n" + std::string(kUnknownOpFrom24));
  const Run text = run({"explain", log});
  CHECK(text.status == 0);
  CHECK(contains(text.out, "line 2: this TensorFlow has no op DisableCopyOnRead [unknown-op]"));
  CHECK(contains(text.out, "--at 2.4.3"));
  const Run json = run({"explain", log, "--json"});
  CHECK(contains(json.out, R"({"errors": [{"rule": "unknown-op", "op": "DisableCopyOnRead", )"));
  CHECK(contains(json.out, R"("releases": ["2.10.0", )"));

  CHECK(run({"explain", dir.write("quiet", "All is well\n")}).status == 1);
  CHECK(run({"explain", dir.path("missing")}).status == 2);
  CHECK(run({"explain", log, "--db", fixture("history")}).status == 2);
}

}  // namespace
}  // namespace ophist::test
