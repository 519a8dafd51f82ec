#include "model/limits/table.hpp"

#include <set>
#include <sstream>

#include "limits/graphs.hpp"
#include "ophist/catalog.hpp"

namespace ophist::test::limits {
namespace {

Store releases_called(const Strings& names) {
  std::vector<std::pair<std::string, std::string>> releases;
  for (const std::string& name : names) releases.emplace_back(name, op_with(""));
  return releases_of(releases);
}

Store measured_releases() {
  Strings names;
  for (const auto& number : detail::kMeasuredReleases) names.push_back(detail::minor_label(number));
  return releases_called(names);
}

// A letter for each release: `x` if it refuses the node, `?` if it may, and `.` if it does not.
std::string letters(const std::vector<detail::Refusal>& refusals, const Store& releases,
                    std::string_view only_limit = {}) {
  std::string text(releases.releases().size(), '.');
  for (const detail::Refusal& refusal : refusals) {
    if (!only_limit.empty() && refusal.limit != only_limit) continue;
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (refusal.releases[i] && text[i] != 'x') text[i] = refusal.is_certain ? 'x' : '?';
    }
  }
  return text;
}

std::string outcomes(const std::string& graph, const Store& releases) {
  return letters(Subject(graph).refusals(releases), releases);
}

std::string is(const std::string& dtype) { return type_attr("T", dtype); }
std::string format(const std::string& name) { return string_attr("data_format", name); }
std::string inference() { return attr("is_training", "b: false"); }
std::string alone(const std::string& op, const std::string& attrs) { return node("n", op, attrs); }

// A convolution, or a gradient of one, of an image with four channels.
std::string convolution(const std::string& op, std::int64_t groups, const std::string& attrs = "") {
  const std::size_t rank = contains(op, "3D") ? 5 : 4;
  Numbers image(rank, 4);
  Numbers filter(rank, 4);
  filter[rank - 2] /= groups;
  return (contains(op, "BackpropInput") ? int_vector : placeholder)("image", image) +
         (contains(op, "BackpropFilter") ? int_vector : placeholder)("filter", filter) +
         alone(op, reads({"image", "filter"}) + ints_attr("strides", Numbers(rank, 1)) + attrs);
}

std::string then_bias() { return placeholder("b", {4}) + node("y", "BiasAdd", reads({"n", "b"})); }

std::string pool(const std::string& op, const Numbers& window) {
  if (!contains(op, "V2")) return alone(op, ints_attr("ksize", window));
  return int_vector("k", window) + alone(op, reads({"x", "y", "dy", "k"}));
}

std::string bias_of(const Numbers& dims) {
  return placeholder("x", dims) + alone("BiasAdd", reads({"x"}) + format("NCHW"));
}

std::string norm_with_mean(std::int64_t size) {
  return placeholder("m", {size}) + alone("FusedBatchNorm", reads({"x", "scale", "offset", "m"}));
}

std::string cast(const std::string& from, const std::string& to) {
  return alone("Cast", type_attr("SrcT", from) + type_attr("DstT", to));
}

std::string stateless(std::int64_t algorithm) {
  return int_scalar("a", algorithm) +
         alone("StatelessRandomUniformV2", reads({"shape", "key", "counter", "a"}));
}

std::string stateful(std::int64_t algorithm) {
  return int_scalar("a", algorithm) + alone("RngReadAndSkip", reads({"state", "a"}));
}

std::string compiled(std::int64_t version, const std::string& platforms = "s: 'CPU'",
                     const std::string& attrs = "") {
  return alone("XlaCallModule", int_attr("version", version) +
                                    attr("platforms", "list { " + platforms + " }") + attrs);
}

std::string binary(const std::string& op, const Numbers& x, const Numbers& y) {
  return placeholder("x", x) + placeholder("y", y) + alone(op, reads({"x", "y"}));
}

std::string of_rank(const std::string& op, std::size_t rank) {
  return placeholder("x", Numbers(rank, 2)) + alone(op, reads({"x"}));
}

std::string broadcast_to(const Numbers& dims) {
  return placeholder("x", dims) + int_vector("to", Numbers(dims.size(), 2)) +
         alone("BroadcastTo", reads({"x", "to"}));
}

struct RowTest {
  std::string limit;
  std::string outcomes;  // In 1.14, 2.4, and 2.6 to 2.19.
  std::string refused;
  std::string taken;  // As much like it as can be.
};

std::vector<RowTest> row_tests() {
  const std::string always = "xxxxxxxxxxxxxxxx";
  const std::string without_onednn = "xxxxx???????????";
  const std::string dilated = ints_attr("dilations", {1, 2, 2, 1});
  const std::string in_2d = ints_attr("strides", {1, 1, 1, 1});
  const std::string in_3d = ints_attr("strides", {1, 1, 1, 1, 1});
  const std::string padded = string_attr("padding", "EXPLICIT");
  const std::string depthwise = "DepthwiseConv2dNative";
  const std::string unchecked = attr("disabled_checks", "list { s: 'platform' }");
  // clang-format off
  return {
      {"channels-first", without_onednn,
       convolution("Conv2D", 1, format("NCHW")), convolution("Conv2D", 1, format("NHWC"))},
      {"channels-first-even-with-onednn", always,
       alone("Conv", format("CHANNELS_FIRST")), alone("Conv", format("CHANNELS_LAST"))},
      {"channels-first-norm-training", "x...............",
       alone("FusedBatchNorm", format("NCHW")), alone("FusedBatchNorm", format("NHWC"))},
      {"channels-first-norm", "?...............",
       alone("FusedBatchNorm", format("NCHW") + inference()), alone("FusedBatchNorm", format("NCHW"))},
      {"channels-first-norm-gradient", without_onednn,
       alone("FusedBatchNormGradV3", format("NCHW") + inference()),
       alone("FusedBatchNormGradV3", format("NCHW"))},
      {"channels-first-bias", "xxx.............", bias_of({4, 4}), bias_of({4, 4, 4})},
      {"grouped", "xx..............", convolution("Conv2D", 2), convolution("Conv2D", 1)},
      {"grouped-fused", "..xxx???????????",
       convolution("Conv2D", 2) + then_bias(), convolution("Conv2D", 2, is("HALF")) + then_bias()},
      {"grouped-transposed", ".xxxx???????????",
       convolution("Conv2DBackpropInput", 2), convolution("Conv2DBackpropInput", 1)},
      {"grouped-filter-gradient", ".xxxx???????????",
       convolution("Conv2DBackpropFilter", 2), convolution("Conv2DBackpropFilter", 1)},
      {"grouped-3d", always, convolution("Conv3D", 2), convolution("Conv3D", 1)},
      {"grouped-3d-transposed", ".xxxxxxxxxxxxxxx",
       convolution("Conv3DBackpropInputV2", 2), convolution("Conv3DBackpropInputV2", 1)},
      {"grouped-3d-filter-gradient", ".xxxxxxxxxxxxxxx",
       convolution("Conv3DBackpropFilterV2", 2), convolution("Conv3DBackpropFilterV2", 1)},
      {"grouped-transposed-unchecked", "?...............",
       convolution("Conv2DBackpropInput", 2), convolution("Conv2DBackpropInput", 1)},
      {"grouped-filter-gradient-unchecked", "?...............",
       convolution("Conv3DBackpropFilterV2", 2), convolution("Conv3DBackpropFilterV2", 1)},
      {"dilated", without_onednn, convolution("Conv2DBackpropInput", 1, dilated),
       convolution("Conv2DBackpropInput", 1, ints_attr("dilations", {1, 1, 1, 1}))},
      {"dilated-depthwise", "......xxxxxxxxxx",
       alone(depthwise, dilated + is("DOUBLE")), alone(depthwise, is("DOUBLE"))},
      {"dilated-depthwise-gradient", always,
       alone(depthwise + "BackpropInput", dilated + string_attr("padding", "VALID")),
       alone(depthwise + "BackpropInput", dilated + string_attr("padding", "SAME"))},
      {"uneven-depthwise", without_onednn,
       alone(depthwise, ints_attr("strides", {1, 2, 1, 1})),
       alone(depthwise, ints_attr("strides", {1, 2, 2, 1}))},
      {"conv-grouped", always, alone("Conv", int_attr("groups", 2)), alone("Conv", int_attr("groups", 1))},
      {"conv-dilated-3d", always,
       alone("Conv", in_3d + ints_attr("dilations", {1, 2, 2, 2, 1})), alone("Conv", in_2d + dilated)},
      {"conv-explicit-3d", always, alone("Conv", in_3d + padded), alone("Conv", in_2d + padded)},
      {"pool-batch", always, pool("MaxPool", {2, 1, 1, 1}), pool("MaxPool", {1, 1, 1, 2})},
      {"pool-batch-gradient", always,
       pool("MaxPoolGradV2", {2, 1, 1, 1}), pool("MaxPoolGradV2", {1, 2, 2, 1})},
      {"pool-depth", always, pool("MaxPool3D", {1, 1, 1, 1, 2}), pool("MaxPool3D", {1, 2, 2, 2, 1})},
      {"argmax-depth", "????????????????",
       pool("MaxPoolWithArgmax", {1, 1, 1, 2}), pool("MaxPoolWithArgmax", {1, 2, 2, 1})},
      {"average-depth", without_onednn, pool("AvgPool", {1, 1, 1, 2}), pool("AvgPool", {1, 2, 2, 1})},
      {"bfloat16-average", ".......??.......", alone("AvgPool", is("BFLOAT16")), alone("AvgPool", is("HALF"))},
      {"bfloat16-norm", ".......???......",
       alone("FusedBatchNormV3", is("BFLOAT16")), alone("FusedBatchNormV3", is("HALF"))},
      {"half-where", always, alone("Where", is("HALF")), alone("Where", "")},
      {"tile", always, alone("Tile", is("UINT16")), alone("Tile", is("INT16"))},
      {"tile-unsigned", "x...............", alone("Tile", is("UINT32")), alone("Tile", is("UINT8"))},
      {"to-bool", always, int_scalar("x", 1) + alone("ToBool", reads({"x"}) + is("HALF")),
       placeholder("x", {2}) + alone("ToBool", reads({"x"}) + is("HALF"))},
      {"in-place", always, alone("DeepCopy", is("QINT8")), alone("DeepCopy", is("INT8"))},
      {"in-place-unsigned", "x...............", alone("DeepCopy", is("UINT32")), alone("DeepCopy", is("UINT16"))},
      {"in-place-sum", always, alone("InplaceAdd", is("BOOL")), alone("InplaceUpdate", is("BOOL"))},
      {"copy-string", "x...............", alone("DeepCopy", is("STRING")), alone("DeepCopy", is("BOOL"))},
      {"short-axis", "????????????????",
       alone("ArgMax", type_attr("Tidx", "INT16")), alone("ArgMax", type_attr("Tidx", "INT64"))},
      {"resize-flags", always,
       alone("ResizeBilinear", attr("align_corners", "b: true") + attr("half_pixel_centers", "b: true")),
       alone("ResizeBilinear", attr("align_corners", "b: true"))},
      {"cast-from-string", always, cast("STRING", "FLOAT"), cast("STRING", "STRING")},
      {"cast-to-string", always, cast("FLOAT", "STRING"), cast("STRING", "STRING")},
      {"cast-to-float8", always, cast("INT32", "FLOAT8_E5M2"), cast("HALF", "FLOAT8_E5M2")},
      {"cast-double-to-float8", "........x.......",
       cast("DOUBLE", "FLOAT8_E5M2"), cast("FLOAT", "FLOAT8_E5M2")},
      {"cast-to-int4", always, cast("FLOAT", "INT4"), cast("INT8", "INT4")},
      {"cast-from-int4", always, cast("UINT4", "BOOL"), cast("UINT4", "INT8")},
      {"wide-broadcast", always, binary("Mul", {2, 1, 2, 1, 2, 1}, {1, 2, 1, 2, 1, 2}),
       binary("Mul", {2, 1, 2, 1, 2}, {1, 2, 1, 2, 1})},
      {"wide-broadcast-to", always, broadcast_to({2, 1, 2, 1, 2, 1}), broadcast_to({2, 1, 2, 1, 2, 2})},
      {"high-rank-bias", "xx..............", of_rank("BiasAdd", 6), of_rank("BiasAdd", 5)},
      {"high-rank-bias-unmeasured", "..??............", of_rank("BiasAdd", 6), of_rank("BiasAdd", 5)},
      {"high-rank-arg", always, of_rank("ArgMax", 8), of_rank("ArgMax", 7)},
      {"high-rank-reverse", always, of_rank("ReverseV2", 9), of_rank("ReverseV2", 8)},
      {"high-rank-slice", "????????????????", of_rank("StridedSlice", 9), of_rank("StridedSlice", 8)},
      {"threefry-stateless", always, stateless(2), stateless(1)},
      {"threefry-stateful", always, stateful(2), stateful(1)},
      {"auto-select-stateless", "xxx.............", stateless(3), stateless(1)},
      {"auto-select-stateful", "xxxxxxx.........", stateful(3), stateful(1)},
      {"module-after-3", "xxxxxxxxx.......", compiled(4), compiled(3)},
      {"module-after-5", ".........x......", compiled(6), compiled(5)},
      {"module-after-8", "..........xx....", compiled(9), compiled(8)},
      {"module-after-9", "............xxxx", compiled(10), compiled(9)},
      {"module-before-2", ".........x......", compiled(1), compiled(2)},
      {"module-before-4", "..........xxxxxx", compiled(3), compiled(4)},
      {"module-for-no-platform", "..........xxxxxx", compiled(6, ""), compiled(5, "")},
      {"module-for-others", ".........x......", compiled(5, "s: 'TPU'"), compiled(5, "s: 'TPU' s: 'CPU'")},
      {"module-for-others-checked", "..........xxxxxx",
       compiled(8, "s: 'TPU'"), compiled(8, "s: 'TPU'", unchecked)},
      {"no-compiler", ".xxx............", alone("XlaSort", ""), alone("TopKV2", "")},
      {"sharding-alone", "....xxxx........", alone("XlaSharding", ""), alone("XlaSort", "")},
      {"anonymous-table", "????????????????", alone("AnonymousHashTable", ""), alone("HashTableV2", "")},
      {"norm-training-with-mean", "x...............", norm_with_mean(4), norm_with_mean(0)},
      {"python-callback", always, alone("EagerPyFunc", ""), alone("Identity", "")},
  };
  // clang-format on
}

// A node with one list, and one that has `good` in its place.
RowTest list_test(const std::string& limit, const std::string& outcomes, const std::string& op,
                  const std::string& name, const Numbers& bad, const Numbers& good,
                  const std::string& attrs = "") {
  const std::string filter = placeholder("filter", {2, 2, 4, 4});
  const auto with = [&](const Numbers& list) {
    if (contains(op, "MaxPool") && contains(op, "V2")) {
      const Strings sources = contains(op, "Grad") ? Strings{"x", "y", "dy", "ksize", "strides"}
                                                   : Strings{"x", "ksize", "strides"};
      return int_vector(name, list) + alone(op, reads(sources));
    }
    return filter + alone(op, reads({"x", "filter"}) + ints_attr(name, list) + attrs);
  };
  return {limit, outcomes, with(bad), with(good)};
}

std::vector<RowTest> window_tests() {
  const std::string always = "xxxxxxxxxxxxxxxx";
  const std::string without_onednn = "xxxxx???????????";
  const std::string with_onednn = ".....???????????";
  const Numbers plain = {1, 2, 2, 1};
  const Numbers plain_3d = {1, 2, 2, 2, 1};
  const Numbers empty = {1, 0, 2, 1};
  const Numbers empty_3d = {1, 2, 2, -1, 1};
  const Numbers deep = {1, 1, 1, 2};
  const Numbers deep_3d = {1, 1, 1, 1, 2};
  const Numbers pads = {0, 0, 1, 2, 3, 4, 0, 0};
  const std::string padded = string_attr("padding", "EXPLICIT");
  const std::string depthwise = "DepthwiseConv2dNative";
  const std::string patches = "ExtractImagePatches";
  // clang-format off
  return {
      list_test("strides", always, "Conv2D", "strides", {1, 1}, plain),
      list_test("strides", always, "Conv2D", "strides", empty, plain),
      list_test("strides", always, "Conv2D", "strides", {2, 1, 1, 1}, plain),
      list_test("strides", always, "Conv2D", "strides", plain, deep, format("NCHW")),
      list_test("strides-3d", always, "Conv3D", "strides", plain, plain_3d),
      list_test("strides-conv", always, "Conv", "strides", plain_3d, plain),
      list_test("strides-pool", always, "MaxPool", "strides", empty, deep),
      list_test("strides-pool-long", without_onednn, "MaxPool", "strides", plain_3d, plain),
      list_test("strides-argmax", always, "MaxPoolWithArgmax", "strides", plain_3d, deep),
      list_test("strides-average-3d", always, "AvgPool3D", "strides", empty_3d, deep_3d),
      list_test("strides-average-3d-depth", without_onednn, "AvgPool3D", "strides", deep_3d, plain_3d),
      list_test("strides-input", always, "MaxPoolV2", "strides", {1, 1, 1}, deep),
      list_test("strides-input-gradient", always, "MaxPoolGradV2", "strides", deep, plain),
      list_test("dilations", always, "Conv2D", "dilations", {}, plain),
      list_test("dilations-3d", always, "Conv3D", "dilations", empty_3d, deep_3d),
      list_test("dilations-3d-ends", without_onednn, "Conv3D", "dilations", deep_3d, plain_3d),
      list_test("dilations-conv", always, "Conv", "dilations", {1}, {}),
      list_test("dilations-depthwise", "......xxxxxxxxxx", depthwise, "dilations", empty, {1}),
      list_test("dilations-depthwise-onednn", with_onednn, depthwise, "dilations", {1}, plain),
      list_test("rates", always, "Dilation2D", "rates", deep, empty),
      list_test("window-length", always, "AvgPool", "ksize", plain_3d, plain),
      list_test("window-length-3d", always, "AvgPool3D", "ksize", plain, plain_3d),
      list_test("window-empty", ".......xxxxxxxxx", "AvgPool", "ksize", empty, plain),
      list_test("window-empty-max", ".xxxxxx.........", "MaxPool", "ksize", empty, plain),
      list_test("window-empty-unchecked", "???????.........", "AvgPool", "ksize", empty, plain),
      list_test("window-empty-onednn", with_onednn, "AvgPoolGrad", "ksize", empty, plain),
      list_test("window-empty-3d", "..........xxxxxx", "MaxPool3D", "ksize", empty_3d, plain_3d),
      list_test("window-empty-3d-unchecked", "??????????......", "MaxPool3D", "ksize", empty_3d, plain_3d),
      list_test("window-input", always, "MaxPoolV2", "ksize", plain_3d, empty),
      list_test("window-input-empty", ".........xxxxxxx", "MaxPoolV2", "ksize", empty, plain),
      list_test("window-input-gradient", "...xxxxxxxxxxxxx", "MaxPoolGradV2", "ksize", empty, plain),
      list_test("window-input-gradient-unchecked", "???.............", "MaxPoolGradV2", "ksize", empty, plain),
      list_test("window-depth", always, "MaxPool", "ksize", {1, 2, 2, 2}, deep, ints_attr("strides", deep)),
      list_test("window-depth", always, "MaxPool", "strides", plain, deep, ints_attr("ksize", deep)),
      list_test("paddings", always, "MaxPool", "explicit_paddings", {0, 0, -1, 2, 3, 4, 0, 0}, pads, padded),
      list_test("paddings-forward", without_onednn, "Conv2D", "explicit_paddings", Numbers(8, 1), pads, padded),
      list_test("paddings-forward", without_onednn, "Conv2D", "explicit_paddings", {}, pads, padded),
      list_test("paddings-unasked", without_onednn, "Conv2D", "explicit_paddings", pads, {}, string_attr("padding", "SAME")),
      list_test("patch-strides", always, patches, "strides", deep, {1, 2, 2, 1, 1}),
      list_test("patch-sizes", always, patches, "ksizes", empty, plain),
      list_test("patch-rates", always, patches, "rates", empty, plain),
      list_test("patch-strides-3d", always, "ExtractVolumePatches", "strides", deep_3d, plain_3d),
      list_test("patch-sizes-3d", always, "ExtractVolumePatches", "ksizes", empty_3d, plain_3d),
  };
  // clang-format on
}

}  // namespace

