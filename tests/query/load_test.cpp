// Loading files, directories, checkouts and releases.
#include "support/support.hpp"

namespace ophist::test {
namespace {

TEST_CASE("a directory is its pbtxt files, but not hidden ones") {
  const TempDir dir;
  dir.write("B.pbtxt", "op { name: 'B' }");
  dir.write("caf\xC3\xA9.PBTXT", op_with("") + op_with("is_stateful: true"));
  dir.write("._B.pbtxt", "\x05\x16");
  dir.write("BUILD", "not ops");
  const Store store = must(load(dir.path()));
  CHECK(store.histories().size() == 2);
  CHECK(store.history("A").at(2).is_stateful());
}

TEST_CASE("a checkout means its highest history, and the directory before the single file") {
  const TempDir dir;
  const std::string compat = "tensorflow/core/ops/compat/";
  dir.write("tensorflow/core/ops/ops.pbtxt", "op { name: 'Current' }");
  dir.write(compat + "ops_history_v9/A.pbtxt", "op { name: 'Old' }");
  dir.write(compat + "ops_history.v10.pbtxt", "op { name: 'Stale' }");
  dir.write(compat + "ops_history_v10/A.pbtxt", op_with(""));
  for (const char* start :
       {"", "tensorflow", "tensorflow/core/ops/", "tensorflow/core/ops/compat"}) {
    const Store store = must(load(dir.path(start)));
    CHECK(store.sources() == Strings{dir.path(compat + "ops_history_v10")});
    CHECK(static_cast<bool>(store.history("A")));
  }
  dir.write(compat + "ops_history.v11.pbtxt", "op { name: 'Newer' }");
  const Store store = must(load(dir.path()));
  CHECK(static_cast<bool>(store.history("Newer")));
}

TEST_CASE("a large file reads as a small one does") {
  const TempDir dir;
  const Store store = must(load(dir.write("big.pbtxt", repeated(op_with(""), 30'000))));
  CHECK(store.history("A").size() == 30'000);
}

TEST_CASE("a failed load names the file") {
  const TempDir dir;
  CHECK(contains(must_fail(load(dir.path())).message, "empty"));
  CHECK(must_fail(load(dir.path("missing"))).code == ErrorCode::kFile);
  dir.write("A.pbtxt", op_with(""));
  const std::string bad = dir.write("B.pbtxt", "op {\n  name: 7");
  const Location location = must_fail(load(dir.path())).location;
  CHECK(location.file == bad);
  CHECK(location.line == 2);
}

TEST_CASE("one op in two sources is an error that names both") {
  const std::string text = op_with("");
  CHECK(contains(must_fail(load_all({{"one", "", {}, text}, {"two", "", {}, text}})).message,
                 "both one and two"));
}

TEST_CASE("an op may leave a release and come back") {
  const std::string plain = op_with("");
  const std::string stateful = op_with("is_stateful: true");
  const Store store =
      releases_of({{"a", plain}, {"b", ""}, {"c", plain}, {"d", stateful}, {"e", plain}});
  const History history = store.history("A");
  std::vector<std::size_t> versions;
  for (const Release release : store.releases()) versions.push_back(history.in(release).version());
  CHECK(versions == std::vector<std::size_t>{1, 0, 1, 2, 3});
  CHECK(history.in(store.releases()[1]).allowed_dtypes("T").kind() ==
        DTypeSet::Kind::kNoSuchVersion);
  CHECK(describe_releases(store.releases(), releases_with(history)) == "a, c to e");
  CHECK(must_fail(select_op(history, "b")).hint == "it is in a, c to e");

  const Store other = releases_of({{"a", plain}});
  CHECK_FALSE(history.in(other.releases()[0]));
}

TEST_CASE("a directory can be one release") {
  const TempDir dir;
  dir.write("A.pbtxt", op_with(""));
  dir.write("B.pbtxt", "op { name: 'B' }");
  const Store store = must(load_all({{dir.path(), "old"}, {dir.path("B.pbtxt"), "new"}}));
  CHECK(store.releases()[0].op_count() == 2);
  CHECK(store.releases()[1].op_count() == 1);
}

TEST_CASE("labels that cannot work are refused") {
  const std::string text = op_with("");
  const auto message = [&](const std::string& first, const std::string& second) {
    return must_fail(load_all({{"x", first, {}, text}, {"y", second, {}, text}})).message;
  };
  CHECK(contains(message("a", ""), "cannot be mixed"));
  CHECK(contains(message("a", "a"), "used twice"));
  CHECK(contains(message("a", "3"), "cannot be a label"));
  CHECK(contains(message("latest", "a"), "cannot be a label"));
  CHECK(contains(must_fail(load_all({{fixture("history/Inv.pbtxt"), "a"}})).message,
                 "twice in one release"));
}

TEST_CASE("releases whose labels are numbers have to come oldest first") {
  const std::string text = op_with("");
  const auto load_labelled = [&](const Strings& labels) {
    std::vector<Source> sources;
    for (const std::string& label : labels) sources.push_back({"x", label, {}, text});
    return load_all(sources);
  };
  CHECK(must_fail(load_labelled({"2.2", "2.1"})).message == "release '2.1' is given after '2.2'");
  CHECK(must_fail(load_labelled({"2.1.1", "vendor", "v2.1.0"})).hint ==
        "give the releases oldest first");
  const Store in_order = must(load_labelled({"z", "2.9", "a", "2.10.0-rc1", "2.10.0"}));
  CHECK(in_order.releases().size() == 5);
}

TEST_CASE("a release is selected by any patch number, and never guessed") {
  const Store store = releases_of(
      {{"1.15.5", ""}, {"2.0.0", ""}, {"2.10.1", ""}, {"3.1.0", ""}, {"3.1.2", ""}, {"edge", ""}});
  const auto label = [&](std::string_view version) {
    const auto release = select_release(store.releases(), version);
    return release ? std::string(release->label()) : release.error().hint;
  };
  for (const char* version : {"2.10", "v2.10", "2.10.0", "2.10.7-rc1"}) {
    CHECK(label(version) == "2.10.1");
  }
  CHECK(label("latest") == "edge");
  CHECK(label("3.1.2") == "3.1.2");
  CHECK(label("3.1") == "give the whole label: 3.1.0 to 3.1.2");
  CHECK(label("2.1") == "its neighbours are 2.0.0 and 2.10.1");
  CHECK(label("1.2") == "the nearest is 1.15.5");
  CHECK(label("2.10x") == "it has 1.15.5 to edge");

  const List<Release> all = store.releases();
  CHECK(describe_releases(all, {all[1]}, Gaps::kShow) == "2.0.0 (or later, before 2.10.1)");
  CHECK(describe_releases(all, {all[3], all[4]}, Gaps::kShow) ==
        "3.1.0 (or earlier, after 2.10.1) to 3.1.2");
}

TEST_CASE("a version of a history is a number or latest") {
  const Store store = must(load(fixture("history")));
  const History inv = must(select_history(store, "Inv"));
  CHECK(must(select_op(inv, "latest")).op.version() == 6);
  CHECK(must(select_op(inv, "2")).op.version() == 2);
  for (const char* version : {"0", "7", "99999999999999999999999"}) {
    CHECK(must_fail(select_op(inv, version)).hint == "its versions are 1 to 6");
  }
  CHECK(contains(must_fail(select_op(inv, "2.15")).message, "history files carry no releases"));
  const Store empty = must(parse(""));
  CHECK(must_fail(select_history(empty, "Inv")).hint == "the database is empty");
  CHECK(must(select_ops(store, "5")).size() == 2);
  CHECK(must_fail(select_history(store, "conv3dBackpropInptu")).hint ==
        "did you mean 'Conv3DBackpropInput'?");
}

}  // namespace
}  // namespace ophist::test
