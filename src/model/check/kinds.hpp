// Most nodes share their op and attrs with many others, so each kind of node is judged once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "message/builder.hpp"
#include "model/check/node_faults.hpp"
#include "model/check/ports.hpp"

namespace ophist::detail {

struct NodeKind {
  const Meaning* meaning = nullptr;
  NodeFaults found;
  /// The first are the ports that the producer meant, which also stand in where a release has none
  /// to offer. It is empty if they cannot be worked out at all.
  std::vector<NodePorts> ports;
  /// Its nodes may differ in tensors, shapes, functions and labels, which no verdict turns on.
  bool is_loose = false;
  /// The verdict does turn on one of those, so its nodes have to be told apart by every value.
  bool is_too_loose = false;

  /// What has been worked out for its nodes so far, by whether XLA compiles them.
  struct Assessment {
    Judgement judgement;
    std::optional<ReleaseSet> mended;
  };
  std::array<std::optional<Assessment>, 2> assessments;
};

/// A node's kind, and what else its attrs say.
struct NodeClass {
  NodeKind* kind = nullptr;
  bool names_functions = false;
  bool has_placeholders = false;
  bool is_colocated = false;  ///< It has a `_class`.
  Tensor tensor;              ///< That of its last attr that is one.
  DTypeValue dtype;           ///< Likewise.
};

class Kinds {
 public:
  /// `builder` has the model's block.
  Kinds(const Builder& builder, const JudgeContext& graph, Budget& budget);

  NodeClass classify(Node node, bool in_function);

 private:
  struct Entry {
    std::uint32_t hash = 0;
    std::uint32_t key = 0;  // Where its key starts in keys_, with the size first.
    NodeKind* kind = nullptr;
  };

  bool make_key(Node node, bool is_loose, NodeClass& result);
  NodeKind* find_or_judge(Node node, bool in_function, bool is_loose);
  [[nodiscard]] Entry& probe(std::uint32_t hash);
  void grow();
  [[nodiscard]] bool is_loosened(Blob entry) const;
  [[nodiscard]] bool is_too_loose(const Meaning& meaning, List<NamedValue> attrs) const;
  void add_ports(NodeKind& kind, List<NamedValue> attrs, bool in_function);

  const JudgeContext& graph_;
  Budget& budget_;
  // The model's strings are interned, so these attr names are known by their references.
  Ref class_attr_;
  Ref kernel_attr_;
  Ref shared_name_attr_;
  Ref debug_name_attr_;
  std::vector<Cell> key_;  // Of the node at hand: its op, then the name and value of each attr.
  std::vector<Cell> keys_;
  std::vector<Entry> table_;
  std::deque<NodeKind> kinds_;
  NodePorts scratch_;
};

}  // namespace ophist::detail
