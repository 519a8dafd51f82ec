// Questions about releases and their kernels. The newest definitions of the column's history are
// added to the catalog as two more releases, so that these grow with it.
#include "features/column.hpp"
#include "ophist/catalog.hpp"
#include "ophist/kernels.hpp"
#include "ophist/ophist.hpp"

namespace ophist::bench {
namespace {

std::string ops_at(const Store& store, std::string_view version) {
  return must(to_text(must(select_ops(store, version))));
}

void releases(Column& column, const Store& store, const std::string& db) {
  const Release older = must(select_release(store.releases(), "3.0"));
  const Release newer = must(select_release(store.releases(), "3.2"));
  column.time("diff of two releases",
              [&] { return must(diff(store, older, newer)).changed.size(); },
              {"diff", "--from", "3.0", "--to", "3.2", "--db", db});
  Filter filter;
  filter.version = "3.1";
  filter.dtype = DType::kHalf;
  column.time("find in an inferred release",
              [&] { return must(find_matches(store, filter)).ops.size(); },
              {"find", "--dtype", "half", "--at", "3.1", "--db", db});
}

void kernels(Column& column, const Store& store, const std::string& db) {
  const History atan = store.history("Atan");
  const Release release = must(select_release(store.releases(), "2.15"));
  column.time("dtypes, with kernels",
              [&] {
                const KernelDTypes found = Kernels(atan, release, Device::kCpu).dtypes("T");
                return static_cast<std::size_t>(found.with_kernel.bits());
              },
              {"dtypes", "Atan", "--at", "2.15", "--db", db});
  column.time("since, on a device",
              [&] { return must(since(atan, "T", "half", Device::kCpu)).releases.size(); },
              {"since", "Atan", "T", "half", "--device", "cpu", "--db", db});
  column.time("log, with kernels", [&] { return must(kernel_log(atan)).size(); },
              {"log", "Atan", "--db", db});
  Filter filter;
  filter.version = "2.15";
  filter.dtype = DType::kHalf;
  filter.device = Device::kCpu;
  column.time("find, on a device", [&] { return must(find_matches(store, filter)).ops.size(); },
              {"find", "--dtype", "half", "--device", "cpu", "--at", "2.15", "--db", db});
}

}  // namespace

void add_release_features(Column& column) {
  const Store builtin = catalog();
  const std::vector<Source> sources = {
      {column.scratch.save("first.pbtxt", ops_at(column.store, "1")), "3.0"},
      {column.scratch.save("latest.pbtxt", ops_at(column.store, "latest")), "3.2"}};
  column.time("add two releases to the catalog",
              [&] { return must(with_releases(builtin, sources)).size_in_bytes(); },
              {"releases", "--with", "3.0=" + sources[0].path, "--with", "3.2=" + sources[1].path});

  const Store store = must(with_releases(builtin, sources));
  const std::string db = column.scratch.save("releases.ophist", must(to_snapshot(store)));
  releases(column, store, db);
  kernels(column, store, db);
}

}  // namespace ophist::bench
