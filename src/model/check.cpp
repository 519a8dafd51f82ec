#include "model/check.hpp"

#include <charconv>
#include <deque>
#include <unordered_map>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "model/cycles.hpp"
#include "ops/access.hpp"

namespace ophist {
namespace detail {
namespace {

// What the check of a whole model keeps from one graph to the next.
struct ModelCheck {
  const Builder& builder;
  Registry registry;
  const OnDroppable& on_droppable;
  Causes causes = {};
  std::size_t nodes_seen = 0;
  // For the reference of each name, the serial of its first node in the latest graph that has one.
  std::vector<Cell> serial_by_name = {};
};

// An input as written: `node`, `node:port` or `^node`.
struct Input {
  explicit Input(std::string_view text) : node(text), is_control(starts_with(text, "^")) {
    if (is_control) {
      node.remove_prefix(1);
      return;
    }
    std::size_t digits = text.size();
    while (digits > 0 && is_digit(text[digits - 1])) --digits;
    if (digits < 2 || digits == text.size() || text[digits - 1] != ':') return;
    node = text.substr(0, digits - 1);
    port = ~std::uint64_t{0};  // Stays if the number is too large.
    std::from_chars(text.data() + digits, text.data() + text.size(), port);
  }

  std::string_view node;
  bool is_control;
  std::uint64_t port = 0;
};

// Segments joined by '>', each of letters, digits and `._-/`, and not starting with the last three.
bool is_node_name(std::string_view name) {
  const auto stops = [](std::uint64_t word) {
    return mark_stops(word, mark_between(word | each_byte(0x20), 'a', 'z') |
                                mark_between(word, '-', '9') | ~mark_other_than(word, '_'));
  };
  const char* const end = name.data() + name.size();
  for (const char* p = name.data(); p != end; ++p) {
    if (*p == '_' || *p == '-' || *p == '/' || *p == '>') return false;
    p = find_stop(p, end, stops);
    if (p == end || *p != '>') return p == end;
  }
  return false;
}

class GraphCheck {
 public:
  GraphCheck(ModelCheck& model, const GraphParts& graph, std::size_t index)
      : model_(model), graph_(graph), index_(index), definitions_(model.registry, graph) {}

  void check() {
    check_versions();
    check_top_level();
    kinds_by_key_.clear();  // In a function, the same op and attrs are judged less.
    std::unordered_map<Ref, Ref> functions;
    for (std::size_t i = 0; i < graph_.functions.size(); ++i) {
      const Blob function = graph_.functions.child(i);
      const Blob name =
          function.child(OPHIST_SLOT(kFunction, signature)).child(OPHIST_SLOT(kOp, name));
      check_function_name(
          name.text(), functions.try_emplace(name.ref, function.ref).first->second != function.ref);
      check_body(function.child(OPHIST_SLOT(kFunction, node_def)), name.text(), i);
    }
  }

 private:
  [[nodiscard]] const ReleaseSet& all() const { return model_.registry.all; }
  [[nodiscard]] std::int32_t producer() const {
    return read_as<std::int32_t>(graph_.versions.child(OPHIST_SLOT(kVersions, producer)));
  }

  void fail_graph(Rule rule, std::string_view op, std::string message, const ReleaseSet& releases) {
    if (releases.any()) model_.causes.fail(rule, op, {}, std::move(message), all(), releases);
  }

  // Only the first node's `example` is shown, so that it does not split one cause into many.
  OPHIST_COLD void fail_node(Rule rule, std::string message, const ReleaseSet& releases,
                             std::string_view example = {}) {
    const Meaning& meaning = *kind_->meaning;
    const std::size_t cause =
        model_.causes.fail(rule, meaning.name, {}, std::move(message), meaning.known, releases);
    ModelProblem& problem = model_.causes[cause].problem;
    if (problem.count == 0 && !example.empty()) {
      problem.message += ", such as " + in_quotes(example);
    }
    model_.causes.count(cause, node_);
  }

