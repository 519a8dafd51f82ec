// Adding a user's own release: an op list, a checkout or a dump.
#include <tuple>

#include "ophist/catalog.hpp"
#include "query/builds.hpp"
#include "support/command.hpp"

namespace ophist::test {
namespace {

Strings labels_of(const Store& store) {
  return labels({store.releases().begin(), store.releases().end()});
}

auto fields_of(const ReleaseTraits& traits) {
  return std::tuple(traits.graphdef_version, traits.last_dtype, traits.dtypes.bits(),
                    traits.ignores_unknown_attrs, traits.falls_back_to_xla);
}

TEST_CASE("a label has the same traits in the library as in the catalog") {
  const Store store = catalog();
  for (const Release release : store.releases()) {
    const Store own = must(load_all({{"x", std::string(release.label()), {}, ""}}));
    CHECK(fields_of(own.releases()[0].traits()) == fields_of(release.traits()));
  }
  CHECK(must(release_traits("2.1")).dtypes == DTypeMask::up_to(DType::kUInt64));
  CHECK_FALSE(must(release_traits("2.1")).ignores_unknown_attrs);
  CHECK(must(release_traits("2.90")).ignores_unknown_attrs);
  CHECK(must(release_traits("2.90")).dtypes.empty());
  CHECK(must_fail(release_traits("acme")).code == ErrorCode::kNotFound);

  const Store told = must(load_all({{"x", "2.15", {7, DType::kInt32, false}, ""}}));
  CHECK(told.releases()[0].traits().dtypes == DTypeMask::up_to(DType::kInt32));
  CHECK_FALSE(told.releases()[0].traits().ignores_unknown_attrs);
}

TEST_CASE("an added release goes in by its number, and is the one that its minor release means") {
  const Store base = releases_of({{"2.4.3", ""}, {"2.8.1", ""}, {"2.9.0", ""}, {"2.10.0", ""}});
  std::vector<Source> sources;
  for (const char* label : {"edge", "2.11.0", "2.4.1", "1.15.5", "2.9", "2.10.0"}) {
    sources.push_back({label, label, {}, "op { name: 'A' }"});
  }
  const Store store = must(with_releases(base, sources));
  CHECK(labels_of(store) ==
        Strings{"1.15.5", "2.4.1", "2.4.3", "2.8.1", "2.9", "2.10.0", "2.11.0", "edge"});
  CHECK(must(select_release(store.releases(), "2.4")).label() == "2.4.1");
  CHECK(must(select_release(store.releases(), "v2.4.3")).label() == "2.4.3");
  CHECK(static_cast<bool>(select_op(store.history("A"), "2.10")));

  CHECK(contains(must_fail(with_releases(base, {{"x", "", {}, ""}})).message, "which release"));
  CHECK(contains(must_fail(with_releases(base, {{"x", "2.20", {}, ""}})).message, "is empty"));
  CHECK(contains(must_fail(with_releases(must(parse(op_with(""))), sources)).message, "history"));
}

TEST_CASE("documentation alone makes no new version beside releases that have none") {
  const std::string documented = op_with("summary: 'Adds.'");
  const Store bare =
      must(with_releases(releases_of({{"2.4", op_with("")}}), {{"x", "2.5", {}, documented}}));
  CHECK(bare.history("A").size() == 1);
  const Store kept =
      must(with_releases(releases_of({{"2.4", documented}}), {{"x", "2.5", {}, documented}}));
  CHECK(kept.history("A").at(1).summary() == "Adds.");
}

TEST_CASE("a checkout knows its version and dtypes, and omits internal and XLA ops") {
  const TempDir dir;
  dir.write("tensorflow/core/ops/ops.pbtxt", op_with(""));
  dir.write("tensorflow/core/ops/compat/ops_history_v2/A.pbtxt", op_with("") + op_with(""));
  dir.write("tensorflow/core/framework/types.proto",
            "enum DataType {\r\n  DT_FLOAT = 1;  // DT_X = 2;\r\n  // DT_Y = 3;\r\n"
            "  DT_INT4 = 29;\r\n  DT_FLOAT_REF = 101;\r\n}\r\n");
  const std::string graph_version = "#define TF_GRAPH_DEF_VERSION 2314  // Updated: 2025/8/9\n";
  dir.write("tensorflow/core/public/version.h",
            "#define TF_MAJOR_VERSION 2\n#define TF_MINOR_VERSION 5\n#define TF_PATCH_VERSION 1\n" +
                graph_version);
  const Store base = releases_of(
      {{"2.4.0", op_with("") + "op { name: '_Arg' } op { name: 'Old' } op { name: 'XlaDot' }"}});
  for (const char* start : {"", "tensorflow", "tensorflow/core", "tensorflow/core/ops"}) {
    CHECK(labels_of(must(with_releases(base, {{dir.path(start)}}))) == Strings{"2.4.0", "2.5.1"});
  }

  dir.write("tensorflow/core/public/version.h", graph_version);
  dir.write("tensorflow/tf_version.bzl", "\"\"\"Versions.\"\"\"\nTF_VERSION = \"2.21.0\"\n");
  const Store store = must(with_releases(base, {{dir.path()}}));
  const Release checkout = must(select_release(store.releases(), "2.21.0"));
  CHECK(checkout.traits().graphdef_version == 2314);
  CHECK(checkout.traits().dtypes == DTypeMask{DType::kFloat, DType::kInt4});
  CHECK(checkout.traits().ignores_unknown_attrs);
  CHECK(must(select_op(store.history("XlaDot"), "2.21")).choice.to_string() ==
        "2.21.0 (inferred from 2.4.0)");
  CHECK(labels(must(since(store.history("_Arg"))).not_known) == Strings{"2.21.0"});
  CHECK(must_fail(select_op(store.history("Old"), "2.21")).message == "'Old' is not in 2.21.0");
  CHECK(must(diff(store, store.releases()[0], checkout)).removed == Strings{"Old"});
  CHECK(must(select_ops(store, "2.21")).size() == 1);
}

TEST_CASE("find gives an op that a checkout omits as a maybe, if a build beside it matches") {
  const TempDir dir;
  const std::string before =
      dir.write("before", "op { name: '_Arg' } op { name: 'Old' } op { name: 'XlaDot' }");
  const std::string after =
      dir.write("after", "op { name: '_Arg' } op { name: 'XlaNew' is_stateful: true }");
  const auto find = [&](const std::string& filter) {
    return run({"find", "--db", "2.4=" + before, "--db", "2.6=" + after, "--with",
                "2.5=" + dir.write("checkout", op_with("")), "--at", "2.5", "--json", filter})
        .out;
  };
  CHECK(contains(find("--name=*"), R"({"ops": ["A"],)"));
  CHECK(contains(find("--name=*"), R"("maybe": ["XlaDot", "XlaNew", "_Arg"])"));
  CHECK(contains(find("--stateful"), R"("maybe": ["XlaNew"])"));
  CHECK_FALSE(contains(find("--deprecated"), "maybe"));
}

TEST_CASE("since does not date a kernel by a release whose kernels are not known") {
  const std::string out = run({"since", "Atan", "--device", "gpu"}).out;
  CHECK(contains(out, "has a GPU kernel in 2.6.0, 2.14.0\n  not known in 1.3.0 to 2.4.3"));
  CHECK(contains(run({"since", "Atan", "T", "half", "--device", "cpu"}).out,
                 "2.6.0 (or earlier, after 2.4.3)"));
}

TEST_CASE("a dump is a release as it is saved, and an op list too") {
  const std::string dump =
      dump_of("2.20.0-rc1", type_attr("T", "DT_FLOAT, DT_NEW"),
              "graphdef_version: 9 dtype: [1, 40] ignores_unknown_attrs: true test_op: 'A' " +
                  cpu_kernels({""}));
  for (const std::string& saved :
       {dump, '\n' + replaced(dump, "\n#: graphdef", "\n\n  #: graphdef"),
        "\xEF\xBB\xBF" + replaced(dump, "1\n", "1\r\n")}) {
    const Store store = store_of_dumps({saved});
    const Release release = must(select_release(store.releases(), "2.20"));
    CHECK((release.traits().graphdef_version == 9 && release.knows_kernels(Device::kCpu)));
    CHECK(store.history("A").is_test_op());
    // It has a dtype with no name here, which may be the one that the op names.
    CHECK(summarize(store.history("A").in(release).allowed_dtypes("T")) == "float, DT_NEW");
  }
  CHECK(must(to_text(must(parse(dump)))) == formatted(op_with(type_attr("T", "DT_FLOAT, DT_NEW"))));

  const auto error = [](const std::string& text) {
    return must_fail(with_releases(Store(), {{"dump", "", {}, text}}));
  };
  CHECK(contains(error(dump.substr(0, dump.find("op {"))).message, "cut short"));
  CHECK(contains(error(replaced(dump, "dump 1", "dump 2")).message, "newer ophist"));
  CHECK(contains(error(replaced(dump, "'cpu'", "'tpu'")).message, "no device"));
  const Location place = error(replaced(dump, "version: 9", "version: x")).location;
  CHECK((place.line == 3 && place.column == 22));
}

TEST_CASE("the command adds a release, packs it, and says what it inferred") {
  const TempDir dir;
  const std::string dump =
      dir.write("tf.dump", dump_of("2.1.0", type_attr("T", "DT_HALF"), cpu_kernels({})));
  REQUIRE(run({"pack", "--with", dump, "-o", dir.path("db")}).status == 0);
  const Run answer = run({"dtypes", "A", "--at", "2.1", "--db", dir.path("db"), "--json"});
  CHECK(contains(answer.out, R"("inferred": false)"));
  CHECK(contains(answer.out, R"("kernels": {"cpu": {"T": []}, "gpu": null})"));
  CHECK(run({"pack", "-o", dump}).status == 2);
  CHECK(run({"pack", "-o", dump, "--force"}).status == 0);

  const Run inferred = run({"dtypes", "Conv2D", "--at", "2.1", "--json"});
  CHECK(contains(inferred.out, R"("inferred": true, "inferred_from": ["1.14.0", "2.4.3"])"));
  CHECK(contains(inferred.out, R"("maybe": {"T": ["DT_INT32"]}, "kernels": {"cpu": null)"));
  for (const Strings& words : {Strings{"show", "Abs", "--at", "2.1"},
                               {"find", "--at", "2.1"},
                               {"export", "Abs", "--at", "2.1"},
                               {"export", "--name", "Ab?", "--at", "2.1"},
                               {"diff", "Abs", "--from", "2.1", "--to", "2.8"},
                               {"diff", "--from", "1.14", "--to", "2.1"}}) {
    const Run result = run(words);
    CHECK(result.status == 0);
    CHECK(contains(result.out + result.err, "2.1 (inferred from 1.14.0 and 2.4.3)"));
  }
  CHECK(run({"export", "--name", "Ab?"}).out == run({"export", "Abs"}).out);
  CHECK(run({"export", "--name", "Nothing*"}).status == 1);
  CHECK(run({"since", "Abs", "--device", "tpu"}).status == 2);
}

TEST_CASE("the grid has a limit of rows, so made-up dtypes cost no more than their text") {
  const TempDir dir;
  std::string ops;
  for (int i = 0; i < 300; ++i) ops += op_with(type_attr("T", "DT_X" + std::to_string(i)));
  const std::string out = run({"log", "A", "--db", dir.write("ops", ops)}).out;
  CHECK(contains(out, "past the grid's limit"));
  CHECK(contains(out, "T gains DT_X299"));
  CHECK_FALSE(contains(out, "\n  DT_X299"));
}

}  // namespace
}  // namespace ophist::test
