#include "ophist/bindings.hpp"

#include <cmath>

#include "ophist/catalog.hpp"
#include "support/support.hpp"

namespace ophist::test {
namespace {

Result<TensorValues> tensor(const std::string& fields, int size = 3) {
  const Store store =
      must(parse(op_with("attr { name: 't' default_value { tensor { " + fields +
                         " tensor_shape { dim { size: " + std::to_string(size) + " } } } } }")));
  return TensorValues::decode(store.history("A").at(1).attr("t").default_value().tensor());
}

TEST_CASE("an attr is inferred from the first input that names it, and never from an output") {
  const Store store = catalog();
  const auto inferred = [&](const char* op) {
    Strings rows;
    for (const InferredAttr& one :
         must(inferred_attrs(must(select_op(store.history(op), "2.15")).op))) {
      rows.push_back(std::string(one.attr.name()) + ' ' + std::string(one.input.name()) + ' ' +
                     std::to_string(static_cast<int>(one.from)));
    }
    return rows;
  };
  CHECK(inferred("ConcatV2") == Strings{"N values 2", "T values 0", "Tidx axis 0"});
  CHECK(inferred("Cast") == Strings{"SrcT x 0"});
  CHECK(inferred("AddV2") == Strings{"T x 0"});
  CHECK(inferred("IdentityN") == Strings{"T input 1"});
}

TEST_CASE("a tensor has the same values whichever field holds them") {
  const TensorValues filled = must(tensor("dtype: DT_INT16 int_val: [7, -2]"));
  CHECK(filled == must(tensor(R"(dtype: DT_INT16 tensor_content: '\7\0\376\377\376\377')")));
  CHECK((filled.size() == 3 && filled.as_int(0) == 7 && filled.as_int(2) == -2));
  CHECK((!filled.as_int(3) && !filled.as_uint(1) && !filled.as_double(0)));
  CHECK(must(tensor("dtype: DT_FLOAT", 2'000'000'000)).as_double(1'999'999'999) == 0.0);
  CHECK(must(tensor("dtype: DT_BOOL bool_val: true")).as_bool(2) == true);
  CHECK(must(tensor("dtype: DT_INT4 int_val: -3")).as_int(0) == -3);
  CHECK(must(tensor("dtype: DT_COMPLEX64 scomplex_val: [1, -2]")).as_complex(1) ==
        std::pair(1.0, -2.0));

  const TensorValues large = must(tensor("dtype: DT_UINT64 uint64_val: 18446744073709551615"));
  CHECK((!large.as_int(0) && large.as_uint(0) == ~std::uint64_t{0}));

  const TensorValues words = must(tensor("dtype: DT_STRING string_val: ['ab', '']"));
  CHECK(words == must(tensor(R"(dtype: DT_STRING tensor_content: '\2\0\0ab')")));
  CHECK((words.as_string(0) == "ab" && words.as_string(2) == std::string_view()));
}

TEST_CASE("small floats are decoded exactly") {
  const auto value = [](const std::string& fields) {
    return must(tensor(fields)).as_double(0).value_or(-1);
  };
  CHECK(value("dtype: DT_HALF half_val: 0x7BFF") == 65504);
  CHECK(value("dtype: DT_HALF half_val: 1") == std::ldexp(1, -24));
  CHECK(std::isinf(value("dtype: DT_HALF half_val: 0xFC00")));
  CHECK(value("dtype: DT_BFLOAT16 half_val: 0xC020") == -2.5);
  CHECK(value(R"(dtype: DT_FLOAT8_E5M2 float8_val: '\x7B')") == 57344);
  CHECK(value(R"(dtype: DT_FLOAT8_E4M3FN float8_val: '\x7E')") == 448);
  CHECK(std::isnan(value(R"(dtype: DT_FLOAT8_E4M3FN float8_val: '\x7F')")));
  CHECK(value(R"(dtype: DT_FLOAT8_E4M3FNUZ float8_val: '\x7F')") == 240);
  CHECK(std::isnan(value(R"(dtype: DT_FLOAT8_E5M2FNUZ float8_val: '\x80')")));
  CHECK(value(R"(dtype: DT_FLOAT4_E2M1FN float8_val: '\x0F')") == -6);
}

TEST_CASE("a tensor that cannot be decoded is an error") {
  CHECK(must_fail(tensor("dtype: DT_INT32 tensor_content: 'abc'")).code == ErrorCode::kMalformed);
  CHECK(must_fail(tensor(R"(dtype: DT_STRING tensor_content: '\1\1\1a')")).code ==
        ErrorCode::kMalformed);
  CHECK(must_fail(tensor("dtype: DT_INT32", -1)).code == ErrorCode::kMalformed);
  CHECK(must_fail(tensor("dtype: DT_VARIANT")).code == ErrorCode::kBadRequest);
  CHECK(must(tensor("dtype: DT_STRING", 0)).size() == 0);
}

TEST_CASE("a value of another kind can be told from zero") {
  const Store store = must(parse(op_with("attr { name: 'a' default_value { f: 0 } }")));
  const Value value = store.history("A").at(1).attr("a").default_value();
  CHECK(value.as_float() == 0.0F);
  CHECK((!value.as_int() && !value.as_bool() && !value.as_string() && !value.as_dtype()));
  CHECK_FALSE(Value().as_float());
}

}  // namespace
}  // namespace ophist::test
