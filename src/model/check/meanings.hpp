// What an op name means in each release, for one graph.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/name_index.hpp"
#include "message/builder.hpp"
#include "model/check/added_attrs.hpp"
#include "model/check/definition.hpp"
#include "model/check/number_map.hpp"
#include "model/check/pool.hpp"
#include "model/check/registry.hpp"
#include "model/schema.hpp"
#include "ophist/graph.hpp"
#include "ops/access.hpp"

namespace ophist::detail {

/// The ops that the check has a rule for.
enum class Role : std::uint8_t {
  kOther,
  kConst,
  kPlaceholder,
  kMerge,
  kNextIteration,
  kCall,
  kBranch,
  kLoop,
  kGradient,
  kExpanded,  ///< It is replaced by other ops before nodes are placed, so it needs no kernel.
};

struct Meaning {
  static constexpr std::size_t kNoFunction = ~std::size_t{0};

  std::string_view name;
  Role role = Role::kOther;
  std::vector<Definition> definitions;  ///< Oldest first.
  ReleaseSet known;                     ///< The releases of all of them.
  ReleaseSet custom;                    ///< Where the definition is the caller's.
  ReleaseSet omitted;  ///< Where it is not known, but the release's op list may just leave it out.
  std::size_t function = kNoFunction;  ///< Its place in the library, if it is a function.
  Op producers;                        ///< From the model's own op list.
  History history;  ///< Absent for a function, and if the releases do not have the op.
  bool is_stateful = false;
};

inline Blob signature_of(Function function) {
  return Access::blob(function).child(OPHIST_SLOT(kFunction, signature));
}

/// The model's strings are interned, so this stands for the function's name.
inline Ref name_ref_of(Function function) { return signature_of(function)[OPHIST_SLOT(kOp, name)]; }

class Meanings {
 public:
  /// `builder` has the block that `meta_graph` is in.
  Meanings(const Registry& registry, const Builder& builder, MetaGraph meta_graph);

  /// A function of the graph comes before a registered op.
  const Meaning& find(std::string_view op);
  /// The same for a string in the model's block.
  const Meaning& find(Ref op);
  /// The place in the library of the first function of that name, or Meaning::kNoFunction.
  [[nodiscard]] std::size_t function(Ref name) const {
    return functions_.find(name) - std::size_t{1};
  }
  /// Whether any two functions of the library have one name.
  [[nodiscard]] bool has_twin_functions() const { return functions_.size() != library_.size(); }

  /// The default of an attr that some release lacks. Absent if it has none, or none is known.
  [[nodiscard]] Value default_of(const Meaning& meaning, std::string_view attr);

 private:
  void define(Meaning& meaning) const;
  void define_op(Meaning& meaning) const;

  const Registry& registry_;
  const Builder& builder_;
  List<Function> library_;
  List<Op> own_ops_;
  NumberMap functions_;  // From the reference of a name to its place plus 1.
  NameIndex own_op_places_;
  Pool<Meaning> in_model_;
  NumberMap places_in_model_;  // From the reference of a name to its place plus 1.
  std::map<std::string, Meaning, std::less<>> others_;  // Ops that only adapters make.
  std::unordered_map<const Meaning*, Definition> producers_;
  AddedAttrs added_attrs_;
};

}  // namespace ophist::detail
