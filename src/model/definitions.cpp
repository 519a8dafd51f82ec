#include "model/definitions.hpp"

#include <algorithm>

#include "base/strings.hpp"
#include "ops/access.hpp"
#include "query/labels.hpp"

namespace ophist::detail {

Registry::Registry(const Store& releases, const CheckOptions& options)
    : store(releases),
      custom_ops(options.custom_ops),
      more_defaults(options.more_defaults),
      custom_places(custom_ops.size()) {
  // In a history, the last definition is the current one.
  for (std::size_t i = custom_ops.size(); i-- > 0;) custom_places.insert(custom_ops[i].name(), i);
  for (std::size_t i = 0; i < store.releases().size(); ++i) {
    const ReleaseTraits traits = store.releases()[i].traits();
    all.set(i);
    ignoring.set(i, traits.ignores_unknown_attrs);
    if (traits.last_dtype != DType::kInvalid) {
      oldest_last_dtype = std::min(oldest_last_dtype, traits.last_dtype);
    }
  }
}

ReleaseSet Registry::having(std::string_view name) const {
  if (custom_places.contains(name)) return all;
  ReleaseSet set;
  const History history = store.history(name);
  for (std::size_t i = 0; history && i < store.releases().size(); ++i) {
    set.set(i, static_cast<bool>(history.in(store.releases()[i])));
  }
  return set;
}

ReleaseSet Registry::lacking(DTypeValue dtype) const {
  ReleaseSet set;
  if (dtype.code() != DType::kUnknown && dtype.code() <= oldest_last_dtype) return set;
  for (std::size_t i = 0; i < store.releases().size(); ++i) {
    set.set(i, !knows_dtype(store.releases()[i], dtype));
  }
  return set;
}

Definition::Definition(Op definition, const ReleaseSet& sharing)
    : op(definition), attrs(definition), releases(sharing) {
  for (const Attr attr : op.attrs()) {
    // TensorFlow passes over a node's `_` attrs, so one that an op declares is never found.
    if (!attr.default_value() || starts_with(attr.name(), "_")) required.push_back(attr.name());
  }
  for (const List<Arg> args : {op.inputs(), op.outputs()}) {
    for (const Arg arg : args) {
      for (const std::string_view name :
           {arg.type_attr(), arg.number_attr(), arg.type_list_attr()}) {
        if (!name.empty()) named_by_args.push_back(name);
      }
    }
  }
  std::sort(named_by_args.begin(), named_by_args.end());
  named_by_args.erase(std::unique(named_by_args.begin(), named_by_args.end()), named_by_args.end());
}

Value Meaning::default_of(std::string_view attr) const {
  if (const Attr own = producers ? (*producers)[attr] : Attr()) return own.default_value();
  for (auto definition = definitions.rbegin(); definition != definitions.rend(); ++definition) {
    if (const Attr declared = definition->attrs[attr]) return declared.default_value();
  }
  for (std::size_t version = elsewhere.size(); version > 0; --version) {
    if (const Attr declared = elsewhere.at(version).attr(attr)) return declared.default_value();
  }
  return {};
}

Definitions::Definitions(const Registry& registry, const GraphParts& graph) : registry_(registry) {
  const auto add = [](std::unordered_map<Ref, Op>& ops, Blob op) {
    if (op.ref != 0) ops.try_emplace(op[OPHIST_SLOT(kOp, name)], Access::op(op, 0));
  };
  for (std::size_t i = 0; i < graph.functions.size(); ++i) {
    add(functions_, graph.functions.child(i).child(OPHIST_SLOT(kFunction, signature)));
  }
  for (std::size_t i = 0; i < graph.own_ops.size(); ++i) add(own_ops_, graph.own_ops.child(i));
}

const Meaning& Definitions::find(Blob op_name) {
  const auto [entry, is_new] = meanings_.try_emplace(op_name.ref);
  Meaning& meaning = entry->second;
  if (!is_new) return meaning;
  meaning.name = op_name.text();
  const auto add_for_the_rest = [&](Op op) {
    meaning.definitions.emplace(meaning.definitions.begin(), op, registry_.all & ~meaning.known);
    meaning.known = registry_.all;
  };
  if (const auto function = functions_.find(op_name.ref); function != functions_.end()) {
    add_for_the_rest(function->second);
    return meaning;
  }
  if (const auto own = own_ops_.find(op_name.ref); own != own_ops_.end()) {
    meaning.producers.emplace(own->second);
  }
  if (registry_.more_defaults != nullptr) {
    meaning.elsewhere = registry_.more_defaults->history(meaning.name);
  }
  meaning.closes_loop = meaning.name == "NextIteration" || meaning.name == "RefNextIteration";
  const History history = registry_.store.history(meaning.name);
  const List<Release> releases = registry_.store.releases();
  for (std::size_t i = 0; history && i < releases.size(); ++i) {
    const Op op = history.in(releases[i]);
    if (!op) continue;
    if (meaning.definitions.empty() || meaning.definitions.back().op.version() != op.version()) {
      meaning.definitions.emplace_back(op, ReleaseSet());
    }
    meaning.definitions.back().releases.set(i);
    meaning.known.set(i);
  }
  const std::size_t custom = registry_.custom_places.find(meaning.name);
  if (custom != NameIndex::kAbsent && meaning.known != registry_.all) {
    add_for_the_rest(registry_.custom_ops[custom]);
  }
  return meaning;
}

}  // namespace ophist::detail
