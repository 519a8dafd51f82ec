#include "model/fix/mender.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "message/decode.hpp"
#include "model/find_entry.hpp"
#include "model/schema.hpp"
#include "ophist/graph.hpp"
#include "ops/access.hpp"

namespace ophist::detail {
namespace adapt {
namespace {

struct Way;

// A node, what is wrong with it, and the ways to replace it that were tried.
struct Candidate {
  Op definition;
  List<NamedValue> attrs;
  Judgement judgement;
  std::vector<DType> input_dtypes = {};
  std::vector<Way> ways = {};
};

struct Way {
  const Adapter* adapter;
  std::vector<NewNode> nodes;
  std::vector<Candidate> candidates = {};  // One for each node.
};

ReleaseSet flawed(const Judgement& judgement, bool doubts_count) {
  return doubts_count ? judgement.faults | judgement.doubts : judgement.faults;
}

// The releases in which the node is flawed, whichever way is taken.
ReleaseSet beyond_mending(const Candidate& candidate, bool doubts_count) {
  ReleaseSet beyond = flawed(candidate.judgement, doubts_count);
  for (const Way& way : candidate.ways) {
    ReleaseSet left;
    for (const Candidate& part : way.candidates) left |= beyond_mending(part, doubts_count);
    beyond &= left;
  }
  return beyond;
}

// How good a choice is for some releases. Less is better.
struct Cost {
  bool has_faults = false;
  bool has_doubts = false;
  std::size_t adapters = 0;

  bool operator<(const Cost& other) const {
    return std::tie(has_faults, has_doubts, adapters) <
           std::tie(other.has_faults, other.has_doubts, other.adapters);
  }
};

struct Choice {
  Cost cost;
  const Way* way = nullptr;  // Null to leave the node as it is.
};

Choice best_choice(const Candidate& candidate, const ReleaseSet& targets) {
  const Judgement& judgement = candidate.judgement;
  Choice best{{(judgement.faults & targets).any(), (judgement.doubts & targets).any(), 0}};
  for (const Way& way : candidate.ways) {
    Cost cost{false, false, 1};
    for (const Candidate& part : way.candidates) {
      const Cost own = best_choice(part, targets).cost;
      cost = {cost.has_faults || own.has_faults, cost.has_doubts || own.has_doubts,
              cost.adapters + own.adapters};
    }
    if (!cost.has_faults && cost < best.cost) best = {cost, &way};
  }
  return best;
}

// Lays the tree of chosen ways out as one list of nodes.
class Flattener {
 public:
  Flattener(const ReleaseSet& targets, const ReleaseSet& dropping, Mending& mending)
      : targets_(targets), dropping_(dropping), mending_(mending) {}

  // `inputs` are those of the candidate. Returns the index of the part that stands for it.
  std::size_t add_way(const Candidate& candidate, const Way& way, const Operands& inputs) {
    mending_.steps.push_back({way.adapter, candidate.definition.name()});
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < way.nodes.size(); ++i) {
      NewNode node = way.nodes[i];
      for (Operand& operand : node.inputs) {
        operand = operand.is_input() ? inputs[operand.index]
                                     : Operand{places[operand.node], operand.index};
      }
      if (node.after) node.after = places[*node.after];
      places.push_back(add_node(way.candidates[i], std::move(node)));
    }
    return places.back();
  }

 private:
  std::size_t add_node(const Candidate& candidate, NewNode node) {
    if (const Way* const way = best_choice(candidate, targets_).way) {
      const std::size_t place = add_way(candidate, *way, node.inputs);
      if (node.shape) mending_.parts[place].node.shape = std::move(node.shape);
      return place;
    }
    for (const DroppedAttr& attr : attrs_to_drop(candidate.definition.name(), candidate.attrs,
                                                 candidate.judgement, dropping_)) {
      node.attrs.erase(std::string(attr.name));
      mending_.dropped.push_back(attr);
    }
    mending_.parts.push_back({std::move(node), candidate.definition});
    return mending_.parts.size() - 1;
  }

