// A text GraphDef read into plain structs, as a program that embeds the parser would.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

namespace ophist::bench {

/// Reads every value, frees the structs, and returns how many top-level nodes there were.
std::size_t read_structs(const std::string& graph);

/// Reads every value, and returns what holds the structs.
std::shared_ptr<void> keep_structs(const std::string& graph);

/// The graph read into structs and written out again.
std::string through_structs(const std::string& graph);

}  // namespace ophist::bench
