#include "model/check/calls.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "model/find_entry.hpp"
#include "model/schema.hpp"
#include "ophist/print.hpp"
#include "ops/access.hpp"

namespace ophist::detail {
namespace {

class CallFinder {
 public:
  CallFinder(Layout& layout, std::size_t body, Node node, const JudgeContext& graph, Budget& budget)
      : layout_(layout),
        body_(body),
        id_(static_cast<NodeId>(layout.nodes.size() - 1)),
        node_(node),
        meaning_(*layout.nodes.back().kind->meaning),
        graph_(graph),
        budget_(budget) {}

  void find() {
    if (meaning_.function != Meaning::kNoFunction) add_call(meaning_.function, node_.attrs());
    add_named(node_.attrs(), /*is_own=*/true);
  }

 private:
  // A function's attrs may name more functions.
  void add_named(List<NamedValue> attrs, bool is_own) {
    for (const NamedValue attr : attrs) {
      if (starts_with(attr.name(), "_")) continue;
      const Value value = attr.value();
      if (value.kind() == ValueKind::kFunc) add_named(attr.name(), value.func(), is_own);
      for (const Func func : value.list().funcs()) add_named(attr.name(), func, is_own);
    }
  }

  void add_named(std::string_view attr, Func func, bool is_own) {
    const std::size_t place = graph_.meanings.function(func.name());
    if (place == Meaning::kNoFunction) {
      report_missing(attr, func.name());
    } else {
      add_call(place, func.attrs());
      const Op signature = layout_.bodies[place + 1].function.signature();
      if (!signature.attrs().empty()) check_attrs(attr, func);
      if (is_own) check_signature(attr, signature);
    }
    add_named(func.attrs(), /*is_own=*/false);
  }

  void add_call(std::size_t function, List<NamedValue> attrs) {
    layout_.nodes.back().has_calls = true;
    layout_.calls.push_back(
        {id_, static_cast<std::uint32_t>(function + 1), attrs,
         node_.attr("_XlaMustCompile").b() ||
             layout_.bodies[function + 1].function.attr("_XlaMustCompile").b(),
         meaning_.role != Role::kCall && node_.attr("_lower_using_switch_merge").b()});
  }

  void report_missing(std::string_view attr, std::string_view name) {
    // An op with an optional function leaves its name empty.
    if (name.empty() && meaning_.role == Role::kOther) return;
    ReleaseSet releases = graph_.registry.all;
    if (meaning_.role == Role::kGradient) releases &= ~graph_.registry.having(name);
    fail({Rule::kUnknownFunction, unbuilt_call(), releases,
          "attr " + in_quotes(attr) + " names a function that is not in the library", attr})
        .example = name;
  }

  void check_attrs(std::string_view attr, Func func) {
    for (const std::string_view name : graph_.meanings.find(func.name()).definitions[0].required) {
      if (find_value(func.attrs(), name)) continue;
      fail({Rule::kMissingAttr, unbuilt_call(), graph_.registry.all,
            "attr " + in_quotes(attr) + " does not set its function's attr " + in_quotes(name),
            attr});
      return;
    }
  }

  // What it means that a function cannot be built. The placer looks inside that of a plain call.
  [[nodiscard]] Severity unbuilt_call() const {
    return meaning_.role == Role::kCall ? kInvalidWhenPlaced : kInvalidWhenRun;
  }

  // Calls, branches and loops each say in their attrs what their functions take and give.
  void check_signature(std::string_view attr, Op signature) {
    if (meaning_.role == Role::kCall || meaning_.role == Role::kBranch) {
      check_args(attr, signature.inputs(), "Tin", /*are_inputs=*/true);
      check_args(attr, signature.outputs(), "Tout", /*are_inputs=*/false);
    } else if (meaning_.role == Role::kLoop) {
      check_args(attr, signature.inputs(), "T", /*are_inputs=*/true);
      if (attr == "body") check_args(attr, signature.outputs(), "T", /*are_inputs=*/false);
    }
  }

  void check_args(std::string_view attr, List<Arg> args, std::string_view list, bool are_inputs) {
    const Value given = node_.attr(list);
    if (given.kind() != ValueKind::kList || !budget_.spend(args.size())) return;
    const List<DTypeValue> dtypes = given.list().types();
    const auto report = [&](Severity severity, const std::string& its, const std::string& mine) {
      fail({Rule::kInputs, severity, graph_.registry.all,
            "the function in attr " + in_quotes(attr) + (are_inputs ? " takes " : " gives ") + its +
                " where attr " + in_quotes(list) + " has " + mine,
            attr});
    };
    for (std::size_t i = 0; i < args.size(); ++i) {
      const Arg arg = args[i];
      if (!arg.number_attr().empty() || !arg.type_list_attr().empty()) return;
      if (i < dtypes.size() && arg.type() != DType::kInvalid && arg.type() != dtypes[i]) {
        return report(kInvalidWhenRun, summarize(arg.type()), summarize(dtypes[i]));
      }
    }
    // Outputs that do not match in number go unnoticed as long as nothing reads the odd ones.
    if (args.size() != dtypes.size()) {
      report(are_inputs ? kInvalidWhenRun : kMayNotRun, std::to_string(args.size()) + " tensors",
             std::to_string(dtypes.size()));
    }
  }

  Fault& fail(Fault fault) {
    return layout_.faults.emplace_back(Layout::PlacedFault{body_, id_, std::move(fault)}).fault;
  }

  Layout& layout_;
  std::size_t body_;
  NodeId id_;
  Node node_;
  const Meaning& meaning_;
  const JudgeContext& graph_;
  Budget& budget_;
};

// What tells a function's nodes apart, in a fixed order. All are references into one block.
std::vector<std::vector<Ref>> node_contents(Function function) {
  std::vector<std::vector<Ref>> nodes;
  for (const Node node : function.nodes()) {
    const Blob record = Access::blob(node);
    std::vector<Ref>& contents = nodes.emplace_back(
        std::vector<Ref>{record[OPHIST_SLOT(kNode, name)], record[OPHIST_SLOT(kNode, op)],
                         record[OPHIST_SLOT(kNode, input)], record[OPHIST_SLOT(kNode, device)]});
    for (const NamedValue attr : node.attrs()) {
      if (!starts_with(attr.name(), "_")) contents.push_back(Access::blob(attr).ref);
    }
  }
  std::sort(nodes.begin(), nodes.end());
  return nodes;
}

}  // namespace

void add_calls(Layout& layout, std::size_t body, Node node, const JudgeContext& graph,
               Budget& budget) {
  CallFinder(layout, body, node, graph, budget).find();
}

bool is_same_function(Function a, Function b) {
  const Blob first = Access::blob(a);
  const Blob second = Access::blob(b);
  if (first.ref == second.ref) return true;
  for (const std::size_t slot :
       {OPHIST_SLOT(kFunction, signature), OPHIST_SLOT(kFunction, attr),
        OPHIST_SLOT(kFunction, ret), OPHIST_SLOT(kFunction, control_ret)}) {
    if (first[slot] != second[slot]) return false;
  }
  return a.nodes().size() == b.nodes().size() && node_contents(a) == node_contents(b);
}

}  // namespace ophist::detail