TEST_CASE("each limit refuses its node in the releases measured, and takes one much like it") {
  const Store releases = measured_releases();
  std::set<std::string_view> tested;
  std::vector<RowTest> tests = row_tests();
  for (const RowTest& test : window_tests()) tests.push_back(test);
  for (const RowTest& test : tests) {
    CAPTURE(test.limit);
    tested.insert(test.limit);
    CHECK(letters(Subject(test.refused).refusals(releases), releases, test.limit) == test.outcomes);
    CHECK(letters(Subject(test.taken).refusals(releases), releases, test.limit) ==
          "................");
  }
  CHECK(tested.size() == detail::when::kKernelLimits.size());
}

TEST_CASE("every limit is in the manual, and names real ops") {
  const Store store = catalog();
  const std::string manual = read_file(fixture("../docs/kernel-limits.md"));
  for (const detail::KernelLimit& limit : detail::when::kKernelLimits) {
    CAPTURE(limit.name);
    CHECK(contains(manual, "`" + std::string(limit.name) + "`"));
    std::istringstream ops{std::string(limit.ops)};
    for (std::string op; ops >> op;) {
      CHECK(static_cast<bool>(store.history(op)));
    }
  }
}

TEST_CASE("a limit that turns on what the model does not state is never certain") {
  const Store releases = measured_releases();
  const std::string any_channels =
      replaced(convolution("Conv2D", 1), placeholder("image", {4, 4, 4, 4}),
               placeholder("image", {4, 4, 4, -1}));
  CHECK(outcomes(any_channels, releases) == "??..............");
  CHECK(outcomes(any_channels + then_bias(), releases) == "????????????????");
  CHECK(outcomes(replaced(stateless(1), int_scalar("a", 1), placeholder("a", {})), releases) ==
        "????????????????");
  CHECK(outcomes(alone("Tile", attr("T", "placeholder: 'T'")), releases) == "????????????????");
}

