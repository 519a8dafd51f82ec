// Three small releases, and text for models to check against them.
#pragma once

#include <string>

#include "ophist/store.hpp"

namespace ophist::test {

/// `old` refuses undeclared attrs, `mid` has the same ops but ignores them, and `new` has more.
Store three_releases();

inline std::string attr(const std::string& key, const std::string& value) {
  return "attr { key: '" + key + "' value { " + value + " } } ";
}

inline std::string node(const std::string& name, const std::string& op,
                        const std::string& more = "") {
  return "node { name: '" + name + "' op: '" + op + "' " + more + "}\n";
}

/// A float source called `x`.
inline std::string source() { return node("x", "Source", attr("T", "type: DT_FLOAT")); }

/// `nodes` are made with node(), and `signature` has the fields after the name.
std::string function(const std::string& name, const std::string& nodes,
                     const std::string& signature = "");

}  // namespace ophist::test
