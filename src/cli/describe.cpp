// show: one version of one op.
#include "cli/describe.hpp"

#include <algorithm>

#include "cli/changes.hpp"
#include "cli/commands.hpp"
#include "cli/database.hpp"
#include "ophist/print.hpp"

namespace ophist::cli {
namespace {

template <class Item>
void print_section(std::string_view title, List<Item> items, Output& out) {
  if (items.empty()) return;
  Rows rows;
  for (const Item item : items) rows.push_back({item.name(), summarize(item)});
  out.line(title);
  print_rows(rows, out);
}

Json allowed_json(const DTypeSet& dtypes) {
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
                      : attr.allowed_dtypes() ? allowed_json(attr.allowed_dtypes())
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

Result<Subject> select_subject(const Arguments& arguments, const Store& store) {
  const auto history = select_history(store, arguments.operands()[0]);
  if (!history) return history.error();
  const auto selection = select_op(*history, arguments.version());
  if (!selection) return selection.error();
  return Subject{*history, *selection};
}

void print_rows(const Rows& rows, Output& out) {
  constexpr std::size_t kWidestName = 32;
  std::size_t width = 0;
  for (const Row& row : rows) width = std::max(width, std::min(row.name.size(), kWidestName));
  for (const Row& row : rows) {
    out.put("  ").put(padded(row.name, width), Style::kBold).put("  ");
    out.wrap(row.text, width + (row.name.empty() ? 6 : 4), row.style);
  }
}

void print_unknown_fields(Op op, Output& out) {
  for (const std::string& field : unknown_fields(op)) {
    out.put("not known to this ophist: ", Style::kWarning).wrap(field, 2);
  }
}

Outcome run_show(const Arguments& arguments, const Store& store, Output& out) {
  const auto subject = select_subject(arguments, store);
  if (!subject) return subject.error();
  const Op op = subject->selection.op;
  const auto maybe = diff(op, subject->selection.newer_op);
  if (!maybe) return maybe.error();
  if (arguments.has(Option::kJson)) {
    Json json = op_json(subject_json(store, subject->history, subject->selection), op);
    if (subject->selection.choice.is_inferred()) json.add("maybe", changes_json(*maybe));
    out.json(json);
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
  if (!maybe->empty()) {
    const ReleaseChoice& choice = subject->selection.choice;
    out.wrap("That is " + std::string(choice.older.label()) + "'s definition. Maybe, as in " +
                 std::string(choice.newer.label()) + ':',
             0, Style::kWarning);
    print_changes(*maybe, 2, out.put("  "));
  }
  return Exit::kSuccess;
}

}  // namespace ophist::cli