TEST_CASE("broadcasting is limited by the dimensions that are left after merging") {
  const Store releases = releases_called({"2.15.0"});
  const auto product = [&](const Numbers& x, const Numbers& y) {
    return outcomes(binary("Mul", x, y), releases);
  };
  CHECK(product({2, 2, 1, 2, 1, 2}, {1, 1, 2, 1, 2, 1}) == ".");
  CHECK(product({2, 1, 2, 1, 2, 1, 2}, {1, 1, 1, 2, 1, 2, 1}) == ".");
  CHECK(product({0, 1, 2, 1, 2, 1}, {1, 2, 1, 2, 1, 2}) == ".");
  CHECK(product({2, 1, 2, 1, 2, 1}, {2, 1, 2, 1, 2}) == "x");
  CHECK(product({2, 2, 2, 2, 2, 2}, {2, 1, 2, 1, 2, 1}) == "x");
  CHECK(product({-1, 2, 2, 2, 2, 2, 2}, {2, 1, 2, 1, 2, 1}) == "x");
  CHECK(product({-1, 1, 2, 1, 2, 1}, {1, 2, 1, 2, 1, 2}) == "?");
  CHECK(product({-1, -1, -1, 4, 4, 8}, {-1, -1, -1, 4, 4, 8}) == ".");
  CHECK(product(Numbers(6, -1), Numbers(6, -1)) == "?");
  CHECK(product(Numbers(9, -1), {1}) == ".");
}

