// Reading fields, and asking for dtypes.
#include <thread>
#include <type_traits>

#include "ops/schema.hpp"
#include "support/support.hpp"

namespace ophist::test {
namespace {

using Kind = DTypeSet::Kind;

template <class S, class = void>
constexpr bool kGivesViews = false;
template <class S>
constexpr bool kGivesViews<S, std::void_t<decltype(std::declval<S>().history(""))>> = true;

static_assert(kGivesViews<const Store&> && !kGivesViews<Store> && !kGivesViews<const Store>);
static_assert(!kGivesViews<decltype(*load(""))>);
static_assert(std::is_trivially_copyable_v<Op> && std::is_trivially_copyable_v<DTypeSet>);
static_assert(!std::is_convertible_v<Answer, bool>);

struct EveryField {
  Store store = must(load(fixture("every_field.pbtxt")));
  Op op = store.history("EveryField").at(1);
};

TEST_CASE_FIXTURE(EveryField, "the fields of an op and its args") {
  CHECK(op.summary() == "Has every field, caf\xC3\xA9.");
  CHECK(op.description() == "It is not a valid op.");
  CHECK(op.deprecation().explanation() == "Use another.");
  CHECK(op.control_outputs()[0] == "done");
  CHECK((op.is_aggregate() && op.is_stateful() && op.is_commutative()));
  CHECK((op.allows_uninitialized_input() && op.is_distributed_communication()));
  CHECK(summarize(op.input("x")) == "Ref(N * T)");
  CHECK(op.input("x").description() == "An input.");
  CHECK(op.inputs()[1].type_list_attr() == "Trest");

  const Arg handle = op.output("handle");
  CHECK(handle.type() == DType::kVariant);
  CHECK(handle.handle_data()[0].dtype() == DType::kFloat);
  CHECK(handle.handle_data()[0].shape().unknown_rank());
  CHECK(handle.full_type().type_name() == "TFT_DATASET");
  CHECK(handle.full_type().type_id() == 10102);
  CHECK(handle.full_type().args()[0].s() == "T");
  CHECK(handle.full_type().args()[0].i() == 0);
  CHECK(handle.full_type().args()[1].i() == 7);
}

TEST_CASE_FIXTURE(EveryField, "the fields of attrs and values") {
  CHECK(summarize(op.attr("T")) == "type in {half, float} = half");
  CHECK(op.attr("T").description() == "An attr.");
  CHECK(summarize(op.attr("N")) == "int >= 2 = 3");
  CHECK(op.attr("Trest").is_list());
  CHECK(op.attr("Trest").element_kind() == ValueKind::kType);
  CHECK(op.attr("lists").element_kind() == ValueKind::kUnset);
  CHECK(summarize(op.attr("lists").default_value()) ==
        R"(["a\000\n", -9223372036854775808, 0.1, true, int8, [?,4], tensor {  }, g[]])");
  CHECK(op.attr("lists").default_value().list().shapes()[0].dims()[0].name() == "batch");
  CHECK(summarize(op.attr("body").default_value()) == R"(f[a=$T, b=true, c=-0.5, d="text", e=[]])");
  CHECK(op.attr("N").default_value().s().empty());
}

TEST_CASE_FIXTURE(EveryField, "the fields of a tensor") {
  const Tensor tensor = op.attr("value").default_value().tensor();
  CHECK(tensor.dtype() == DType::kDouble);
  CHECK(static_cast<bool>(tensor.shape()));
  CHECK(tensor.version_number() == 1);
  CHECK(tensor.tensor_content() == "\x01\xFF");
  CHECK(tensor.float_val()[0] == 2.5F);
  CHECK(tensor.double_val()[0] == 0.1 + 0.2);
  CHECK(tensor.int_val()[0] == -3);
  CHECK(tensor.string_val().size() == 1);
  CHECK(tensor.scomplex_val()[0] == 1e-5F);
  CHECK(tensor.int64_val()[0] == -4);
  CHECK(tensor.bool_val().size() == 1);
  CHECK(tensor.dcomplex_val()[0] == 1e300);
  CHECK(tensor.half_val()[0] == 15360);
  CHECK(tensor.uint32_val()[0] == UINT32_MAX);
  CHECK(tensor.uint64_val()[0] == UINT64_MAX);
  CHECK(tensor.float8_val() == "e");

  const ResourceHandle resource = tensor.resource_handle_val()[0];
  CHECK(std::vector{resource.device(), resource.container(), resource.name(),
                    resource.maybe_type_name()} ==
        std::vector<std::string_view>{"d", "c", "n", "t"});
  CHECK(resource.hash_code() == 9);
  CHECK(resource.dtypes_and_shapes()[0].dtype() == DType::kBool);
  const VariantData variant = tensor.variant_val()[0];
  CHECK(variant.type_name() == "v");
  CHECK(variant.metadata() == "m");
  CHECK(variant.tensors()[0].dtype() == DType::kInt32);
}

TEST_CASE("what is absent is safe to read") {
  const Store empty;
  const Op op = empty.history("Nothing").at(1);
  CHECK_FALSE(op);
  CHECK(op.version() == 0);
  CHECK(op.attrs()[5].default_value().func().attrs()[0].value().tensor().shape().dims().empty());
  CHECK(empty.histories().empty());
  CHECK(must(to_text(empty)).empty());
}

TEST_CASE("any, none and not found are different answers") {
  const Store store = must(parse(op_with(R"pb(
    input_arg { name: "loose" type_attr: "Missing" }
    attr { name: "Any" type: "type" }
    attr {
      name: "None"
      type: "list(type)"
      allowed_values { list {} }
    }
    attr { name: "n" type: "int" })pb")));
  CHECK(store.allowed_dtypes("A", "Any", 1).is_any());
  CHECK(store.allowed_dtypes("A", "Any", 1).allows(DTypeValue("DT_NEW")) == Answer::kYes);
  CHECK(store.allowed_dtypes("A", "None", 1).is_none());
  CHECK(store.allowed_dtypes("A", "None", 1).allows(DType::kFloat) == Answer::kNo);

  for (const auto& expected : {std::pair(store.allowed_dtypes("B", "Any", 1), Kind::kNoSuchOp),
                               {store.allowed_dtypes("A", "Any", 0), Kind::kNoSuchVersion},
                               {store.allowed_dtypes("A", "Any", 2), Kind::kNoSuchVersion},
                               {store.allowed_dtypes("A", "any", 1), Kind::kNoSuchName},
                               {store.allowed_dtypes("A", "n", 1), Kind::kNotDType},
                               {store.allowed_dtypes("A", "loose", 1), Kind::kNotDType}}) {
    const DTypeSet set = expected.first;
    CHECK(set.kind() == expected.second);
    CHECK_FALSE((set || set.is_any() || set.is_none()));
    CHECK(set.allows(DType::kFloat) == Answer::kNotFound);
  }
}

TEST_CASE("a list keeps its order, its duplicates and dtypes that are not known") {
  const Store store =
      must(parse(op_with("attr { name: 'T' type: 'type' allowed_values { list { type: [DT_INT8, "
                         "DT_NEW, 1, DT_INT8, 63, 200, -1] } } }")));
  const DTypeSet set = store.allowed_dtypes("A", "T", 1);
  CHECK(summarize(set) == "int8, DT_NEW, float, int8, 63, 200, -1");
  CHECK(set.allows(DTypeValue("DT_NEW")) == Answer::kYes);
  CHECK(set.allows(DTypeValue("DT_OTHER")) == Answer::kNo);
  CHECK(set.allows(static_cast<DType>(63)) == Answer::kYes);
  CHECK(set.allows(DType::kInvalid) == Answer::kNo);
}

TEST_CASE("a resolved handle answers as a query by names does") {
  const Store store = must(load(fixture("history")));
  const DTypeHistory handle = must(DTypeHistory::resolve(store.history("Inv"), "x"));
  REQUIRE(handle.size() == 6);
  for (std::size_t version = 0; version <= 7; ++version) {
    CHECK(handle.at(version).kind() == store.allowed_dtypes("Inv", "x", version).kind());
    CHECK(summarize(handle.at(version)) == summarize(store.allowed_dtypes("Inv", "x", version)));
  }
  CHECK(must_fail(DTypeHistory::resolve(store.history("Inv"), "t")).hint == "did you mean 'T'?");
}

TEST_CASE("dtype names") {
  for (const char* name : {"DT_HALF", "dt_half", "half", "HALF", "float16", "tf.float16"}) {
    CHECK(parse_dtype(name) == DType::kHalf);
  }
  CHECK(parse_dtype("float64") == DType::kDouble);
  CHECK(dtype_name(parse_dtype("uint2_ref").value()) == "DT_UINT2_REF");
  for (const char* name : {"", "DT_", "invalid", "_ref", "float128"}) {
    CHECK_FALSE(parse_dtype(name));
  }
}

TEST_CASE("views survive a move of the store") {
  Store first = must(load(fixture("history")));
  const Op op = first.history("Inv").at(2);
  const Store second = std::move(first);
  CHECK(op.name() == "Inv");
  CHECK(identical(op, second.history("Inv").at(2)));
}

TEST_CASE("equal args, attrs and strings are stored once") {
  const std::string text = read_file(fixture("every_field.pbtxt"));
  const Store once = must(parse(text));
  // No two copies have the same bytes, so it is not a cache of text that finds them equal.
  std::string copies;
  for (std::size_t i = 0; i < 50; ++i) {
    copies += replaced(text, "{\n", "{" + std::string(i, ' ') + '\n');
  }
  const Store often = must(parse(copies));
  // A copy adds its own record and list of attrs, each with a header, and its place in the chain.
  const std::size_t cells =
      1 + detail::schema::kOp.slots + 1 + once.histories()[0].at(1).attrs().size() + 1;
  CHECK(often.size_in_bytes() <= once.size_in_bytes() + 49 * cells * sizeof(std::uint32_t));
}

TEST_CASE("threads share a store") {
  const Store store = must(load(fixture("history")));
  const std::string expected = must(to_text(store));
  std::vector<std::string> results(4);
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (std::string& result : results) {
    threads.emplace_back([&] {
      for (int i = 0; i < 20; ++i) {
        if (store.allowed_dtypes("Inv", "T", 2) && change_log(store.history("Inv"))) {
          result = *to_text(store);
        }
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  CHECK(results == Strings(4, expected));
}

}  // namespace
}  // namespace ophist::test
