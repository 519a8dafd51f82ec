// export, fmt and pack: ops in another form.
#include <utility>

#include "cli/commands.hpp"
#include "cli/database.hpp"
#include "ophist/op_list.hpp"
#include "ophist/print.hpp"
#include "ophist/snapshot.hpp"

namespace ophist::cli {
namespace {

Outcome print_text(Result<std::string> text, Output& out) {
  if (!text) return text.error();
  out.verbatim(std::move(*text));
  return Exit::kSuccess;
}

Result<std::string> exported_text(const Arguments& arguments, const Store& store) {
  if (arguments.operands().empty()) {
    if (!arguments.has(Option::kAt)) return to_text(store);
    const auto ops = select_ops(store, arguments.version());
    if (!ops) return ops.error();
    return to_text(*ops);
  }
  const auto history = select_history(store, arguments.operands()[0]);
  if (!history) return history.error();
  if (!arguments.has(Option::kAt)) return to_text(*history);
  const auto selection = select_op(*history, arguments.version());
  if (!selection) return selection.error();
  return to_text(std::vector{selection->op});
}

}  // namespace

Outcome run_export(const Arguments& arguments, const Store& store, Output& out) {
  // The text has no room to say which history of a checkout it is.
  const std::vector<std::string>& given = arguments.values(Option::kDb);
  for (std::size_t i = 0; i < given.size() && store.releases().empty(); ++i) {
    if (given[i] != "-" && given[i] != store.sources()[i]) {
      out.diagnostic("ophist: note: exporting " + printable(store.sources()[i]) + '\n');
    }
  }
  return print_text(exported_text(arguments, store), out);
}

Outcome run_pack(const Arguments& arguments, const Store& store, Output& out) {
  const std::string& path = arguments.values(Option::kOutput)[0];
  if (path == "-") return arguments.misuse("a snapshot needs a path");
  if (const Status saved = save_snapshot(store, path); !saved) return saved.error();
  if (arguments.has(Option::kJson)) {
    out.json(Json::object()
                 .add("file", path)
                 .add("ops", store.histories().size())
                 .add("releases", store.releases().size())
                 .add("source", source_text(store)));
  } else {
    out.wrap("wrote " + path + ": " + counted(store.histories().size(), "op") + " and " +
                 counted(store.releases().size(), "release") + ", from " + source_text(store),
             0);
  }
  return Exit::kSuccess;
}

}  // namespace ophist::cli