  const ReleaseSet& targets_;
  const ReleaseSet& dropping_;
  Mending& mending_;
};

// Notes the shape of each node that only converts another tensor, for a later check to find.
void spell_out_shapes(std::vector<Mending::Part>& parts, const InputFacts& inputs) {
  for (Mending::Part& part : parts) {
    if (!part.node.has_shape_of_input) continue;
    const Operand source = part.node.inputs[0];
    part.node.shape =
        source.is_input() ? inputs.shape(source.index) : parts[source.node].node.shape;
  }
}

}  // namespace
}  // namespace adapt

std::vector<DroppedAttr> attrs_to_drop(std::string_view op, List<NamedValue> attrs,
                                       const Judgement& judgement, const ReleaseSet& releases) {
  std::vector<DroppedAttr> dropped;
  for (const Droppable& droppable : judgement.droppable) {
    if ((droppable.releases & releases).none()) continue;
    dropped.push_back({op, droppable.attr, find_value(attrs, droppable.attr)});
  }
  std::sort(dropped.begin(), dropped.end(),
            [](const DroppedAttr& a, const DroppedAttr& b) { return a.name < b.name; });
  return dropped;
}

bool Mending::takes_inputs_as_they_are() const {
  const adapt::Operands& inputs = parts[0].node.inputs;
  if (parts.size() != 1 || inputs.size() != input_dtypes.size()) return false;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i].index != i) return false;
  }
  return true;
}

// Tries each adapter on a node, and then on each new node that is flawed in a wanted release. No
// adapter is applied to its own work, so the search ends.
class Mender::Search {
 public:
  Search(Mender& mender, Judge& judge, const ReleaseSet& wanted)
      : mender_(mender), judge_(judge), wanted_(wanted) {}

  adapt::Candidate explore(std::string_view op, List<NamedValue> attrs, const InputFacts& inputs,
                           Judgement judgement) {
    adapt::Candidate candidate{mender_.definition_of(op), attrs, std::move(judgement)};
    if (is_sound(candidate)) return candidate;
    const auto subject = adapt::Subject::of(candidate.definition, attrs, inputs);
    if (!subject) return candidate;
    for (const adapt::Port& port : subject->inputs()) candidate.input_dtypes.push_back(port.dtype);
    for (const adapt::Adapter* const adapter : adapt::adapters_of(op)) {
      if (try_adapter(*adapter, *subject, candidate)) break;
    }
    return candidate;
  }

 private:
  [[nodiscard]] bool is_sound(const adapt::Candidate& candidate) const {
    return (adapt::flawed(candidate.judgement, true) & wanted_).none();
  }

  adapt::Candidate explore_new(const adapt::NewNode& node, const adapt::NewNodeFacts& facts) {
    const std::optional<List<NamedValue>> attrs = mender_.decoded(node.attrs);
    // It could not be written without its attrs, nor be named as an input without its definition.
    if (!attrs || !mender_.definition_of(node.op)) return {{}, {}, {ReleaseSet().set(), {}, {}}};
    return explore(node.op, *attrs, facts, judge_.judge(node.op, *attrs, facts));
  }

  // True if it needs no other adapter, so that no way could be shorter.
  bool try_adapter(const adapt::Adapter& adapter, const adapt::Subject& subject,
                   adapt::Candidate& candidate) {
    if (std::find(applied_.begin(), applied_.end(), &adapter) != applied_.end()) return false;
    applied_.push_back(&adapter);
    bool is_enough = false;
    for (adapt::NewNodes& proposal : adapter.propose(subject)) {
      adapt::Way& way =
          candidate.ways.emplace_back(adapt::Way{&adapter, std::move(proposal).take()});
      for (const adapt::NewNode& node : way.nodes) {
        way.candidates.push_back(explore_new(node, {way.nodes, node, subject.facts()}));
      }
      is_enough = std::all_of(way.candidates.begin(), way.candidates.end(),
                              [&](const adapt::Candidate& part) { return is_sound(part); });
      if (is_enough) break;
    }
    applied_.pop_back();
    return is_enough;
  }

