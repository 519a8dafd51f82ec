// What an op name means in each release, for one graph.
#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/name_index.hpp"
#include "model/causes.hpp"
#include "model/model_data.hpp"
#include "query/attr_index.hpp"

namespace ophist::detail {

struct GraphParts {
  Blob nodes;
  Blob functions;
  Blob versions;
  Blob own_ops;
};

/// What every graph of a model is checked against.
struct Registry {
  Registry(const Store& releases, const CheckOptions& options);

  /// The releases in which `name` is a registered op.
  [[nodiscard]] ReleaseSet having(std::string_view name) const;
  /// The releases that have no such dtype yet.
  [[nodiscard]] ReleaseSet lacking(DTypeValue dtype) const;

  const Store& store;
  const std::vector<Op>& custom_ops;
  const Store* more_defaults;
  NameIndex custom_places;
  ReleaseSet all;
  ReleaseSet ignoring;                      ///< Those that ignore an attr that they do not know.
  DType oldest_last_dtype = DType::kUInt2;  ///< Every release has the dtypes up to this one.
};

/// One definition, and the releases that share it. A node is checked once for each of these.
struct Definition {
  Definition(Op definition, const ReleaseSet& sharing);

  Op op;
  AttrIndex attrs;
  ReleaseSet releases;
  std::vector<std::string_view> required;       ///< The attrs that a node has to set.
  std::vector<std::string_view> named_by_args;  ///< The attrs that its ports depend on.
};

struct Meaning {
  std::string_view name;
  std::vector<Definition> definitions;  ///< Oldest first.
  ReleaseSet known;                     ///< The releases of all of them.
  std::optional<AttrIndex> producers;   ///< From the model's own op list.
  History elsewhere;                    ///< In CheckOptions::more_defaults.
  bool closes_loop = false;  ///< It is a NextIteration, through which a cycle is allowed.

  /// The default of an attr that some release lacks. Absent if it has none, or none is known.
  [[nodiscard]] Value default_of(std::string_view attr) const;
};

class Definitions {
 public:
  Definitions(const Registry& registry, const GraphParts& graph);

  /// A function of the graph comes before a registered op.
  const Meaning& find(Blob op_name);

 private:
  const Registry& registry_;
  std::unordered_map<Ref, Op> functions_;  // By name, as are the next two.
  std::unordered_map<Ref, Op> own_ops_;
  std::unordered_map<Ref, Meaning> meanings_;
};

}  // namespace ophist::detail
