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

OPHIST_INLINE Blob list_in(Blob value) {
  return oneof_value(value, static_cast<Cell>(ValueKind::kList));
}

// Whether each arg has just the dtype that the attr's list has in its place.
OPHIST_INLINE bool are_plainly_alike(Blob args, const CallAttr& types) {
  const Blob dtypes = args.at(types.dtypes);
  if (args.size() != dtypes.size()) return false;
  for (std::size_t i = 0; i < args.size(); ++i) {
    if (args.at(args.item(i))[OPHIST_SLOT(kArg, type)] != dtypes.item(i)) return false;
  }
  return true;
}

class CallFinder {
 public:
  CallFinder(Layout& layout, const CallingNode& caller, const JudgeContext& graph, Budget& budget)
      : layout_(layout),
        caller_(caller),
        meaning_(*caller.found.kind->meaning),
        graph_(graph),
        budget_(budget) {}

  OPHIST_INLINE void find() {
    const std::size_t first = layout_.calls.size();
    const Blob attrs = Access::blob(caller_.node).child(OPHIST_SLOT(kNode, attr));
    if (meaning_.function != Meaning::kNoFunction) add_call(meaning_.function, attrs, false);
    add_named(attrs, caller_.found.first_naming, /*is_nested=*/false);
    layout_.nodes[caller_.id].calls = added_since(first, layout_.calls);
  }

 private:
  // A function's attrs may name more functions.
  OPHIST_NOINLINE void add_nested(Blob attrs) { add_named(attrs, 0, /*is_nested=*/true); }

  OPHIST_INLINE void add_named(Blob attrs, std::size_t first, bool is_nested) {
    for (std::size_t i = first, size = attrs.size(); i < size; ++i) {
      const Blob entry = attrs.at(attrs.item(i));
      const Blob value = entry.child(OPHIST_SLOT(kNamedValue, value));
      const Blob funcs = list_in(value).child(OPHIST_SLOT(kListValue, func));
      const bool is_func = value[kOneofCase] == static_cast<Cell>(ValueKind::kFunc);
      if (!is_func && funcs.ref == 0) continue;
      const std::string_view name = entry.child(OPHIST_SLOT(kNamedValue, key)).text();
      if (starts_with(name, "_")) continue;
      for (std::size_t k = 0, count = is_func ? 1 : funcs.size(); k < count; ++k) {
        add_func(name, is_func ? value.child(kOneofValue) : funcs.child(k), is_nested);
      }
    }
  }

  OPHIST_INLINE void add_func(std::string_view attr, Blob func, bool is_nested) {
    const Blob given = func.child(OPHIST_SLOT(kFunc, attr));
    const std::size_t place = graph_.meanings.function(func[OPHIST_SLOT(kFunc, name)]);
    if (place == Meaning::kNoFunction) {
      report_missing(attr, Access::view<Func>(func).name());
    } else {
      add_call(place, given, is_nested);
      const Blob signature = signature_of(layout_.bodies[place + 1].function);
      if (signature[OPHIST_SLOT(kOp, attr)] != 0) check_attrs(attr, Access::view<Func>(func));
      if (!is_nested) check_signature(attr, signature);
    }
    if (given.ref != 0) add_nested(given);
  }

  OPHIST_INLINE void add_call(std::size_t function, Blob attrs, bool is_nested) {
    layout_.calls.emplace_back() = {
        caller_.id,
        static_cast<std::uint32_t>(function + 1),
        Access::list<NamedValue>(attrs),
        caller_.found.must_compile || layout_.bodies[function + 1].must_compile,
        caller_.found.is_lowered && meaning_.role != Role::kCall,
        is_nested};
  }

  OPHIST_COLD void report_missing(std::string_view attr, std::string_view name) {
    // An op with an optional function leaves its name empty.
    if (name.empty() && meaning_.role == Role::kOther) return;
    ReleaseSet releases = graph_.registry.all;
    if (meaning_.role == Role::kGradient) releases &= ~graph_.registry.having(name);
    fail({Rule::kUnknownFunction, unbuilt_call(), releases,
          "attr " + in_quotes(attr) + " names a function that is not in the library", attr})
        .example = name;
  }

  OPHIST_NOINLINE void check_attrs(std::string_view attr, Func func) {
    for (const std::string_view name :
         graph_.meanings.find(func.name()).definitions[0].required()) {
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
  OPHIST_INLINE void check_signature(std::string_view attr, Blob signature) {
    const NodeKind& kind = *caller_.found.kind;
    const Blob inputs = signature.child(OPHIST_SLOT(kOp, input_arg));
    const Blob outputs = signature.child(OPHIST_SLOT(kOp, output_arg));
    if (kind.takes.attr && !are_plainly_alike(inputs, kind.takes)) {
      check_args(attr, Access::list<Arg>(inputs), kind.takes.attr, /*are_inputs=*/true);
    }
    if (kind.gives.attr && !are_plainly_alike(outputs, kind.gives) && attr != "cond") {
      check_args(attr, Access::list<Arg>(outputs), kind.gives.attr, /*are_inputs=*/false);
    }
  }

  OPHIST_NOINLINE void check_args(std::string_view attr, List<Arg> args, NamedValue types,
                                  bool are_inputs) {
    const std::string_view list = types.name();
    const Value given = types.value();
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
    return layout_.faults
        .emplace_back(Layout::PlacedFault{caller_.body, caller_.id, std::move(fault)})
        .fault;
  }

  Layout& layout_;
  const CallingNode& caller_;
  const Meaning& meaning_;
  const JudgeContext& graph_;
  Budget& budget_;
};

// What tells a function's nodes apart, in a fixed order. All are references into one block.
std::vector<std::vector<Ref>> node_contents(Function function, Budget& budget) {
  std::vector<std::vector<Ref>> nodes;
  for (const Node node : function.nodes()) {
    if (!budget.spend(node.attrs().size())) break;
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

void add_calls(Layout& layout, const CallingNode& caller, const JudgeContext& graph,
               Budget& budget) {
  CallFinder(layout, caller, graph, budget).find();
}

bool is_same_function(Function a, Function b, Budget& budget) {
  const Blob first = Access::blob(a);
  const Blob second = Access::blob(b);
  if (first.ref == second.ref) return true;
  for (const std::size_t slot :
       {OPHIST_SLOT(kFunction, signature), OPHIST_SLOT(kFunction, attr),
        OPHIST_SLOT(kFunction, ret), OPHIST_SLOT(kFunction, control_ret)}) {
    if (first[slot] != second[slot]) return false;
  }
  return a.nodes().size() == b.nodes().size() &&
         node_contents(a, budget) == node_contents(b, budget);
}

}  // namespace ophist::detail
