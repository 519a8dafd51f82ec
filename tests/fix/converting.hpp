// Fixing small graphs for the releases of the built-in catalog.
#pragma once

#include <string>
#include <vector>

#include "ophist/fix.hpp"
#include "support/models.hpp"
#include "support/support.hpp"

namespace ophist::test::converting {

/// Attr `key` set to a dtype, which is named without "DT_".
std::string typed(const std::string& key, const std::string& dtype);
std::string ints(const std::string& key, const std::string& numbers);
/// `input` fields for the names, which have spaces between them.
std::string inputs(const std::string& names);
/// A Placeholder. `dims` have spaces between them, or are "?" for an unknown rank.
std::string given(const std::string& name, const std::string& dtype, const std::string& dims = "?");
std::string int32_constant(const std::string& name, int value);

/// One line for each node but the placeholders: `name = Op(inputs) attr=value`. A constant shows
/// only its integers, and no node its internal attrs.
Strings listing(List<Node> nodes);

class Converter {
 public:
  Converter();

  [[nodiscard]] FixRequest request_for(const std::string& release) const;
  [[nodiscard]] FixedModel fix(const std::string& bytes, const FixRequest& request) const;

  /// The fixed text of a graph. Requires that the fix succeeds, that the check foretells that, and
  /// that the graph in binary becomes the same model.
  [[nodiscard]] std::string fixed(const std::string& graph, const std::string& release) const;
  /// The listing() of its top level.
  [[nodiscard]] Strings fixed_nodes(const std::string& graph, const std::string& release) const;
  /// The names of the adapters that are applied, or just "refused".
  [[nodiscard]] Strings adapters(const std::string& graph, const std::string& release) const;

  Store store;
};

}  // namespace ophist::test::converting
