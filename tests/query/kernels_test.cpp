#include "ophist/kernels.hpp"

#include <random>

#include "ophist/catalog.hpp"
#include "query/builds.hpp"

namespace ophist::test {
namespace {

Kernels cpu_of(const Store& store, std::size_t release = 0) {
  return {store.history("A"), store.releases()[release], Device::kCpu};
}

TEST_CASE("a node has a kernel if one takes all of its attrs, with defaults filled in") {
  const Store store = store_of_dumps({dump_of(
      "2.8.0",
      "input_arg { name: 'x' type_attr: 'T' } output_arg { name: 'n' type: DT_INT32 }" +
          type_attr("T", "DT_HALF, DT_FLOAT, DT_BFLOAT16, DT_INT8") +
          "attr { name: 'layout' type: 'string' default_value { s: 'NCHW' } }",
      cpu_kernels({takes("T", "DT_FLOAT"),
                   takes("T", "DT_HALF") + "constraint { attr: 'layout' allowed { s: 'NHWC' } }",
                   takes("T", "DT_BFLOAT16") + "only_with_onednn: true",
                   takes("T", "DT_INT8") + "label: 'fast'"}))});
  const Kernels kernels = cpu_of(store);
  CHECK(kernels.find({{"T", DType::kFloat}}) == HasKernel::kYes);
  CHECK(kernels.find({{"T", DType::kHalf}}) == HasKernel::kNo);
  CHECK(kernels.find({{"T", DType::kHalf}, {"layout", "NHWC"}}) == HasKernel::kYes);
  CHECK(kernels.any({{"T", DType::kHalf}}) == HasKernel::kYes);
  CHECK(kernels.find({{"T", DType::kBFloat16}}) == HasKernel::kOnlyWithOneDnn);
  CHECK(kernels.find({{"T", DType::kInt8}}) == HasKernel::kNo);
  CHECK(kernels.find({{"T", DType::kInt8}, {"_kernel", "fast"}}) == HasKernel::kYes);
  CHECK(kernels.find({{"T", DType::kFloat}, {"_kernel", "fast"}}) == HasKernel::kNo);

  const KernelDTypes dtypes = kernels.dtypes("x");
  CHECK(dtypes.with_kernel == DTypeMask{DType::kHalf, DType::kFloat});
  CHECK(dtypes.only_with_onednn == DTypeMask{DType::kBFloat16});
  CHECK(dtypes.without_kernel == DTypeMask{DType::kInt8});
  CHECK(kernels.dtypes("n").with_kernel == DTypeMask{DType::kInt32});

  const Release release = store.releases()[0];
  CHECK(has_kernel(store, "A", release, Device::kCpu, {{"T", DType::kFloat}}) == HasKernel::kYes);
  CHECK(has_kernel(store, "A", release, Device::kGpu, {}) == HasKernel::kNotKnown);
  CHECK(has_kernel(store, "B", release, Device::kCpu, {}) == HasKernel::kNotKnown);
  CHECK(has_kernel(store, "A", Release(), Device::kCpu, {}) == HasKernel::kNotKnown);
}

TEST_CASE("the attrs of a node are judged as settings are, and settings go before them") {
  const Store store = store_of_dumps({dump_of(
      "2.8.0", type_attr("T", "") + "attr { name: 'k' type: 'int' }",
      cpu_kernels({takes("T", "DT_FLOAT") + "constraint { attr: 'k' allowed { i: -1 } }"}))});
  // A function value has attrs in the form that a node has them.
  const auto answer = [&](const std::string& t, int k, const AttrSetting* setting = nullptr) {
    const Store node =
        must(parse(op_with("attr { name: 'f' default_value { func { attr { key: 'T' value { " + t +
                           " } } attr { key: 'k' value { i: " + std::to_string(k) + " } } } } }")));
    return cpu_of(store).find(node.history("A").at(1).attr("f").default_value().func().attrs(),
                              setting, setting == nullptr ? 0 : 1);
  };
  CHECK(answer("type: DT_FLOAT", -1) == HasKernel::kYes);
  CHECK(answer("type: DT_FLOAT", 0) == HasKernel::kNo);
  CHECK(answer("type: DT_HALF", -1) == HasKernel::kNo);
  CHECK(answer("placeholder: 'T'", -1) == HasKernel::kYes);
  const AttrSetting wider("T", DType::kFloat);
  CHECK(answer("type: DT_HALF", -1, &wider) == HasKernel::kYes);
}

TEST_CASE("all items of a list must suit the same kernel") {
  const Store store = store_of_dumps(
      {dump_of("2.8.0", type_attr("T", "", "list(type)"),
               cpu_kernels({takes("T", "DT_FLOAT, DT_HALF"), takes("T", "DT_INT32")}))});
  CHECK(cpu_of(store).find({{"T", DType::kFloat}, {"T", DType::kHalf}}) == HasKernel::kYes);
  CHECK(cpu_of(store).find({{"T", DType::kFloat}, {"T", DType::kInt32}}) == HasKernel::kNo);
}

TEST_CASE("joining kernels changes no answer") {
  std::mt19937 random(14);  // NOLINT(cert-msc32-c,cert-msc51-cpp): it must repeat.
  constexpr unsigned kCombinations = 27;
  const auto dtype = [](unsigned combination, unsigned place) {
    return static_cast<DType>(1 + combination / place % 3);
  };
  for (int round = 0; round < 30; ++round) {
    const auto registered = random();
    Strings kernels;
    for (unsigned i = 0; i < kCombinations; ++i) {
      if ((registered >> i & 1U) == 0) continue;
      kernels.push_back(takes("T", DTypeValue(dtype(i, 1)).name()) +
                        takes("U", DTypeValue(dtype(i, 3)).name()) +
                        takes("S", DTypeValue(dtype(i, 9)).name()));
    }
    const Store store = store_of_dumps(
        {dump_of("2.8.0", type_attr("S", "") + type_attr("T", "") + type_attr("U", ""),
                 cpu_kernels(kernels))});
    for (unsigned i = 0; i < kCombinations; ++i) {
      CHECK(cpu_of(store).find({{"T", dtype(i, 1)}, {"U", dtype(i, 3)}, {"S", dtype(i, 9)}}) ==
            ((registered >> i & 1U) != 0 ? HasKernel::kYes : HasKernel::kNo));
    }
  }
}

TEST_CASE("where a release falls back to XLA, a missing kernel proves nothing") {
  const Store store = catalog();
  const auto answer = [&](const char* release, DType dtype) {
    return has_kernel(store, "Erf", must(select_release(store.releases(), release)), Device::kCpu,
                      {{"T", dtype}});
  };
  CHECK(answer("1.14", DType::kFloat) == HasKernel::kYes);
  CHECK(answer("1.14", DType::kBFloat16) == HasKernel::kNotKnown);
  CHECK(answer("2.4", DType::kBFloat16) == HasKernel::kNo);
  CHECK(answer("2.8", DType::kBFloat16) == HasKernel::kYes);
}

TEST_CASE("since, find, diff and the log follow kernels while the definition stays the same") {
  const std::string op = type_attr("T", "DT_HALF, DT_FLOAT");
  const std::string single = takes("T", "DT_FLOAT");
  const Store store = store_of_dumps(
      {dump_of("2.1.0", op), dump_of("2.2.0", op, cpu_kernels({single})),
       dump_of("2.3.0", op,
               cpu_kernels({single, takes("T", "DT_HALF") + "only_with_onednn: true"})),
       dump_of("2.6.0", op, cpu_kernels({takes("T", "DT_HALF")}))});
  const History history = store.history("A");
  const Presence half = must(since(history, "T", DType::kHalf, Device::kCpu));
  CHECK(labels(half.releases) == Strings{"2.3.0", "2.6.0"});
  CHECK(labels(half.only_with_onednn) == Strings{"2.3.0"});
  CHECK(labels(half.not_known) == Strings{"2.1.0"});
  CHECK(must(since(history, "T", "half", Device::kGpu)).versions.empty());

  Filter filter;
  filter.dtype = DType::kFloat;
  filter.device = Device::kCpu;
  CHECK(must(find_ops(store, filter)).empty());
  filter.version = "2.2";
  CHECK(must(find_ops(store, filter)).size() == 1);
  filter.version = "2.5";
  const Matches inferred = must(find_matches(store, filter));
  CHECK((!inferred.kernels_known && inferred.ops.empty() && inferred.nearest.label() == "2.6.0"));

  Strings log;
  for (const KernelDiff& step : must(kernel_log(history))) {
    for (const KernelChange& change : step.changes) {
      log.push_back(std::string(step.to.label()) + ": " + to_string(change));
    }
  }
  CHECK(log == Strings{"2.3.0: T gains a CPU kernel for half (only with oneDNN)",
                       "2.6.0: T gains a CPU kernel for half",
                       "2.6.0: T loses its CPU kernel for float"});

  const ReleaseDiff back = must(diff(store, store.releases()[3], store.releases()[0]));
  CHECK(back.changed.empty());
  CHECK(back.kernels[0].to.label() == "2.2.0");
  CHECK(to_string(back.kernels[0].changes.at(0)) == "T gains a CPU kernel for float");
  CHECK_FALSE(back.kernels[1].from);
}

TEST_CASE("kernels and marks survive a snapshot and a merge, byte for byte") {
  const Store once = must(with_releases(catalog(), {}));
  const std::string bytes = must(to_snapshot(once));
  const Store again = must(load_all({{"a", "", {}, bytes}, {"b", "mine", {}, ""}}));
  CHECK(must(to_snapshot(must(with_releases(once, {})))) == bytes);
  CHECK(again.history("Simple").is_test_op());
  CHECK(must(since(again.history("Erf"), "T", DType::kBFloat16, Device::kCpu))
            .releases.at(0)
            .label() == "2.8.1");
}

}  // namespace
}  // namespace ophist::test