  Mender& mender_;
  Judge& judge_;
  ReleaseSet wanted_;
  std::vector<const adapt::Adapter*> applied_;  // On the way to the node at hand.
};

bool Mender::adapts(std::string_view op) { return !adapt::adapters_of(op).empty(); }

// Ops gain attrs and never lose them, so the definition that has the most is the newest.
Op Mender::definition_of(std::string_view op) {
  if (const auto known = definitions_.find(op); known != definitions_.end()) return known->second;
  Op newest;
  const auto consider = [&](Op other) {
    if (!newest || other.attrs().size() > newest.attrs().size()) newest = other;
  };
  for (const Store* const store : {&releases_, more_}) {
    const History history = store != nullptr ? store->history(op) : History();
    consider(history.at(history.size()));
  }
  for (const Op listed : own_ops_) {
    if (listed.name() == op) consider(listed);
  }
  return definitions_.emplace(op, newest).first->second;
}

std::optional<List<NamedValue>> Mender::decoded(const adapt::Attrs& attrs) {
  std::string key;
  for (const auto& [name, value] : attrs) {
    key.append(std::to_string(name.size()))
        .append(1, ' ')
        .append(name)
        .append(value)
        .append(1, '\n');
  }
  const auto [entry, is_new] = decoded_.try_emplace(std::move(key));
  if (is_new) {
    const std::string text = adapt::attr_fields(attrs);
    Builder builder(text.size());
    const Result<Ref> node = decode_text(schema::kNode, text, {}, builder);
    if (node) entry->second = builder.release(*node);
  }
  if (entry->second == nullptr) return std::nullopt;
  return Access::view<Node>(root_of(entry->second.get())).attrs();
}

ReleaseSet Mender::mendable(std::string_view op, List<NamedValue> attrs, const InputFacts& inputs,
                            Judge& judge, const Judgement& own) {
  if (!adapts(op)) return {};
  const adapt::Candidate node =
      Search(*this, judge, own.faults | own.doubts).explore(op, attrs, inputs, own);
  return (own.faults & ~adapt::beyond_mending(node, false)) |
         (own.doubts & ~adapt::beyond_mending(node, true));
}

std::optional<Mending> Mender::mend(std::string_view op, List<NamedValue> attrs,
                                    const InputFacts& inputs, Judge& judge, const Judgement& own,
                                    const ReleaseSet& targets, const ReleaseSet& dropping) {
  if (!adapts(op)) return std::nullopt;
  const adapt::Candidate node = Search(*this, judge, targets).explore(op, attrs, inputs, own);
  const adapt::Way* const way = adapt::best_choice(node, targets).way;
  if (way == nullptr) return std::nullopt;
  Mending mending{node.definition, node.input_dtypes, {}, {}, {}};
  adapt::Flattener(targets, dropping, mending)
      .add_way(node, *way, adapt::first_inputs(node.input_dtypes.size()));
  adapt::spell_out_shapes(mending.parts, inputs);
  return mending;
}

void Mender::gather_inputs(Mending& mending) {
  for (Mending::Part& part : mending.parts) {
    for (adapt::Operand& operand : part.node.inputs) {
      operand.node = operand.is_input() ? 0 : operand.node + 1;
    }
    if (part.node.after) ++*part.node.after;
  }
  adapt::NewNode gatherer{"IdentityN", {}, {{"T", adapt::types_value(mending.input_dtypes)}}};
  mending.parts.insert(mending.parts.begin(), {std::move(gatherer), definition_of("IdentityN")});
  mending.gathers_inputs = true;
}

}  // namespace ophist::detail