TEST_CASE("a rank that the model neither states nor implies is taken to be low") {
  const Store releases = releases_called({"2.4.3"});
  for (const char* op : {"Mul", "BroadcastTo", "BiasAdd", "Slice"}) {
    CAPTURE(op);
    const std::string stated = attr("_output_shapes", "list { " + shape_text(Numbers(9, 2)) + "}");
    CHECK(outcomes(alone(op, reads({"x", "y"})), releases) == ".");
    CHECK(outcomes(alone(op, reads({"x", "y"}) + stated), releases) != ".");
  }
}

TEST_CASE("a release that was not measured has what its measured neighbours agree on") {
  const Store releases = releases_called({"1.9.0", "2.3.0", "2.5.1", "2.21.0", "vendor"});
  CHECK(outcomes(convolution("Conv2D", 2), releases) == "xx?.?");
  CHECK(outcomes(alone("Where", is("HALF")), releases) == "xxxxx");
}

TEST_CASE("on a GPU, only a limit that has nothing to do with the device is certain") {
  const Store releases = releases_called({"2.4.3", "2.6.0"});
  const auto with_one_gpu = [&](const std::string& graph) {
    return letters(Subject(graph).refusals(releases, detail::ReleaseSet().set(1)), releases);
  };
  CHECK(with_one_gpu(alone("AvgPool", format("NCHW"))) == "x.");
  CHECK(with_one_gpu(stateless(3)) == "x?");
  CHECK(with_one_gpu(alone("EagerPyFunc", "")) == "xx");
}

