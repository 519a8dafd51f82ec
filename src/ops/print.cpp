// Ops as canonical text.
#include "ophist/print.hpp"

#include "base/errors.hpp"
#include "message/printer.hpp"
#include "ops/access.hpp"
#include "ops/docs.hpp"

namespace ophist {
namespace detail {
namespace {

template <class Ops>
Result<std::string> print_ops(const Ops& ops, Docs docs) {
  return guarded([&]() -> Result<std::string> {
    constexpr std::size_t kUsualOpSize = 800;
    Printer printer(omitted_by(docs), ops.size() * kUsualOpSize);
    for (const Op op : ops) {
      if (op) printer.value(Generated<schema::kOpList>::FieldHandle<0>(), Access::blob(op));
    }
    return printer.take();
  });
}

}  // namespace
}  // namespace detail

Result<std::string> to_text(const std::vector<Op>& ops, Docs docs) {
  return detail::print_ops(ops, docs);
}

Result<std::string> to_text(History history, Docs docs) { return detail::print_ops(history, docs); }

Result<std::vector<Op>> all_definitions(const Store& store) {
  return detail::guarded([&]() -> Result<std::vector<Op>> {
    std::vector<Op> ops;
    ops.reserve(2 * store.histories().size());
    for (const History history : store.histories()) {
      for (const Op op : history) ops.push_back(op);
    }
    return ops;
  });
}

Result<std::string> to_text(const Store& store, Docs docs) {
  Result<std::vector<Op>> ops = all_definitions(store);
  if (!ops) return std::move(ops).error();
  return to_text(*ops, docs);
}

}  // namespace ophist
