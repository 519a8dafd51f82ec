// Most nodes share their op and attrs with many others, so each kind of node is judged once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include "base/buffer.hpp"
#include "base/hash.hpp"
#include "message/builder.hpp"
#include "model/check/node_faults.hpp"
#include "model/check/ports.hpp"
#include "model/schema.hpp"

namespace ophist::detail {

struct NodeKind {
  const Meaning* meaning = nullptr;
  /// A shortcut for `ports`.
  PortSummary summary;
  /// Some release has something to say against its nodes, or may have.
  bool needs_assessing = false;
  /// Its nodes may differ in tensors, shapes, functions and labels, which no verdict turns on.
  bool is_loose = false;
  /// The verdict does turn on one of those, so its nodes have to be told apart by every value.
  bool is_too_loose = false;
  std::uint32_t index = 0;  ///< Among the kinds of its graph.
  /// Of a call, a branch or a loop: the attrs that say what its functions take and give.
  NamedValue takes;
  NamedValue gives;
  NodeFaults found;
  /// The first are the ports that the producer meant, which also stand in where a release has none
  /// to offer. It is empty if they cannot be worked out at all.
  std::vector<NodePorts> ports;
};

/// A node's kind, and what else its attrs say.
struct NodeClass {
  NodeKind* kind = nullptr;
  bool names_functions = false;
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

  /// Many nodes have the very same attrs as a recent one, and then this is one look-up.
  OPHIST_INLINE NodeClass classify(Blob node, bool in_function) {
    const Ref op = node[OPHIST_SLOT(kNode, op)];
    const Ref attrs = node[OPHIST_SLOT(kNode, attr)];
    Recent& recent = recent_[mix(op, attrs) % kRecentNodes];
    if (recent.op != op || recent.attrs != attrs || recent.found.kind == nullptr ||
        recent.found.has_placeholders) {
      recent = {op, attrs, classify_anew(node, in_function)};
    }
    return recent.found;
  }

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

  NodeClass classify_anew(Blob node, bool in_function);
  bool make_key(Blob node, bool is_loose, NodeClass& result);
  void note_internal_attr(Blob entry, NodeClass& result) const;
  NodeKind* find_or_judge(Node node, bool in_function, bool is_loose);
  [[nodiscard]] Entry& probe(std::uint32_t hash);
  void grow();
  [[nodiscard]] bool is_loosened(Ref name, ValueKind kind) const;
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
  std::vector<Recent> recent_ = std::vector<Recent>(kRecentNodes);
  Buffer<Cell, 64> key_;  // Of the node at hand: its op, then the name and value of each attr.
  std::vector<Cell> keys_;
  std::vector<Entry> table_;
  std::deque<NodeKind> kinds_;
  NodePorts scratch_;
};

}  // namespace ophist::detail
