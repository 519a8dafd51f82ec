// diff: what changed in one op, or between two releases.
#include "cli/changes.hpp"

#include "cli/commands.hpp"
#include "cli/database.hpp"

namespace ophist::cli {
namespace {

Json kernels_json(const std::vector<KernelDiff>& kernels) {
  Json json = Json::object();
  for (const KernelDiff& compared : kernels) {
    json.add(to_string(compared.device), compared.from ? kernel_diff_json(compared) : Json());
  }
  return json;
}

void print_unknown_kernels(const Store& store, const ReleaseChoice& from, const ReleaseChoice& to,
                           Device device, Output& out) {
  const std::string a(nearest_with_kernels(store.releases(), from, device).label());
  const std::string b(nearest_with_kernels(store.releases(), to, device).label());
  std::string text = device_text(device) + " kernels are not known for both";
  if (!a.empty()) text += "; the nearest known are in " + (a == b ? a : a + " and " + b);
  out.wrap(text + '.', 0, Style::kDim);
}

// With `names_ops`, the changes may be those of many ops.
void print_kernel_diffs(const Store& store, const ReleaseChoice& from, const ReleaseChoice& to,
                        const std::vector<KernelDiff>& kernels, bool names_ops, Output& out) {
  for (const KernelDiff& compared : kernels) {
    if (!compared.from) {
      print_unknown_kernels(store, from, to, compared.device, out);
      continue;
    }
    const bool is_whole = compared.from.label() == from.label && compared.to.label() == to.label;
    std::string title = device_text(compared.device) + " kernels";
    if (!is_whole) {
      title += ", known only from " + std::string(compared.from.label()) + " to " +
               std::string(compared.to.label());
    }
    out.put(title, Style::kBold).line(compared.changes.empty() ? ": no change" : "");
    for (const KernelChange& change : compared.changes) {
      out.put("  ").wrap((names_ops ? change.op + ": " : "") + to_string(change), 4,
                         change.now == HasKernel::kNo ? Style::kBad : Style::kPlain);
    }
  }
}

std::string side_text(const Selection& side) {
  if (side.choice.is_inferred()) return side.choice.to_string();
  return "version " + std::to_string(side.op.version()) +
         (side.release ? " (" + side.choice.label + ')' : "");
}

Json& add_inference(Json& json, const ReleaseChoice& from, const ReleaseChoice& to) {
  return json.add("inferred", from.is_inferred() || to.is_inferred())
      .add("inferred_from",
           Json::object().add("from", evidence_json(from)).add("to", evidence_json(to)));
}

Outcome diff_op(const Arguments& arguments, const Store& store, Output& out) {
  const auto history = select_history(store, arguments.operands()[0]);
  if (!history) return history.error();
  const auto from = select_op(*history, arguments.values(Option::kFrom)[0]);
  if (!from) return from.error();
  const auto to = select_op(*history, arguments.values(Option::kTo)[0]);
  if (!to) return to.error();
  const auto result = diff(*history, *from, *to);
  if (!result) return result.error();

  if (arguments.has(Option::kJson)) {
    Json json = Json::object()
                    .add("op", history->name())
                    .add("from", from->op.version())
                    .add("to", to->op.version())
                    .add("versions", history->size())
                    .add("source", source_text(store))
                    .add("changes", changes_json(result->changes));
    out.json(add_inference(json, from->choice, to->choice)
                 .add("maybe", changes_json(result->maybe))
                 .add("kernels", kernels_json(result->kernels)));
    return Exit::kSuccess;
  }
  out.wrap(std::string(history->name()) + ": " + side_text(*from) + " to " + side_text(*to) +
               (to->choice.is_inferred() ? "" : " of " + std::to_string(history->size())) +
               ", from " + source_text(store),
           0);
  if (!result->changes.empty() || result->maybe.empty()) {
    print_changes(result->changes, 2, out.put("  "));
  }
  if (!result->maybe.empty()) {
    out.line("maybe", Style::kWarning);
    print_changes(result->maybe, 2, out.put("  "));
  }
  print_kernel_diffs(store, from->choice, to->choice, result->kernels, false, out);
  return Exit::kSuccess;
}

Json changed_json(const ReleaseDiff::ChangedOp& changed) {
  return Json::object().add("op", changed.op).add("changes", changes_json(changed.changes));
}

void print_names(std::string_view title, Style style, const std::vector<std::string>& names,
                 Output& out) {
  if (!names.empty()) out.put(title, style).wrap(joined(names), 2);
}

void print_changed(const std::vector<ReleaseDiff::ChangedOp>& ops, std::string_view suffix,
                   Output& out) {
  for (const ReleaseDiff::ChangedOp& changed : ops) {
    out.put(changed.op, Style::kBold).line(suffix);
    print_changes(changed.changes, 2, out.put("  "));
  }
}

Outcome diff_releases(const Arguments& arguments, const Store& store, Output& out) {
  const auto from = infer_release(store.releases(), arguments.values(Option::kFrom)[0]);
  if (!from) return from.error();
  const auto to = infer_release(store.releases(), arguments.values(Option::kTo)[0]);
  if (!to) return to.error();
  const auto result = diff(store, *from, *to);
  if (!result) return result.error();

  if (arguments.has(Option::kJson)) {
    Json json = Json::object()
                    .add("from", from->label)
                    .add("to", to->label)
                    .add("source", source_text(store))
                    .add("added", Json::array(result->added))
                    .add("removed", Json::array(result->removed))
                    .add("changed", Json::array(result->changed, changed_json));
    const Json maybe = Json::object()
                           .add("added", Json::array(result->maybe_added))
                           .add("removed", Json::array(result->maybe_removed))
                           .add("changed", Json::array(result->maybe_changed, changed_json));
    out.json(add_inference(json, *from, *to)
                 .add("maybe", maybe)
                 .add("kernels", kernels_json(result->kernels)));
    return Exit::kSuccess;
  }
  out.wrap(from->to_string() + " to " + to->to_string() + ": " +
               counted(result->added.size(), "op") + " added, " +
               std::to_string(result->removed.size()) + " removed, " +
               std::to_string(result->changed.size()) + " changed, from " + source_text(store),
           0);
  print_names("added: ", Style::kGood, result->added, out);
  print_names("removed: ", Style::kBad, result->removed, out);
  print_changed(result->changed, "", out);
  print_names("maybe added: ", Style::kWarning, result->maybe_added, out);
  print_names("maybe removed: ", Style::kWarning, result->maybe_removed, out);
  print_changed(result->maybe_changed, ", maybe", out);
  print_kernel_diffs(store, *from, *to, result->kernels, true, out);
  return Exit::kSuccess;
}

}  // namespace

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

Json kernel_diff_json(const KernelDiff& kernels) {
  const auto change_json = [](const KernelChange& change) {
    const std::string_view kind = change.now == HasKernel::kYes  ? "gained"
                                  : change.now == HasKernel::kNo ? "lost"
                                                                 : "only-with-onednn";
    return Json::object()
        .add("op", change.op)
        .add("attr", Json::unless_empty(change.attr))
        .add("kind", kind)
        .add("dtypes", dtypes_json(change.dtypes))
        .add("message", to_string(change));
  };
  return Json::object()
      .add("device", to_string(kernels.device))
      .add("from", kernels.from.label())
      .add("to", kernels.to.label())
      .add("changes", Json::array(kernels.changes, change_json));
}

Outcome run_diff(const Arguments& arguments, const Store& store, Output& out) {
  return (arguments.operands().empty() ? diff_releases : diff_op)(arguments, store, out);
}

}  // namespace ophist::cli