  void check_versions() {
    const auto min_consumer =
        read_as<std::int32_t>(graph_.versions.child(OPHIST_SLOT(kVersions, min_consumer)));
    const auto bad_consumers =
        read_as<List<std::int32_t>>(graph_.versions.child(OPHIST_SLOT(kVersions, bad_consumers)));
    ReleaseSet too_old;
    ReleaseSet banned;
    const List<Release> releases = model_.registry.store.releases();
    for (std::size_t i = 0; i < releases.size(); ++i) {
      const std::int32_t version = releases[i].traits().graphdef_version;
      if (version == 0) continue;
      too_old.set(i, version < min_consumer);
      for (const std::int32_t bad : bad_consumers) {
        if (bad == version) banned.set(i);
      }
    }
    fail_graph(Rule::kGraphVersion, {},
               "the graph needs GraphDef version " + std::to_string(min_consumer) + " or later",
               too_old);
    fail_graph(Rule::kGraphVersion, {}, "the graph lists this GraphDef version as a bad consumer",
               banned);
    if (producer() < 0) {
      fail_graph(Rule::kGraphVersion, {}, "the graph's producer is below 0", all());
    }
  }

  void check_function_name(std::string_view name, bool is_taken) {
    if (is_taken) {
      fail_graph(Rule::kFunctionName, name, "two different functions have this name", all());
    }
    const ReleaseSet registered = model_.registry.having(name);
    if (registered.any()) {
      fail_graph(Rule::kFunctionName, name, "a function has the name of a registered op",
                 registered);
    }
  }

  const NodeKind& kind_of(Blob node, bool in_function) {
    const Blob op = node.child(OPHIST_SLOT(kNode, op));
    const Blob attrs = node.child(OPHIST_SLOT(kNode, attr));
    const NodeKind*& kind = kinds_by_key_[std::uint64_t{op.ref} << 32 | attrs.ref];
    if (kind == nullptr) {
      const NodeContext context{model_.registry, model_.causes, ports_, producer(), in_function};
      kind = &kinds_.emplace_back(
          judge_node(definitions_.find(op), Access::list<NamedValue>(attrs), context));
    }
    return *kind;
  }

  // Makes `node` the one that fail_node() is about, and checks all but its edges.
  // Returns how many data inputs it has.
  std::size_t enter_node(Blob node, const NodeKind& kind, std::string_view function,
                         const NodePlace& place) {
    node_ = {node.child(OPHIST_SLOT(kNode, name)).text(), function, ++model_.nodes_seen};
    kind_ = &kind;
    for (const std::size_t cause : kind.causes) model_.causes.count(cause, node_);
    if (!kind.droppable.empty() && model_.on_droppable) model_.on_droppable(place, kind);

    const Blob inputs = node.child(OPHIST_SLOT(kNode, input));
    std::size_t data_inputs = 0;
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      const std::string_view text = inputs.child(i).text();
      if (starts_with(text, "^")) {
        if (text.find(':') == std::string_view::npos) continue;
        fail_node(Rule::kInputs, "a control input names a port", all());
      } else if (data_inputs++ != i) {
        fail_node(Rule::kInputs, "a data input comes after a control input", all());
      }
    }
    return data_inputs;
  }

  void check_body(Blob nodes, std::string_view function, std::size_t function_index) {
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      enter_node(nodes.child(i), kind_of(nodes.child(i), true), function,
                 {index_, function_index, i});
    }
  }

  void check_top_level() {
    const Blob nodes = graph_.nodes;
    first_serial_ = model_.nodes_seen + 1;
    top_level_.reserve(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      top_level_.push_back(&kind_of(nodes.child(i), false));
      Cell& serial = model_.serial_by_name[nodes.child(i)[OPHIST_SLOT(kNode, name)]];
      if (serial < first_serial_) serial = static_cast<Cell>(first_serial_ + i);
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) check_top_level_node(nodes.child(i), i);
    for (const std::size_t i : edges_.find_cycles()) {
      node_ = {nodes.child(i).child(OPHIST_SLOT(kNode, name)).text(), {}, first_serial_ + i};
      kind_ = top_level_[i];
      fail_node(Rule::kCycle, "the node is on a cycle that has no NextIteration", all());
    }
  }