TEST_CASE("a refusal names the values at fault, and says why it is in doubt") {
  const Store releases = releases_called({"2.8.1", "2.15.0"});
  const std::string window = ints_attr("ksize", {1, 1, 2, 2});
  const auto pooled = Subject(alone("AvgPool", format("NCHW") + window)).refusals(releases);
  REQUIRE(pooled.size() == 2);
  CHECK(pooled[0].attr == "data_format");
  CHECK(pooled[0].message == "on the CPU, AvgPool takes only channels last, not NCHW");
  CHECK(contains(pooled[1].message, "unless oneDNN is on"));
  CHECK(Subject(cast("STRING", "INT32")).refusals(releases).at(0).message ==
        "on the CPU, Cast does not convert DT_STRING to DT_INT32");
  CHECK(Subject(compiled(9)).refusals(releases).at(0).message ==
        "XlaCallModule does not read a module of version 9");
}

TEST_CASE("inputs are read only for a limit that turns on them") {
  const Store releases = releases_called({"2.4.3"});
  const Subject converted(cast("FLOAT", "INT32"));
  CHECK(converted.refusals(releases).empty());
  CHECK_FALSE(converted.facts().was_read());
  CHECK_FALSE(converted.is_watched());
  CHECK(Subject(cast("FLOAT", "STRING")).is_watched());
  const Subject convolved(convolution("Conv2D", 1));
  CHECK(convolved.refusals(releases).empty());
  CHECK(convolved.facts().was_read());
  CHECK(convolved.is_watched());
}

}  // namespace ophist::test::limits
