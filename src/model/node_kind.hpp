// All that follows from a node's op and attrs alone. Most nodes share those with many others, so
// each kind of node is judged once.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "model/causes.hpp"
#include "model/definitions.hpp"
#include "model/ports.hpp"

namespace ophist::detail {

struct NodeKind {
  /// The ports that it has in some releases. Where they cannot be worked out there are none.
  struct Signature {
    ReleaseSet releases;
    const NodePorts* ports;
  };

  /// An attr that a fix for any of these releases drops.
  struct Droppable {
    std::string_view attr;
    ReleaseSet releases;
  };

  const Meaning* meaning = nullptr;
  std::vector<std::size_t> causes;
  std::vector<Signature> signatures;
  std::vector<Droppable> droppable;
  std::vector<std::string_view> colocated_with;  ///< The nodes that its `_class` names.
};

struct NodeContext {
  const Registry& registry;
  Causes& causes;
  PortCache& ports;
  std::int32_t producer;  ///< The graph's GraphDef version.
  bool in_function;       ///< There an input may stand for a whole list, so ports are not judged.
};

NodeKind judge_node(const Meaning& meaning, List<NamedValue> attrs, const NodeContext& context);

}  // namespace ophist::detail
