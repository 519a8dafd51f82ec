// Converting a history from one form to another, and asking questions of it.
#include "features/column.hpp"
#include "ophist/bindings.hpp"
#include "ophist/ophist.hpp"

namespace ophist::bench {
namespace {

void conversions(Column& column) {
  const Store& store = column.store;
  const std::string& db = column.history_path;
  const std::string snapshot = must(to_snapshot(store));
  const std::string packed = column.scratch.save("history.ophist", snapshot);
  column.time("load", [&] { return must(parse(column.history)).size_in_bytes(); },
              {"releases", "--db", db});
  column.time("print, export", [&] { return must(to_text(store)).size(); }, {"export", "--db", db});
  column.time("pack", [&] { return must(to_snapshot(store)).size(); },
              {"pack", "--db", db, "-o", column.scratch.path("out.ophist")});
  column.time("open a snapshot", [&] { return must(open_snapshot(snapshot)).size_in_bytes(); },
              {"releases", "--db", packed});
}

History longest_history(const Store& store) {
  History longest;
  for (const History chain : store.histories()) {
    if (chain.size() > longest.size()) longest = chain;
  }
  return longest;
}

void queries(Column& column) {
  const Store& store = column.store;
  const std::string& db = column.history_path;
  const History longest = longest_history(store);
  const std::string op(longest.name());
  const std::string name(longest.at(1).attrs()[0].name());
  column.time("dtypes", [&] { return store.allowed_dtypes(op, name, 1).listed().size(); },
              {"dtypes", op, "--db", db});
  column.time("since", [&] { return must(since(store.history(op))).versions.size(); },
              {"since", op, "--db", db});
  column.time("log", [&] { return must(change_log(longest)).size(); }, {"log", op, "--db", db});
  column.time("diff", [&] { return must(diff(longest.at(1), longest.at(longest.size()))).size(); },
              {"diff", op, "--from", "1", "--to", "latest", "--db", db});
  Filter filter;
  filter.dtype = DType::kHalf;
  column.time("find", [&] { return must(find_ops(store, filter)).size(); },
              {"find", "--dtype", "half", "--db", db});
}

// An op whose one attr has a tensor of `size` floats as its default.
std::string op_with_tensor(std::size_t size) {
  std::string text = "op { name: 'A' attr { name: 'a' type: 'tensor' default_value { tensor {\n";
  text += "dtype: DT_FLOAT tensor_shape { dim { size: " + std::to_string(size) + " } }\n";
  for (std::size_t i = 0; i < size; ++i) text += "float_val: " + std::to_string(i) + ".5\n";
  return text + "} } } }\n";
}

void bindings(Column& column) {
  const std::vector<Op> ops = must(all_definitions(column.store));
  column.time("inferred attrs of every op", [&] {
    std::size_t count = 0;
    for (const Op op : ops) count += must(inferred_attrs(op)).size();
    return count;
  });

  const Store store = must(parse(op_with_tensor(column.items)));
  const Tensor tensor = store.history("A").at(1).attrs()[0].default_value().tensor();
  column.time("decode a tensor", [&] { return must(TensorValues::decode(tensor)).size(); });
}

}  // namespace

void add_op_features(Column& column) {
  conversions(column);
  queries(column);
  bindings(column);
}

}  // namespace ophist::bench
