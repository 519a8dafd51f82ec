#include <cstring>
#include <type_traits>

#include "base/hash.hpp"
#include "message/blob.hpp"
#include "ophist/catalog.hpp"
#include "ophist/kernels.hpp"
#include "ops/store_schema.hpp"
#include "support/support.hpp"

namespace ophist::test {
namespace {

template <class Bytes, class = void>
constexpr bool kOpensInPlace = false;
template <class Bytes>
constexpr bool kOpensInPlace<Bytes, decltype(void(open_snapshot(std::declval<Bytes>())))> = true;
static_assert(kOpensInPlace<const std::string&> && kOpensInPlace<std::string_view>);
static_assert(!kOpensInPlace<decltype(*to_snapshot(Store()))> && !kOpensInPlace<const std::string>);
static_assert(!std::is_constructible_v<DTypeValue, std::string>);

// A snapshot with a right header around any words.
std::string forged(const std::vector<std::uint32_t>& words) {
  const std::string block(reinterpret_cast<const char*>(words.data()), 4 * words.size());
  const auto size = static_cast<std::uint32_t>(block.size());
  const std::uint64_t checksum = detail::hash_bytes(block);
  std::string bytes = must(to_snapshot(Store())).substr(0, 24);
  std::memcpy(&bytes[12], &size, sizeof size);
  std::memcpy(&bytes[16], &checksum, sizeof checksum);
  return bytes + block;
}

TEST_CASE("the snapshot of format version 1 opens whole") {
  const Store store = must(load(fixture("version1.ophist")));
  CHECK(labels(must(since(store.history("Atan"), "T", "int32")).releases) == Strings{"2.11.1"});
  CHECK(store.releases()[1].traits().graphdef_version == 1395);
  CHECK(store.releases()[1].traits().last_dtype == DType::kFloat8E4M3FN);
  CHECK(store.releases()[1].traits().ignores_unknown_attrs);
  CHECK_FALSE(store.history("Inv").in(store.releases()[1]));
  CHECK(must(to_text(store.history("EveryField"))) == read_file(fixture("every_field.pbtxt")));
  CHECK(unknown_fields(store.history("Newer").at(1)) == Strings{"is_brand_new: true"});
  CHECK(summarize(store.allowed_dtypes("Newer", "y", 1)) == "DT_FLOAT4");
}

TEST_CASE("version 1 has a set of dtypes for each release, and numbers for the dtypes known now") {
  const std::string bytes = read_file(fixture("version1_releases.ophist"));
  REQUIRE(bytes[8] == 1);
  const Store opened = must(open_snapshot(bytes));
  const Store repacked = must(parse(must(to_snapshot(opened))));
  const Store merged = must(with_releases(opened, {}));
  for (const Store* store : {&opened, &repacked, &merged}) {
    const List<Release> releases = store->releases();
    CHECK(labels({releases.begin(), releases.end()}) == Strings{"2.4.3", "2.15.0", "next"});
    CHECK(releases[0].traits().dtypes == DTypeMask::up_to(DType::kUInt64));
    CHECK(releases[1].traits().graphdef_version == 1645);
    CHECK(releases[2].traits().dtypes.empty());
    CHECK(labels(must(since(store->history("Identity"), "T", DType::kInt4)).releases) ==
          Strings{"2.15.0", "next"});
    CHECK_FALSE(Kernels(store->history("Erf"), releases[0], Device::kCpu).is_known());
    CHECK(store->allowed_dtypes("Narrow", "T", 1).allows(DType::kFloat4E2M1FN) == Answer::kYes);
  }
}

TEST_CASE("a snapshot replaces only a snapshot, unless it is told to") {
  const TempDir dir;
  const std::string path = dir.write("notes", "mine");
  CHECK(must_fail(save_snapshot(Store(), path)).remedy == Remedy::kOverwrite);
  CHECK(dir.read("notes") == "mine");
  must(save_snapshot(Store(), path, {true}));
  must(save_snapshot(must(parse(op_with(""), path)), path));
  CHECK(must(load(path)).size_in_bytes() > Store().size_in_bytes());
}

TEST_CASE("the name of a buffer is not a path") {
  const TempDir dir;
  const std::string path = dir.write("ops", op_with(""));
  CHECK(must(load(path)).source_paths() == Strings{path});
  const Store buffer = must(load_all({{path, "", {}, "op { name: 'B' }"}}));
  CHECK(buffer.sources() == Strings{path});
  CHECK(buffer.source_paths().empty());
  CHECK(must(parse("", path)).source_paths().empty());
  must(save_snapshot(buffer, path, {true}));
}

TEST_CASE("the same input gives the same bytes on every platform") {
  const std::string bytes = must(to_snapshot(must(load(fixture("history")))));
  CHECK(detail::hash_bytes(bytes) == 0x3DBACBDFDF7B1DC9ULL);
}

TEST_CASE("a snapshot opens in place at any alignment") {
  const std::string bytes = ' ' + read_file(fixture("version1.ophist"));
  const Store store = must(open_snapshot(std::string_view(bytes).substr(1)));
  const std::string_view name = store.history("Atan").name();
  CHECK((name == "Atan" && name.data() > bytes.data() && name.data() < &bytes.back()));
}

TEST_CASE("any damage is an error") {
  const std::string good = read_file(fixture("version1.ophist"));
  std::size_t opened = 0;
  for (std::size_t at = 0; at < good.size(); ++at) {
    std::string bad = good;
    bad[at] = static_cast<char>(bad[at] ^ 1 << at % 8);
    if (open_snapshot(bad) || open_snapshot(std::string_view(good).substr(0, at))) ++opened;
  }
  CHECK(opened == 0);
  CHECK(contains(must_fail(parse(good.substr(0, 100))).message, "cut short"));
  CHECK(contains(must_fail(parse(good + '\n')).message, "too long"));
  CHECK(contains(must_fail(parse(good.substr(0, 8) + '\3' + good.substr(9))).message,
                 "newer ophist"));
}

TEST_CASE("records that do not fit together are an error, even with a right checksum") {
  const std::uint32_t root = record_header(detail::schema::kRoot, 2);
  const std::uint32_t index = list_header(detail::schema::kChain, 1);
  CHECK(static_cast<bool>(parse(forged({0, 4, index, 0, root, 0, 2}))));
  for (const std::vector<std::uint32_t>& words : std::vector<std::vector<std::uint32_t>>{
           {0, 9, index, 0, root, 0, 2},                                // A root outside.
           {0, 4, index, 0, root, 0, 3},                                // The middle of a blob.
           {0, 4, index, 2, root, 0, 2},                                // A cycle.
           {0, 4, list_header(detail::schema::kOp, 1), 0, root, 0, 2},  // The wrong type.
           {0, 5, record_header(detail::schema::kChain, 0), index, 2, root, 0, 3},  // A full index.
           {0, 4, index, 0, root, 0, 2, detail::bytes_header(100)},                 // Past the end.
           {0, 4, index, 0, root, 0, 2, record_header(detail::schema::kValue, 1),
            99},  // No such member.
       }) {
    CHECK(contains(must_fail(parse(forged(words))).message, "do not fit"));
  }
}

TEST_CASE("a snapshot is saved, replaced, and joined with other sources") {
  const TempDir dir;
  const std::string path = dir.write("out", must(to_snapshot(Store())));
  must(save_snapshot(must(load(fixture("history"))), path));
  CHECK(dir.files() == Strings{"out"});
  const Store joined = must(load_all({{path}, {fixture("every_field.pb")}}));
  CHECK(joined.histories().size() == 6);
  CHECK(joined.history("Inv").size() == 6);
  const std::string source = dir.write("history/A.pbtxt", op_with(""));
  CHECK(contains(must_fail(save_snapshot(must(load(dir.path("history"))), source)).message,
                 "its own source"));
  CHECK(must_fail(save_snapshot(joined, dir.path("no/such"))).code == ErrorCode::kFile);

  const Store more =
      must(load_all({{fixture("version1.ophist")}, {fixture("every_field.pb"), "mine"}}));
  CHECK(labels(releases_with(more.history("EveryField"), 1)) == Strings{"2.12.1", "mine"});
  CHECK(more.releases()[0].traits().graphdef_version == 1286);
}

TEST_CASE("the catalog is a sound snapshot, without documentation") {
  const Store store = must(parse(must(to_snapshot(catalog()))));
  CHECK(store.size_in_bytes() < 700'000);
  CHECK(describe_releases(store.releases(),
                          must(since(store.history("Atan"), "T", "int32")).releases) ==
        "1.3.0 to 2.11.1");
  CHECK(must(to_text(store)) == must(to_text(store, Docs::kDeprecationOnly)));
  for (const Release release : store.releases()) {
    CHECK(must(select_ops(store, release.label())).size() == release.op_count());
  }
}

}  // namespace
}  // namespace ophist::test
