// A field that is added to OpDef's schema is reported by diff, with no other change.
#include "message/decode.hpp"
#include "ops/access.hpp"
#include "query/diff_ops.hpp"
#include "support/support.hpp"

namespace ophist::detail {
namespace {

template <std::size_t N, std::size_t... I>
constexpr auto with_one_more(const std::array<Field, N>& fields, Field more,
                             std::index_sequence<I...> /*indexes*/) {
  return with_slots({fields[I]..., more});
}

template <std::size_t N>
constexpr auto extended(const std::array<Field, N>& fields, Field more) {
  return with_one_more(fields, more, std::make_index_sequence<N>());
}

constexpr auto kNewAttrFields = extended(schema::kAttrFields, {"maximum_value", 8, Type::kInt64});
constexpr Message kNewAttr =
    describe("AttrDef", schema::kAttr.tag, kNewAttrFields, 0, schema::kAttr.derive);

constexpr auto kNewOpFields = [] {
  auto fields = extended(extended(schema::kOpFields, {"is_pure", 30, Type::kBool}),
                         {"owner", 31, Type::kString, Label::kRepeated});
  fields[field_index(schema::kOp, "attr")].message = &kNewAttr;
  return fields;
}();
constexpr Message kNewOp = describe("OpDef", schema::kOp.tag, kNewOpFields);

test::Strings changes(const std::string& before, const std::string& after) {
  Builder builder;
  const Ref from = test::must(decode_text(kNewOp, before, "before", builder));
  const Ref to = test::must(decode_text(kNewOp, after, "after", builder));
  test::Strings texts;
  for (const Change& change : changes_between(Access::view<Op>(builder.blob(from)),
                                              Access::view<Op>(builder.blob(to)), kNewOp)) {
    texts.push_back(to_string(change));
  }
  return texts;
}

TEST_CASE("diff reports the fields that only the schema knows") {
  CHECK(changes("is_pure: true", "is_pure: true").empty());
  CHECK(changes("", "is_pure: true") == test::Strings{"is_pure is set"});
  CHECK(changes("owner: 'a'", "owner: ['a', 'b']") == test::Strings{"a change in owner"});
  CHECK(changes("attr { name: 'n' }", "attr { name: 'n' maximum_value: 4 }") ==
        test::Strings{"a change in attr n's maximum value"});
}

}  // namespace
}  // namespace ophist::detail
