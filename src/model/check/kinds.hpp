// Most nodes share their op and attrs with many others, so each kind of node is judged once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/buffer.hpp"
#include "base/hash.hpp"
#include "message/builder.hpp"
#include "model/check/node_faults.hpp"
#include "model/check/pool.hpp"
#include "model/check/ports.hpp"
#include "model/schema.hpp"

namespace ophist::detail {

/// An attr that lists the dtypes which a function takes or gives. It may be absent.
struct CallAttr {
  NamedValue attr;
  Ref dtypes = 0;
};

struct NodeKind {
  const Meaning* meaning = nullptr;
  /// The one item of `ports`, if all releases agree on them. Otherwise null.
  const NodePorts* only_ports = nullptr;
  /// The dtype of the first output of `only_ports`, if there is one.
  std::optional<DType> first_dtype;
  /// Some release has something to say against its nodes, or may have.
  bool needs_assessing = false;
  /// Its nodes may differ in tensors, shapes, functions, labels and serial numbers, which no
  /// verdict turns on.
  bool is_loose = false;
  /// The verdict does turn on one of those, so its nodes have to be told apart by every value.
  bool is_too_loose = false;
  std::uint32_t index = 0;  ///< Among the kinds of its graph.
  /// Of a call, a branch or a loop: the attrs that say what its functions take and give.
  CallAttr takes;
  CallAttr gives;
  NodeFaults found;
  /// The first are the ports that the producer meant, which also stand in where a release has none
  /// to offer. It is empty if they cannot be worked out at all.
  std::vector<NodePorts> ports;
};

/// A node's kind, and what else its attrs say.
struct NodeClass {
  NodeKind* kind = nullptr;
  Ref stated_shapes = 0;           ///< The list of shapes in its `_output_shapes`.
  std::uint32_t first_naming = 0;  ///< No attr before this place names a function.
  bool names_functions = false;    ///< As its op, or in an attr.
  bool has_placeholders = false;
  bool has_wrong_tensor = false;  ///< It is a Const whose value is not of its dtype.
  bool is_colocated = false;      ///< It has a `_class`.
  bool must_compile = false;      ///< It has a true `_XlaMustCompile`.
  bool is_lowered = false;        ///< It has a true `_lower_using_switch_merge`.
};

class Kinds {
 public:
  /// `builder` has the model's block.
  Kinds(const Builder& builder, const JudgeContext& graph, Budget& budget);

  /// Many nodes have the very same attrs as a recent one, and then this is one look-up. What it
  /// returns is valid until the next call.
  OPHIST_INLINE const NodeClass& classify(Blob node, bool in_function) {
    const Ref op = node[OPHIST_SLOT(kNode, op)];
    const Ref attrs = node[OPHIST_SLOT(kNode, attr)];
    Recent& recent = recent_[mix(op, attrs) % kRecentNodes];
    if (recent.op != op || recent.attrs != attrs || recent.found.kind == nullptr ||
        recent.found.has_placeholders) {
      recent.op = op;
      recent.attrs = attrs;
      classify_anew(node, in_function, recent.found);
    }
    return recent.found;
  }

  [[nodiscard]] std::size_t count() const { return kinds_.size(); }

 private:
  static constexpr std::size_t kRecentNodes = 256;

  struct Recent {
    Ref op = 0;
    Ref attrs = 0;
    NodeClass found;
  };

  struct Entry {
    std::uint32_t hash = 0;
    std::uint32_t key = 0;  // Where its key starts in keys_, with the size first.
    NodeKind* kind = nullptr;
  };

  void classify_anew(Blob node, bool in_function, NodeClass& found);
  bool make_key(Blob node, bool is_loose, NodeClass& result);
  void note_internal_attr(Ref name, Blob value, NodeClass& result) const;
  NodeKind* judge(Node node, bool in_function, bool is_loose, std::uint32_t hash);
  [[nodiscard]] Entry& probe(std::uint32_t hash);
  void grow();
  [[nodiscard]] bool is_loosened(Ref name, Blob value) const;
  [[nodiscard]] bool is_too_loose(const Meaning& meaning, List<NamedValue> attrs) const;
  void add_ports(NodeKind& kind, List<NamedValue> attrs, bool in_function);

  const JudgeContext& graph_;
  Budget& budget_;
  // The model's strings are interned, so these attr names are known by their references.
  Ref class_attr_;
  Ref compile_attr_;
  Ref lower_attr_;
  Ref kernel_attr_;
  Ref shared_name_attr_;
  Ref debug_name_attr_;
  Ref index_attr_;
  Ref seed_attr_;
  Ref shapes_attr_;
  std::vector<Recent> recent_ = std::vector<Recent>(kRecentNodes);
  // Of the node at hand: its op, then for each attr its record, or its name and kind of value.
  Buffer<std::uint64_t, 32> key_;
  std::vector<std::uint64_t> keys_;
  std::vector<Entry> table_;
  Pool<NodeKind> kinds_;
  NodePorts scratch_;
};

}  // namespace ophist::detail
