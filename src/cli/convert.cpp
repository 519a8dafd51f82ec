// export and pack: ops in another form.
#include <utility>

#include "cli/commands.hpp"
#include "cli/database.hpp"
#include "ophist/print.hpp"
#include "ophist/snapshot.hpp"

namespace ophist::cli {
namespace {

// The text has no room to say so.
void note_inference(const ReleaseChoice& choice, Output& out) {
  if (!choice.is_inferred()) return;
  out.diagnostic("ophist: note: " + printable(choice.to_string()) + " is exported as " +
                 printable(choice.older.label()) + " defines it" +
                 (choice.newer ? ", with only the ops that both have\n" : "\n"));
}

Result<std::vector<Op>> exported_op(const Arguments& arguments, const Store& store, Output& out) {
  const auto history = select_history(store, arguments.operands()[0]);
  if (!history) return history.error();
  if (!arguments.has(Option::kAt)) return std::vector<Op>(history->begin(), history->end());
  const auto selection = select_op(*history, arguments.version());
  if (!selection) return selection.error();
  note_inference(selection->choice, out);
  return std::vector{selection->op};
}

Result<std::vector<Op>> exported_ops(const Arguments& arguments, const Store& store, Output& out) {
  if (!arguments.operands().empty()) return exported_op(arguments, store, out);
  if (!arguments.has(Option::kAt)) return all_definitions(store);
  if (const auto choice = infer_release(store.releases(), arguments.version())) {
    note_inference(*choice, out);
  }
  return select_ops(store, arguments.version());
}

// Nor has it room to say which history of a checkout it is.
void note_checkouts(const Arguments& arguments, const Store& store, Output& out) {
  const std::vector<std::string> given = database_names(arguments);
  for (std::size_t i = 0; i < given.size() && store.releases().empty(); ++i) {
    if (given[i] != "-" && given[i] != store.sources()[i]) {
      out.diagnostic("ophist: note: exporting " + printable(store.sources()[i]) + '\n');
    }
  }
}

}  // namespace

Outcome run_export(const Arguments& arguments, const Store& store, Output& out) {
  note_checkouts(arguments, store, out);
  Result<std::vector<Op>> ops = exported_ops(arguments, store, out);
  if (const auto pattern = arguments.value(Option::kName); pattern && ops) {
    ops = select_named(*ops, *pattern);
  }
  if (!ops) return ops.error();
  Result<std::string> text = to_text(*ops);
  if (!text) return text.error();
  out.verbatim(std::move(*text));
  return Exit::kSuccess;
}

Outcome run_pack(const Arguments& arguments, const Store& store, Output& out) {
  const std::string& path = arguments.values(Option::kOutput)[0];
  if (path == "-") return arguments.misuse("a snapshot needs a path");
  const Status saved = save_snapshot(store, path, {arguments.has(Option::kForce)});
  if (!saved) return saved.error();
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
