// log and diff: what changed.
#include "cli/commands.hpp"
#include "cli/database.hpp"
#include "cli/grid.hpp"
#include "ophist/diff.hpp"
#include "ophist/print.hpp"
#include "ophist/releases.hpp"

namespace ophist::cli {
namespace {

Json changes_json(const std::vector<Change>& changes) {
  return Json::array(changes, [](const Change& change) {
    return Json::object()
        .add("part", to_string(change.part))
        .add("kind", to_string(change.kind))
        .add("name", Json::unless_empty(change.name))
        .add("before", Json::unless_empty(change.before))
        .add("after", Json::unless_empty(change.after))
        .add("values", Json::array(change.values))
        .add("compatible", change.compatible)
        .add("message", to_string(change));
  });
}

// The first goes on the present line, which has reached `indent`.
void print_changes(const std::vector<Change>& changes, std::size_t indent, Output& out) {
  if (changes.empty()) out.line("no change", Style::kDim);
  for (const Change& change : changes) {
    if (&change != changes.data()) out.put(std::string(indent, ' '));
    if (change.compatible) {
      out.wrap(to_string(change), indent + 2);
    } else {
      out.wrap(to_string(change) + " (incompatible)", indent + 2, Style::kBad);
    }
  }
}

std::string args_text(List<Arg> args) {
  std::vector<std::string> parts;
  for (const Arg arg : args) parts.push_back(std::string(arg.name()) + ": " + summarize(arg));
  return '(' + joined(parts) + ')';
}

void print_first_version(Op op, std::size_t indent, Output& out) {
  out.wrap(args_text(op.inputs()) + " -> " + args_text(op.outputs()), indent + 2);
  if (!op.deprecation()) return;
  out.put(std::string(indent, ' '));
  out.line("deprecated from GraphDef version " + std::to_string(op.deprecation().version()));
}

Outcome diff_op(const Arguments& arguments, const Store& store, Output& out) {
  const auto history = select_history(store, arguments.operands()[0]);
  if (!history) return history.error();
  const auto from = select_op(*history, arguments.values(Option::kFrom)[0]);
  if (!from) return from.error();
  const auto to = select_op(*history, arguments.values(Option::kTo)[0]);
  if (!to) return to.error();
  const auto changes = diff(from->op, to->op);
  if (!changes) return changes.error();

  if (arguments.has(Option::kJson)) {
    out.json(Json::object()
                 .add("op", history->name())
                 .add("from", from->op.version())
                 .add("to", to->op.version())
                 .add("versions", history->size())
                 .add("source", source_text(store))
                 .add("changes", changes_json(*changes)));
    return Exit::kSuccess;
  }
  const auto name = [](const Selection& side) {
    const std::string release(side.release.label());
    return "version " + std::to_string(side.op.version()) +
           (side.release ? " (" + release + ')' : "");
  };
  out.wrap(std::string(history->name()) + ": " + name(*from) + " to " + name(*to) + " of " +
               std::to_string(history->size()) + ", from " + source_text(store),
           0);
  print_changes(*changes, 2, out.put("  "));
  return Exit::kSuccess;
}

Outcome diff_releases(const Arguments& arguments, const Store& store, Output& out) {
  const auto from = select_release(store.releases(), arguments.values(Option::kFrom)[0]);
  if (!from) return from.error();
  const auto to = select_release(store.releases(), arguments.values(Option::kTo)[0]);
  if (!to) return to.error();
  const auto result = diff(store, *from, *to);
  if (!result) return result.error();

  if (arguments.has(Option::kJson)) {
    const auto changed_json = [](const ReleaseDiff::ChangedOp& changed) {
      return Json::object().add("op", changed.op).add("changes", changes_json(changed.changes));
    };
    out.json(Json::object()
                 .add("from", from->label())
                 .add("to", to->label())
                 .add("source", source_text(store))
                 .add("added", Json::array(result->added))
                 .add("removed", Json::array(result->removed))
                 .add("changed", Json::array(result->changed, changed_json)));
    return Exit::kSuccess;
  }
  out.wrap(std::string(from->label()) + " to " + std::string(to->label()) + ": " +
               counted(result->added.size(), "op") + " added, " +
               std::to_string(result->removed.size()) + " removed, " +
               std::to_string(result->changed.size()) + " changed, from " + source_text(store),
           0);
  if (!result->added.empty()) out.put("added: ", Style::kGood).wrap(joined(result->added), 2);
  if (!result->removed.empty()) out.put("removed: ", Style::kBad).wrap(joined(result->removed), 2);
  for (const ReleaseDiff::ChangedOp& changed : result->changed) {
    out.line(changed.op, Style::kBold);
    print_changes(changed.changes, 2, out.put("  "));
  }
  return Exit::kSuccess;
}

}  // namespace

Outcome run_diff(const Arguments& arguments, const Store& store, Output& out) {
  return (arguments.operands().empty() ? diff_releases : diff_op)(arguments, store, out);
}

Outcome run_log(const Arguments& arguments, const Store& store, Output& out) {
  const auto history = select_history(store, arguments.operands()[0]);
  if (!history) return history.error();
  const auto log = change_log(*history);
  if (!log) return log.error();

  if (arguments.has(Option::kJson)) {
    const auto entry_json = [](const LogEntry& entry) {
      return Json::object()
          .add("version", entry.op.version())
          .add("releases", labels_json(entry.releases))
          .add("changes", changes_json(entry.changes));
    };
    out.json(Json::object()
                 .add("op", history->name())
                 .add("versions", history->size())
                 .add("source", source_text(store))
                 .add("log", Json::array(*log, entry_json)));
    return Exit::kSuccess;
  }
  out.wrap(std::string(history->name()) + ": " + counted(history->size(), "version") + ", from " +
               source_text(store),
           0);
  out.line();
  const std::size_t indent = std::to_string(history->size()).size() + 2;
  for (const LogEntry& entry : *log) {
    out.put(padded(std::to_string(entry.op.version()), indent), Style::kBold);
    if (!entry.releases.empty()) {
      out.wrap(describe_releases(store.releases(), entry.releases, Gaps::kShow), indent,
               Style::kBold);
      out.put(std::string(indent, ' '));
    }
    if (entry.op.version() == 1) {
      print_first_version(entry.op, indent, out);
    } else {
      print_changes(entry.changes, indent, out);
    }
  }
  print_dtype_grids(*history, out);
  return Exit::kSuccess;
}

}  // namespace ophist::cli