  void check_top_level_node(Blob node, std::size_t index) {
    const std::size_t data_inputs =
        enter_node(node, *top_level_[index], {}, {index_, NodePlace::kTopLevel, index});
    if (!is_node_name(node_.node)) {
      fail_node(Rule::kNodeName, "the node's name is empty, or has a character that it may not",
                all());
    } else if (model_.serial_by_name[node[OPHIST_SLOT(kNode, name)]] != node_.serial) {
      fail_node(Rule::kNodeName, "an earlier node has the same name", all());
    }
    for (const std::string_view other : kind_->colocated_with) {
      if (model_.serial_by_name[model_.builder.find(other)] >= first_serial_) continue;
      fail_node(Rule::kColocation, "attr '_class' names a node that is not there", all(), other);
    }
    for (const NodeKind::Signature& signature : kind_->signatures) {
      if (signature.ports->inputs.size() == data_inputs) continue;
      fail_node(Rule::kInputs,
                "the number of data inputs is " + std::to_string(data_inputs) + ", not " +
                    std::to_string(signature.ports->inputs.size()),
                signature.releases);
    }
    edges_.start_node();
    const Blob inputs = node.child(OPHIST_SLOT(kNode, input));
    for (std::size_t slot = 0; slot < inputs.size(); ++slot) check_input(inputs.child(slot), slot);
  }

  void check_input(Blob text, std::size_t slot) {
    const Input input(text.text());
    const Ref name =
        input.node.size() == text.text().size() ? text.ref : model_.builder.find(input.node);
    const Cell serial = model_.serial_by_name[name];
    if (serial < first_serial_) {
      return fail_node(Rule::kInputs, "an input names a node that is not there", all(), input.node);
    }
    const NodeKind& source = *top_level_[serial - first_serial_];
    if (!source.meaning->closes_loop) edges_.add(static_cast<Cell>(serial - first_serial_));
    if (input.is_control) return;
    for (const NodeKind::Signature& from : source.signatures) {
      if (input.port >= from.ports->outputs.size()) {
        fail_node(Rule::kInputs,
                  "an input names an output that a " + in_quotes(source.meaning->name) + " lacks",
                  from.releases, text.text());
      } else {
        check_edge(source, from.ports->outputs[input.port], from.releases, slot);
      }
    }
  }

  void check_edge(const NodeKind& source, const Port& given, const ReleaseSet& releases,
                  std::size_t slot) {
    for (const NodeKind::Signature& to : kind_->signatures) {
      if (slot >= to.ports->inputs.size() || to.ports->inputs[slot].takes(given)) continue;
      if ((releases & to.releases).none()) continue;
      fail_node(Rule::kEdgeDType,
                "an input needs " + to.ports->inputs[slot].text() + ", and gets " + given.text() +
                    " from a " + in_quotes(source.meaning->name),
                releases & to.releases);
    }
  }

  ModelCheck& model_;
  const GraphParts& graph_;
  std::size_t index_;
  Definitions definitions_;
  PortCache ports_;
  std::deque<NodeKind> kinds_;
  std::unordered_map<std::uint64_t, const NodeKind*> kinds_by_key_;
  std::vector<const NodeKind*> top_level_;
  Edges edges_;
  std::size_t first_serial_ = 0;  // That of top_level_[0].
  NodeName node_;
  const NodeKind* kind_ = nullptr;
};

}  // namespace

Result<CheckReport> check_model(const ModelData& model, const Store& releases,
                                const CheckOptions& options, const OnDroppable& on_droppable) {
  if (releases.releases().empty()) {
    return Error(ErrorCode::kBadRequest,
                 "a model is checked against releases, and history files carry none",
                 "use the built-in catalog, or label each op list: LABEL=PATH");
  }
  if (releases.releases().size() > kMaxCheckedReleases) {
    return Error(ErrorCode::kLimit, "the database is past the limit of " +
                                        std::to_string(kMaxCheckedReleases) +
                                        " releases in one check");
  }
  ModelCheck check{model.decoding->builder, Registry(releases, options), on_droppable};
  check.serial_by_name.resize(check.builder.size_in_cells());
  for (std::size_t i = 0; i < model.meta_graphs.size(); ++i) {
    const Graph view = model.meta_graphs[i].graph();
    const GraphParts graph{Access::blob(view.nodes()), Access::blob(view.functions()),
                           Access::blob(view).child(OPHIST_SLOT(kGraph, versions)),
                           Access::blob(model.meta_graphs[i].ops())};
    GraphCheck(check, graph, i).check();
  }
  return check.causes.report(releases.releases());
}

}  // namespace detail

Result<CheckReport> check_model(const Model& model, const Store& releases,
                                const CheckOptions& options) {
  return detail::guarded(
      [&] { return detail::check_model(detail::ModelData::of(model), releases, options, {}); });
}

}  // namespace ophist
