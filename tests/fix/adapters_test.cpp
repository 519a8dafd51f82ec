// What each adapter writes, and where it declines. That the results are the same takes a real
// TensorFlow, and is tried by tools/converting/.
#include <sstream>

#include "fix/converting.hpp"
#include "model/fix/adapter.hpp"

namespace ophist::test::converting {
namespace {

Strings refused() { return {"refused"}; }

// `y`, an op of one dtype that takes `x` for each of its inputs.
std::string on_x(const std::string& op, const std::string& dtype, const std::string& names = "x",
                 const std::string& more = "") {
  return given("x", dtype) + node("y", op, inputs(names) + typed("T", dtype) + more);
}

std::string einsum(const std::string& equation, const std::string& a, const std::string& b) {
  return given("a", "FLOAT", a) + given("b", "FLOAT", b) +
         node("y", "Einsum",
              inputs("a b") + typed("T", "FLOAT") + attr("N", "i: 2") +
                  attr("equation", "s: '" + equation + "'"));
}

std::string convolution(const std::string& image, const std::string& filter,
                        const std::string& more = ints("strides", "1 1 1 1")) {
  return given("x", "FLOAT", image) + given("w", "FLOAT", filter) +
         node("y", "Conv2D",
              inputs("x w") + typed("T", "FLOAT") + attr("padding", "s: 'SAME'") + more);
}

std::string batch_norm(const std::string& more) {
  return given("s", "FLOAT") +
         on_x("FusedBatchNormV3", "FLOAT", "x s s s s", typed("U", "FLOAT") + more);
}

TEST_CASE("the manual's table has every adapter, with its reason") {
  const std::string manual = read_file(fixture("../docs/converting.md"));
  for (const detail::adapt::AdapterTable table : detail::adapt::adapter_tables()) {
    for (const detail::adapt::Adapter& adapter : table) {
      const std::size_t start = manual.find("| `" + std::string(adapter.name) + "` |");
      REQUIRE_MESSAGE(start != std::string::npos, adapter.name);
      const std::string row = manual.substr(start, manual.find('\n', start) - start);
      CHECK_MESSAGE(contains(row, adapter.reason.substr(1)), adapter.name);
    }
  }
}

TEST_CASE_FIXTURE(Converter, "each op that an adapter names is one of TensorFlow's") {
  for (const detail::adapt::AdapterTable table : detail::adapt::adapter_tables()) {
    for (const detail::adapt::Adapter& adapter : table) {
      std::istringstream ops{std::string(adapter.ops)};
      for (std::string op; ops >> op;) CHECK_MESSAGE(store.history(op), op);
    }
  }
}

TEST_CASE_FIXTURE(Converter, "a hint goes whatever its value, and only where it is lacking") {
  const std::string graph = on_x("MatMul", "FLOAT", "x x", attr("grad_a", "b: true"));
  CHECK(fixed_nodes(graph, "2.4") == Strings{"y = MatMul(x x) T=float"});
  CHECK(fixed(graph, "2.18") == graph);

  const auto gather = [](const std::string& policy) {
    return given("x", "INT32") +
           node("y", "GatherNd",
                inputs("x x") + typed("Tparams", "INT32") + typed("Tindices", "INT32") +
                    attr("bad_indices_policy", "s: '" + policy + "'"));
  };
  CHECK(adapters(gather("ERROR"), "2.8").empty());
  CHECK(adapters(gather("IGNORE"), "2.8") == refused());
}

TEST_CASE_FIXTURE(Converter, "integers are computed in the narrowest dtype that keeps them") {
  CHECK(fixed_nodes(on_x("Square", "INT8"), "2.4") ==
        Strings{"y/Cast = Cast(x) DstT=int32 SrcT=int8", "y/Square = Square(y/Cast) T=int32",
                "y = Cast(y/Square) DstT=int8 SrcT=int32"});
  CHECK(fixed_nodes(on_x("Less", "UINT32", "x x"), "2.4").back() ==
        "y = Less(y/Cast y/Cast_1) T=int64");
  CHECK(adapters(on_x("Mul", "UINT64", "x x"), "2.4") == Strings{"wider-wrapping"});
  CHECK(adapters(on_x("FloorMod", "INT8", "x x"), "2.4") == Strings{"wider-integer"});
  CHECK(adapters(on_x("Maximum", "UINT64", "x x"), "2.4") == Strings{"uint64-order"});
  CHECK(adapters(on_x("OnesLike", "UINT64"), "2.4") == Strings{"wider-copy"});
  CHECK(fixed_nodes(given("axis", "INT32") + on_x("ReverseV2", "UINT32", "x axis"), "2.4").at(1) ==
        "y/ReverseV2 = ReverseV2(y/Cast axis) T=int32");
  // No dtype of 2.4 divides as uint64 does, and no release squares a bool.
  CHECK(adapters(on_x("FloorDiv", "UINT64", "x x"), "2.4") == refused());
  CHECK(adapters(on_x("Square", "BOOL"), "2.4") == refused());
}

TEST_CASE_FIXTURE(Converter, "bools are put in order only by the ops that take them") {
  CHECK(adapters(given("axis", "INT32") + on_x("ArgMax", "BOOL", "x axis"), "1.14") ==
        Strings{"wider-order"});
  CHECK(adapters(on_x("Less", "BOOL", "x x"), "2.15") == refused());
  CHECK(adapters(on_x("Abs", "BOOL"), "2.4") == refused());
}

TEST_CASE_FIXTURE(Converter, "short floats are computed in float only where their kernel does so") {
  CHECK(adapters(on_x("Atan", "HALF"), "2.4") == Strings{"float-inside"});
  CHECK(adapters(on_x("Rsqrt", "BFLOAT16"), "2.4") == Strings{"double-inside"});
  CHECK(fixed_nodes(on_x("Round", "BFLOAT16"), "2.4").at(5) ==
        "y/Select = Select(y/Less y/Round y/Cast) T=float");
  const std::string window = ints("ksize", "1 2 2 1") + ints("strides", "1 1 1 1");
  CHECK(adapters(on_x("AvgPool", "BFLOAT16", "x", window + attr("padding", "s: 'SAME'")), "2.8") ==
        Strings{"float-sums"});
  CHECK(adapters(on_x("Xlogy", "BFLOAT16", "x x"), "2.8") == refused());  // It rounds twice.
}

TEST_CASE_FIXTURE(Converter, "an index that is cast down stays out of range if it was") {
  const std::string graph =
      given("k", "INT64") +
      on_x("TopKV2", "FLOAT", "x k", typed("Tk", "INT64") + typed("index_type", "INT64"));
  CHECK(fixed_nodes(graph, "2.8") ==
        Strings{
            "y/Identity = Identity(x) T=float", "y/Const = Const(^y/Identity) 2147483647",
            "y/Minimum = Minimum(k y/Const) T=int64", "y/Const_1 = Const(^y/Identity) -2147483648",
            "y/Maximum = Maximum(y/Minimum y/Const_1) T=int64",
            "y/Cast = Cast(y/Maximum) DstT=int32 SrcT=int64", "y/TopKV2 = TopKV2(x y/Cast) T=float",
            "y/Cast_1 = Cast(y/TopKV2:1) DstT=int64 SrcT=int32",
            "y = IdentityN(y/TopKV2 y/Cast_1) T=[float, int64]"});
}

TEST_CASE_FIXTURE(Converter, "adapters are chained, and no more are used than it takes") {
  const auto product = [](const std::string& dtype, const std::string& dims) {
    return given("x", dtype, dims) +
           node("y", "BatchMatMulV3",
                inputs("x x") + typed("Ta", dtype) + typed("Tb", dtype) + typed("Tout", dtype) +
                    attr("adj_y", "b: true") + attr("grad_x", "b: true"));
  };
  CHECK(fixed_nodes(product("FLOAT", "2 3 3"), "2.8") ==
        Strings{"y = BatchMatMulV3(x x) Ta=float Tb=float Tout=float adj_y=true"});
  CHECK(fixed_nodes(product("FLOAT", "2 3 3"), "2.4") ==
        Strings{"y = BatchMatMulV2(x x) T=float adj_y=true"});
  CHECK(fixed_nodes(product("FLOAT", "2 3 3"), "1.10") ==
        Strings{"y = BatchMatMul(x x) T=float adj_y=true"});
  CHECK(adapters(product("BFLOAT16", "?"), "2.4") == Strings{"float-inside", "batch-matmul-v2"});
  CHECK(adapters(product("FLOAT", "-1 3 3"), "1.10") == refused());  // It might broadcast.
}

TEST_CASE_FIXTURE(Converter, "an attr that an adapter has never heard of is not lost") {
  CHECK(adapters(on_x("AddV2", "FLOAT", "x x"), "1.3") == Strings{"first-version"});
  CHECK(adapters(on_x("AddV2", "FLOAT", "x x", attr("saturate", "b: true")), "1.3") == refused());
  CHECK(adapters(on_x("Square", "INT8", "x", attr("_kernel", "s: 'mine'")), "2.4") == refused());
}

TEST_CASE_FIXTURE(Converter, "Einsum becomes transposes, reshapes and a product") {
  CHECK(fixed_nodes(einsum("bij,bkj->bik", "?", "?"), "1.14") ==
        Strings{"y/Identity = Identity(a) T=float", "y/Const = Const(^y/Identity) 0 2 1",
                "y/Transpose = Transpose(b y/Const) T=float",
                "y = BatchMatMul(a y/Transpose) T=float"});
  CHECK(fixed_nodes(einsum("...ij,...jk->...ik", "1 2 3", "5 3 4"), "1.14") ==
        Strings{"y = BatchMatMulV2(a b) T=float"});
  CHECK(fixed_nodes(einsum("abc,cde->abde", "?", "?"), "1.14").back() ==
        "y = Reshape(y/BatchMatMul y/Pack_2) T=float Tshape=int64");
  for (const char* equation : {"...i,ij->...j", "ii,ij->j", "ij,jk->il", "ij,jk", "i,j,k->i"}) {
    CHECK_MESSAGE(adapters(einsum(equation, "?", "?"), "1.14") == refused(), equation);
  }
}

TEST_CASE_FIXTURE(Converter, "algorithm 3 becomes Philox for that node alone") {
  const auto graph = [](int algorithm) {
    return int32_constant("alg", algorithm) + given("shape", "INT32") + given("key", "UINT64") +
           node("y", "StatelessRandomUniformV2", inputs("shape key key alg"));
  };
  CHECK(fixed_nodes(graph(3), "2.6") ==
        Strings{"alg = Const() 3", "y/Identity = Identity(shape) T=int32",
                "y/Const = Const(^y/Identity) 1",
                "y = StatelessRandomUniformV2(shape key key y/Const ^alg)"});
  CHECK(fixed(graph(3), "2.15") == graph(3));
  CHECK(fixed(graph(1), "2.6") == graph(1));
}

TEST_CASE_FIXTURE(Converter, "a grouped convolution is split, or becomes a depthwise one") {
  CHECK(fixed_nodes(convolution("1 8 8 4", "3 3 2 6"), "2.4").back() ==
        "y = ConcatV2(y/Conv2D y/Conv2D_1 y/Const_2) N=2 T=float");
  CHECK(fixed_nodes(convolution("1 8 8 4", "3 2 1 8"), "2.4").at(1) ==
        "y/Const = Const(^y/Identity) 3 2 4 2");
  CHECK(adapters(convolution("1 8 8 4", "3 3 1 8", ints("strides", "1 2 1 1")), "2.4") ==
        Strings{"convolution-groups"});
  CHECK(adapters(convolution("1 8 8 4", "3 3 4 8"), "2.4").empty());
}

TEST_CASE_FIXTURE(Converter, "channels go last for a CPU, with each list that is by axis") {
  const std::string more = ints("strides", "1 1 2 3") + attr("data_format", "s: 'NCHW'");
  CHECK(fixed_nodes(convolution("1 4 8 8", "3 3 4 6", more), "2.8").at(3) ==
        R"(y/Conv2D = Conv2D(y/Transpose w) T=float data_format="NHWC" padding="SAME" )"
        "strides=[1, 2, 3, 1]");
}

TEST_CASE_FIXTURE(Converter, "batch normalization keeps its running averages and its outputs") {
  const std::string factor = attr("exponential_avg_factor", "f: 0.25");
  CHECK(adapters(batch_norm(factor), "1.14") == Strings{"running-average"});
  const std::string of_bfloat16 =
      given("s", "FLOAT") +
      on_x("FusedBatchNormV3", "BFLOAT16", "x s s s s", typed("U", "FLOAT") + factor);
  CHECK(adapters(of_bfloat16, "1.14") == Strings{"float-inside", "running-average"});
  CHECK(adapters(batch_norm(factor + attr("is_training", "b: false")), "1.14") ==
        Strings{"unused-average"});
  CHECK(fixed_nodes(batch_norm(""), "1.10").back() ==
        "y = IdentityN(y/FusedBatchNormV2 y/FusedBatchNormV2:1 y/FusedBatchNormV2:2 "
        "y/FusedBatchNormV2:3 y/FusedBatchNormV2:4 y/Const) "
        "T=[float, float, float, float, float, float]");
}

TEST_CASE_FIXTURE(Converter, "a Case does not ask to be lowered, which 1.14 cannot do") {
  const std::string graph =
      given("i", "INT32") +
      node("y", "StatelessCase",
           inputs("i") + attr("Tin", "list {}") + attr("Tout", "list {}") +
               attr("branches", "list { func { name: 'f' } }") +
               attr("_lower_using_switch_merge", "b: true") + attr("_other", "b: true")) +
      "library { " + function("f", "") + '}';
  const std::string text = fixed(graph, "1.14");
  CHECK(contains(text, "op: \"Case\""));
  CHECK(contains(text, "_other"));
  CHECK_FALSE(contains(text, "_lower"));
  CHECK_FALSE(contains(fixed(replaced(graph, "StatelessCase", "Case"), "1.14"), "_lower"));
  CHECK(contains(fixed(graph, "2.4"), "_lower"));
}

TEST_CASE_FIXTURE(Converter, "only the main diagonal has an older op") {
  const auto graph = [](int diagonal) {
    return int32_constant("k", diagonal) + on_x("MatrixDiagPartV3", "FLOAT", "x k x");
  };
  CHECK(fixed_nodes(graph(0), "1.14").back() == "y = MatrixDiagPart(x ^k ^x) T=float");
  CHECK(adapters(graph(1), "1.14") == refused());
}

}  // namespace
}  // namespace ophist::test::converting
