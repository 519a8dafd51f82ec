// What an op name means in each release, for one graph.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/name_index.hpp"
#include "message/builder.hpp"
#include "model/check/added_attrs.hpp"
#include "model/check/registry.hpp"
#include "model/schema.hpp"
#include "ophist/graph.hpp"
#include "ophist/kernels.hpp"
#include "ops/access.hpp"
#include "rules/satisfies.hpp"

namespace ophist::detail {

/// One definition, and the releases that share it. A node is judged once for each of these.
class Definition {
 public:
  Definition(Op definition, const ReleaseSet& sharing);

  /// Absent if it is not declared.
  [[nodiscard]] Attr attr(std::string_view name) const { return attrs_[attr_places_.find(name)]; }
  /// What is wrong with `value` for one of its attrs, in time that a long list does not add to.
  [[nodiscard]] Complaint check(Value value, Attr attr) const;
  /// The place of an output arg, or NameIndex::kAbsent.
  [[nodiscard]] std::size_t output_place(std::string_view name) const;

  Op op;
  ReleaseSet releases;
  std::vector<std::string_view> required;  ///< The attrs that a node has to set.

 private:
  List<Attr> attrs_;
  NameIndex attr_places_;
  std::string_view first_output_;
  mutable std::optional<NameIndex> output_places_;
  mutable std::unordered_map<std::string_view, ListedValues> listed_values_;
};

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

  /// Releases that give the same answer about kernels.
  struct KernelRun {
    Kernels kernels;
    ReleaseSet releases;
  };

  std::string name;
  Role role = Role::kOther;
  std::vector<Definition> definitions;  ///< Oldest first.
  ReleaseSet known;                     ///< The releases of all of them.
  ReleaseSet custom;                    ///< Where the definition is the caller's.
  ReleaseSet omitted;  ///< Where it is not known, but the release's op list may just leave it out.
  std::size_t function = kNoFunction;  ///< Its place in the library, if it is a function.
  Op producers;                        ///< From the model's own op list.
  std::vector<KernelRun> cpu_kernels;
  std::vector<KernelRun> gpu_kernels;  ///< Empty unless the check is for a GPU.
  bool is_stateful = false;
  bool is_watched = false;  ///< Some kernel is known to refuse some of its nodes.
};

/// The model's strings are interned, so this stands for the function's name.
inline Ref name_ref_of(Function function) {
  return Access::blob(function).child(OPHIST_SLOT(kFunction, signature))[OPHIST_SLOT(kOp, name)];
}

class Meanings {
 public:
  /// `builder` has the block that `meta_graph` is in.
  Meanings(const Registry& registry, const Builder& builder, MetaGraph meta_graph);

  /// A function of the graph comes before a registered op.
  const Meaning& find(std::string_view op);
  /// The place in the library of the first function of that name, or Meaning::kNoFunction.
  [[nodiscard]] std::size_t function(Ref name) const;

  /// The default of an attr that some release lacks. Absent if it has none, or none is known.
  [[nodiscard]] Value default_of(const Meaning& meaning, std::string_view attr);

 private:
  void define_op(Meaning& meaning) const;

  const Registry& registry_;
  const Builder& builder_;
  List<Function> library_;
  List<Op> own_ops_;
  std::vector<std::uint64_t> functions_;  // Sorted: the reference of a name, above its place.
  NameIndex own_op_places_;
  std::deque<Meaning> meanings_;
  std::unordered_map<std::string_view, const Meaning*> by_name_;
  std::unordered_map<const Meaning*, Definition> producers_;
  AddedAttrs added_attrs_;
};

}  // namespace ophist::detail
