// A model without some attrs, as pieces of the original, so that all else is kept byte for byte.
#pragma once

#include <map>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/arena.hpp"
#include "base/replace_file.hpp"
#include "model/model_data.hpp"
#include "model/observer.hpp"

namespace ophist::detail {

/// The attrs to drop, and where a walk through the file has got to among them.
class Drops {
 public:
  void add(const NodePlace& place, std::string_view attr) { by_node_[key(place)].push_back(attr); }

  /// To be called for each message on the way to a node, and each node, in the order of the file.
  /// False for a node that loses nothing, and for a message that cannot hold nodes.
  bool enter(const Message* parent, const Message* type);

  /// Whether the node that was entered last loses this attr.
  [[nodiscard]] bool has(std::string_view attr) const;

 private:
  using Key = std::tuple<std::size_t, std::size_t, std::size_t>;
  static Key key(const NodePlace& place) { return {place.graph, place.function, place.node}; }

  std::map<Key, std::vector<std::string_view>> by_node_;  // Each node's attrs are sorted.
  const std::vector<std::string_view>* current_ = nullptr;
  // How many of each have been entered.
  std::size_t graphs_ = 0;
  std::size_t functions_ = 0;
  std::size_t top_level_nodes_ = 0;
  std::size_t body_nodes_ = 0;
};

Result<Pieces> rewrite_text(const ModelData& model, Drops& drops);

/// The new lengths of messages are kept in `arena`.
Pieces rewrite_binary(const ModelData& model, Drops& drops, Arena& arena);

}  // namespace ophist::detail
