#include "model/check/meanings.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"

namespace ophist::detail {
namespace {

Role role_of(std::string_view op) {
  struct Row {
    char op[24];
    Role role;
  };
  static constexpr Row kRoles[] = {
      {"Const", Role::kConst},
      {"Placeholder", Role::kPlaceholder},
      {"PlaceholderV2", Role::kPlaceholder},
      {"Merge", Role::kMerge},
      {"RefMerge", Role::kMerge},
      {"NextIteration", Role::kNextIteration},
      {"RefNextIteration", Role::kNextIteration},
      {"PartitionedCall", Role::kCall},
      {"StatefulPartitionedCall", Role::kCall},
      {"If", Role::kBranch},
      {"StatelessIf", Role::kBranch},
      {"Case", Role::kBranch},
      {"StatelessCase", Role::kBranch},
      {"While", Role::kLoop},
      {"StatelessWhile", Role::kLoop},
      {"SymbolicGradient", Role::kGradient},
      {"AccumulateNV2", Role::kExpanded},
  };
  for (const Row& row : kRoles) {
    // The first bytes rule most rows out with no need for their length.
    if (starts_with(op, {row.op, 2}) && op == row.op) return row.role;
  }
  return Role::kOther;
}

}  // namespace

Meanings::Meanings(const Registry& registry, const Builder& builder, MetaGraph meta_graph)
    : registry_(registry),
      builder_(builder),
      library_(meta_graph.graph().functions()),
      own_ops_(meta_graph.ops()),
      own_op_places_(NameIndex::of(own_ops_)) {
  if (library_.empty()) return;
  functions_.reserve(library_.size() + 1);
  const Blob functions = Access::blob(library_);
  for (std::size_t i = library_.size(); i-- > 0;) {
    const auto function = Access::view<Function>(functions.at(functions.item(i)));
    functions_[name_ref_of(function)] = static_cast<std::uint32_t>(i + 1);
  }
}

const Meaning& Meanings::find(Ref op) {
  if (const std::uint32_t place = places_in_model_.find(op)) return in_model_[place - 1];
  Meaning& meaning = in_model_.add();
  places_in_model_[op] = static_cast<std::uint32_t>(in_model_.size());
  meaning.name = builder_.blob(op).text();
  meaning.function = function(op);
  define(meaning);
  return meaning;
}

const Meaning& Meanings::find(std::string_view op) {
  if (const Ref name = builder_.find(op); name != 0 || op.empty()) return find(name);
  const auto [entry, is_new] = others_.try_emplace(std::string(op));
  if (is_new) {
    entry->second.name = entry->first;
    define(entry->second);
  }
  return entry->second;
}

void Meanings::define(Meaning& meaning) const {
  if (meaning.function == Meaning::kNoFunction) {
    define_op(meaning);
  } else {
    meaning.definitions.emplace_back(library_[meaning.function].signature(), registry_.all);
    meaning.known = registry_.all;
  }
  meaning.is_stateful = !meaning.definitions.empty() ? meaning.definitions.back().op.is_stateful()
                                                     : meaning.producers.is_stateful();
}

void Meanings::define_op(Meaning& meaning) const {
  meaning.role = role_of(meaning.name);
  meaning.producers = own_ops_[own_op_places_.find(meaning.name)];
  const Op custom = registry_.custom_op(meaning.name);
  const History history = registry_.store.history(meaning.name);
  if (!custom || !history.is_test_op()) meaning.history = history;

  // Neighbouring releases tend to have one version, so they are taken a run at a time.
  std::vector<Definition>& definitions = meaning.definitions;
  const std::size_t count = registry_.releases.size();
  const Blob versions =
      Access::blob(meaning.history).child(OPHIST_SLOT(kChain, version_in_release));
  definitions.reserve(std::min(meaning.history.size(), count) + (custom ? 1 : 0));
  for (std::size_t first = 0, end = 0; first < count; first = end) {
    const Cell version = versions[first];
    while (end < count && versions[end] == version) ++end;
    const ReleaseSet run = registry_.between(first, end);
    const Op op = version == 0 ? Op() : meaning.history.at(version);
    if (!op) continue;
    if (definitions.empty() || definitions.back().op.version() != version) {
      definitions.emplace_back(op, ReleaseSet());
    }
    definitions.back().releases |= run;
    meaning.known |= run;
  }
  if (custom) {
    meaning.custom = registry_.all & ~meaning.known;
  } else {
    meaning.omitted = registry_.omitting(meaning.name, ~meaning.known);
  }
  if (meaning.custom.any()) {
    definitions.emplace(definitions.begin(), custom, meaning.custom);
    meaning.known = registry_.all;
  }
}

Value Meanings::default_of(const Meaning& meaning, std::string_view attr) {
  if (meaning.producers) {
    const Definition& own =
        producers_.try_emplace(&meaning, meaning.producers, ReleaseSet()).first->second;
    if (const Attr declared = own.attr(attr)) return declared.default_value();
  }
  for (auto newer = meaning.definitions.rbegin(); newer != meaning.definitions.rend(); ++newer) {
    if (const Attr declared = newer->attr(attr)) return declared.default_value();
  }
  if (const Store* more = registry_.options.more_defaults) {
    const History history = more->history(meaning.name);
    for (std::size_t version = history.size(); version > 0; --version) {
      if (const Attr declared = history.at(version).attr(attr)) return declared.default_value();
    }
  }
  return added_attrs_.default_of(meaning.name, attr);
}

}  // namespace ophist::detail
