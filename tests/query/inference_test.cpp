// Releases that a store lacks, and what a release takes from the definitions that it has.
#include "ophist/catalog.hpp"
#include "query/builds.hpp"

namespace ophist::test {
namespace {

Strings texts(const std::vector<Change>& changes) {
  Strings result;
  for (const Change& change : changes) result.push_back(to_string(change));
  return result;
}

Store with_gaps() {
  return releases_of(
      {{"1.14.0", op_with(type_attr("T", "DT_HALF, DT_FLOAT")) + "op { name: 'Gone' }"},
       {"2.4.0", op_with(type_attr("T", "DT_FLOAT, DT_INT8") + type_attr("U", "DT_BOOL")) +
                     "op { name: 'New' }"},
       {"2.8.0", op_with(type_attr("T", "DT_FLOAT, DT_INT8, DT_INT16") + type_attr("U", "")) +
                     "op { name: 'New' }"}});
}

TEST_CASE("a release is inferred only if it exists and is not before the first") {
  const Store store = with_gaps();
  const auto text = [&](const char* version) {
    const auto choice = infer_release(store.releases(), version);
    return choice ? choice->to_string() : "error: " + choice.error().hint;
  };
  CHECK(text("2.4.9") == "2.4.0");
  CHECK(text("v1.15.5") == "1.15 (inferred from 1.14.0 and 2.4.0)");
  CHECK(text("2.30") == "2.30 (inferred from 2.8.0)");
  CHECK(text("1.16") == "error: its neighbours are 1.14.0 and 2.4.0");
  CHECK(text("1.13") == "error: the nearest is 1.14.0");
  CHECK(text("3.0") == "error: the nearest is 2.8.0");
  CHECK(describe_releases(store.releases(), {store.releases()[0]}, Gaps::kShow) ==
        "1.14.0 (or earlier; or later, before 2.4.0)");
}

TEST_CASE("what both neighbours allow is the answer, and the rest is a maybe") {
  const Store store = with_gaps();
  const auto answers = [&](const char* version) {
    Strings rows;
    for (const SelectedDTypes& one :
         must(selected_dtypes(must(select_op(store.history("A"), version))))) {
      rows.push_back(one.name + ": " + summarize(one.listed) + " / " +
                     summarize(one.maybe).substr(0, 13) + std::string(one.only_in.label()));
    }
    return rows;
  };
  CHECK(answers("2.0") == Strings{"T: float / half, int8", "U: no dtype / bool2.4.0"});
  CHECK(answers("2.5") == Strings{"T: float, int8 / int16", "U: bool / float, double"});
  CHECK(answers("2.4") == Strings{"T: float, int8 / no dtype", "U: bool / no dtype"});
  CHECK(must_fail(select_op(store.history("New"), "2.1")).message ==
        "'New' may or may not be in 2.1: it is in 2.4.0, but not in 1.14.0");
  CHECK(contains(must_fail(select_op(store.history("Gone"), "2.5")).message,
                 "is not in 2.5 (inferred"));
  CHECK(must(select_ops(store, "2.1")).size() == 1);

  Filter filter;
  filter.version = "2.1";
  filter.dtype = DType::kFloat;
  CHECK(must(find_matches(store, filter)).ops.size() == 1);
  filter.dtype = DType::kInt8;
  const Matches found = must(find_matches(store, filter));
  CHECK((found.ops.empty() && found.maybe.size() == 1));
}

TEST_CASE("a change is sure only if it holds whichever neighbour a release is like") {
  const Store store = with_gaps();
  const auto between = [&](const char* from, const char* to) {
    return must(diff(store, must(infer_release(store.releases(), from)),
                     must(infer_release(store.releases(), to))));
  };
  const ReleaseDiff wide = between("1.14", "2.6");
  CHECK((wide.added == Strings{"New"} && wide.removed == Strings{"Gone"}));
  CHECK(texts(wide.changed.at(0).changes) ==
        Strings{"T gains int8", "T loses half", "new attr U: type in {bool}"});
  CHECK(texts(wide.maybe_changed.at(0).changes) == Strings{"T gains int16"});

  const ReleaseDiff inside = between("2.1", "2.2");
  CHECK((inside.added.empty() && inside.changed.empty()));
  CHECK((inside.maybe_added == Strings{"New"} && inside.maybe_removed == Strings{"Gone"}));
  CHECK(between("2.2", "2.1").maybe_added == Strings{"Gone"});
  CHECK(between("2.1", "2.1").maybe_changed.empty());

  const History history = store.history("A");
  const OpDiff op =
      must(diff(history, must(select_op(history, "2.5")), must(select_op(history, "2.8"))));
  CHECK(op.changes.empty());
  CHECK(texts(op.maybe) == Strings{"T gains int16", "U now allows any value"});
}

TEST_CASE("no call allows a dtype in a release that lacks it") {
  const std::string ops = op_with("input_arg { name: 'x' type: DT_INT4 }" + type_attr("Any", "") +
                                  type_attr("T", "DT_HALF, DT_INT4, DT_NEW, DT_FLOAT, DT_HALF"));
  const Store store = releases_of({{"2.4", ops}, {"mine", ops}});
  const History history = store.history("A");
  const Op op = history.in(store.releases()[0]);
  for (const DTypeSet& any : {op.allowed_dtypes("Any"), op.attr("Any").allowed_dtypes(),
                              op.attrs()[0].allowed_dtypes()}) {
    CHECK((any.is_any() && any.allows(DType::kUInt64) == Answer::kYes));
    CHECK(any.allows(DType::kInt4) == Answer::kNo);
    CHECK(any.allows(DTypeValue("DT_NEW")) == Answer::kNo);
    CHECK(summarize(any) == "any dtype that the release has");
  }
  CHECK(op.allowed_dtypes("T").allows(DType::kInt4) == Answer::kNo);
  CHECK(summarize(op.allowed_dtypes("T")) == "half, float");
  CHECK(summarize(op.attrs()[1]) == "type in {half, float}");
  CHECK(op.allowed_dtypes("x").is_none());
  CHECK(labels(must(since(history, "T", DType::kInt4)).releases) == Strings{"mine"});
  Filter filter;
  filter.dtype = DType::kInt4;
  filter.version = "2.4";
  CHECK(must(find_ops(store, filter)).empty());

  const std::string as_written = "half, int4, DT_NEW, float, half";
  CHECK(summarize(history.in(store.releases()[1]).allowed_dtypes("T")) == as_written);
  CHECK(summarize(history.at(1).allowed_dtypes("T")) == as_written);
  CHECK(must_fail(since(history, "Y", DType::kInt4)).code == ErrorCode::kNotFound);
}

TEST_CASE("a release has a set of dtypes, which may have holes") {
  const Store store = catalog();
  const Presence found = must(since(store.history("Identity"), "T", DType::kFloat8E4M3FNUZ));
  CHECK(found.releases.at(0).label() == "2.19.1");
  CHECK(must(select_release(store.releases(), "2.15")).has_dtype(DType::kInt4));
}

TEST_CASE("test ops are found and suggested only on request") {
  const Store store = catalog();
  Filter filter;
  filter.name = "Simpl?";
  CHECK(must(find_ops(store, filter)).empty());
  filter.test_ops = true;
  CHECK(must(find_ops(store, filter)).size() == 1);
  CHECK_FALSE(contains(must_fail(select_history(store, "Simpel")).hint, "Simple"));
  CHECK(must(select_history(store, "Simple")).is_test_op());
  const Store own = must(parse("op { name: 'Simple' }"));
  CHECK(must_fail(select_history(own, "Simpel")).hint == "did you mean 'Simple'?");
}

}  // namespace
}  // namespace ophist::test
