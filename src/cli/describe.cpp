// dtypes and show: one version of one op.
#include <algorithm>
#include <utility>

#include "cli/commands.hpp"
#include "cli/database.hpp"
#include "ophist/print.hpp"

namespace ophist::cli {
namespace {

struct Subject {
  History history;
  Selection selection;
};

Result<Subject> select_subject(const Arguments& arguments, const Store& store) {
  const auto history = select_history(store, arguments.operands()[0]);
  if (!history) return history.error();
  const auto selection = select_op(*history, arguments.version());
  if (!selection) return selection.error();
  return Subject{*history, *selection};
}

using Rows = std::vector<std::pair<std::string_view, std::string>>;

void print_rows(const Rows& rows, Output& out) {
  constexpr std::size_t kWidestName = 32;
  std::size_t width = 0;
  for (const auto& row : rows) width = std::max(width, std::min(row.first.size(), kWidestName));
  for (const auto& [name, text] : rows) {
    out.put("  ").put(padded(name, width), Style::kBold).put("  ").wrap(text, width + 4);
  }
}

template <class Item>
void print_section(std::string_view title, List<Item> items, Output& out) {
  if (items.empty()) return;
  Rows rows;
  for (const Item item : items) rows.emplace_back(item.name(), summarize(item));
  out.line(title);
  print_rows(rows, out);
}

void print_unknown_fields(Op op, Output& out) {
  for (const std::string& field : unknown_fields(op)) {
    out.put("not known to this ophist: ", Style::kWarning).wrap(field, 2);
  }
}

Json dtypes_json(const DTypeSet& dtypes) {
  if (dtypes.is_any()) return {};
  return Json::array(dtypes.listed(), [](DTypeValue dtype) { return dtype.name(); });
}

Json arg_json(Arg arg) {
  return Json::object()
      .add("name", arg.name())
      .add("type", arg.type() == DType::kInvalid ? Json() : Json(arg.type().name()))
      .add("type_attr", Json::unless_empty(arg.type_attr()))
      .add("number_attr", Json::unless_empty(arg.number_attr()))
      .add("type_list_attr", Json::unless_empty(arg.type_list_attr()))
      .add("is_ref", arg.is_ref());
}

Json attr_json(Attr attr) {
  const Value allowed = attr.allowed_values();
  const Json values = !allowed                ? Json()
                      : attr.allowed_dtypes() ? dtypes_json(attr.allowed_dtypes())
                                              : Json::array(allowed.list().strings());
  const Value value = attr.default_value();
  const Json default_value = !value                             ? Json()
                             : value.kind() == ValueKind::kType ? Json(value.type().name())
                                                                : Json(summarize(value));
  return Json::object()
      .add("name", attr.name())
      .add("type", attr.type())
      .add("default", default_value)
      .add("minimum", attr.has_minimum() ? Json(attr.minimum()) : Json())
      .add("allowed", values);
}

Json op_json(Json json, Op op) {
  const Json deprecation = Json::object()
                               .add("version", op.deprecation().version())
                               .add("explanation", op.deprecation().explanation());
  return json.add("inputs", Json::array(op.inputs(), arg_json))
      .add("outputs", Json::array(op.outputs(), arg_json))
      .add("attrs", Json::array(op.attrs(), attr_json))
      .add("control_outputs", Json::array(op.control_outputs()))
      .add("flags", Json::array(flag_names(op)))
      .add("deprecation", op.deprecation() ? deprecation : Json())
      .add("summary", op.summary())
      .add("unknown_fields", Json::array(unknown_fields(op)));
}

}  // namespace

Outcome run_dtypes(const Arguments& arguments, const Store& store, Output& out) {
  const auto subject = select_subject(arguments, store);
  if (!subject) return subject.error();
  const Op op = subject->selection.op;

  std::vector<std::pair<std::string_view, DTypeSet>> answers;
  if (arguments.operands().size() > 1) {
    const auto dtypes = select_dtypes(op, arguments.operands()[1]);
    if (!dtypes) return dtypes.error();
    answers.emplace_back(arguments.operands()[1], *dtypes);
  } else {
    for (const Attr attr : op.attrs()) {
      if (const DTypeSet dtypes = attr.allowed_dtypes()) answers.emplace_back(attr.name(), dtypes);
    }
  }

  if (arguments.has(Option::kJson)) {
    Json by_name = Json::object();
    for (const auto& [name, dtypes] : answers) by_name.add(name, dtypes_json(dtypes));
    Json json = subject_json(store, subject->history, subject->selection).add("dtypes", by_name);
    if (const auto unknown = unknown_fields(op); !unknown.empty()) {
      json.add("unknown_fields", Json::array(unknown));
    }
    out.json(json);
    return Exit::kSuccess;
  }
  out.wrap(subject_text(store, subject->history, subject->selection), 0);
  Rows rows;
  for (const auto& [name, dtypes] : answers) rows.emplace_back(name, summarize(dtypes));
  print_rows(rows, out);
  if (rows.empty()) {
    out.line("  It has no type attrs. Name an input or an output for its fixed dtype.");
  }
  print_unknown_fields(op, out);
  return Exit::kSuccess;
}

Outcome run_show(const Arguments& arguments, const Store& store, Output& out) {
  const auto subject = select_subject(arguments, store);
  if (!subject) return subject.error();
  const Op op = subject->selection.op;
  if (arguments.has(Option::kJson)) {
    out.json(op_json(subject_json(store, subject->history, subject->selection), op));
    return Exit::kSuccess;
  }
  out.wrap(subject_text(store, subject->history, subject->selection), 0);
  if (!op.summary().empty()) out.wrap(op.summary(), 0, Style::kDim);
  print_section("inputs", op.inputs(), out);
  print_section("outputs", op.outputs(), out);
  print_section("attrs", op.attrs(), out);
  if (!op.control_outputs().empty()) {
    out.wrap("control outputs: " + joined(op.control_outputs()), 2);
  }
  if (const auto flags = flag_names(op); !flags.empty()) out.wrap("flags: " + joined(flags), 2);
  if (const Deprecation deprecation = op.deprecation()) {
    std::string text = "deprecated from GraphDef version " + std::to_string(deprecation.version());
    if (!deprecation.explanation().empty()) text += ": " + std::string(deprecation.explanation());
    out.wrap(text, 2, Style::kWarning);
  }
  print_unknown_fields(op, out);
  return Exit::kSuccess;
}

}  // namespace ophist::cli
