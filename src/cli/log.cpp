// log: what changed at each version of one op.
#include "cli/changes.hpp"
#include "cli/commands.hpp"
#include "cli/database.hpp"
#include "cli/grid.hpp"
#include "ophist/print.hpp"
#include "ophist/releases.hpp"

namespace ophist::cli {
namespace {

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

void print_kernel_log(const std::vector<KernelDiff>& log, Output& out) {
  if (log.empty()) return;
  out.line();
  for (const KernelDiff& step : log) {
    const bool is_exact = step.to.index() == step.from.index() + 1 && !has_gap(step.from, step.to);
    out.put(step.to.label(), Style::kBold);
    if (!is_exact) out.put(" (or earlier, after " + std::string(step.from.label()) + ')');
    out.line();
    for (const KernelChange& change : step.changes) out.put("   ").wrap(to_string(change), 5);
  }
}

}  // namespace

Outcome run_log(const Arguments& arguments, const Store& store, Output& out) {
  const auto history = select_history(store, arguments.operands()[0]);
  if (!history) return history.error();
  const auto log = change_log(*history);
  if (!log) return log.error();
  const auto kernels = kernel_log(*history);
  if (!kernels) return kernels.error();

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
                 .add("log", Json::array(*log, entry_json))
                 .add("kernels", Json::array(*kernels, kernel_diff_json)));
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
  print_kernel_log(*kernels, out);
  print_dtype_grids(*history, out);
  return Exit::kSuccess;
}

}  // namespace ophist::cli
