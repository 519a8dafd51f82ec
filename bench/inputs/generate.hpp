// Inputs of any size. Those in generate.cpp are made from a seed, and those in patterns.cpp by
// rote.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace ophist::bench {

/// A history of `ops` ops, shaped like TensorFlow's: about two versions and 1.5 KB an op.
std::string generate_history(std::size_t ops, std::uint32_t seed);

/// A text GraphDef of about `nodes` nodes that needs a fix for TensorFlow 2.4.
std::string generate_graph(std::size_t nodes, std::uint32_t seed);

enum class WeightsAs {
  kTensorContent,  ///< Random bytes, so mostly octal escapes.
  kFloatVal,       ///< One float a line, drawn from a normal distribution, with nine digits.
};

/// A text GraphDef of constants that hold about `floats` floats in all.
std::string generate_weights(std::size_t floats, WeightsAs form, std::uint32_t seed);

/// A configuration with comments. Each `layer` has a `size`, and a `name` that is layer_name().
std::string generate_layers(std::size_t layers);
std::string layer_name(std::size_t index);

/// A text GraphDef of about `nodes` nodes that needs a fix for TensorFlow 2.4. It has one function
/// for each three nodes. The graph calls each function, and each but the first calls an earlier
/// one.
std::string generate_functions(std::size_t nodes);

/// A text GraphDef of about `nodes` nodes, of which a third need rewriting for TensorFlow 2.4.
std::string generate_variables(std::size_t nodes);

/// About `lines` lines of a server's log. Some errors in it repeat, and others are new.
std::string generate_log(std::size_t lines);

/// C++ source with `ops` uses of REGISTER_OP, each with a shape function and documentation.
std::string generate_source(std::size_t ops);

/// Writes a binary GraphDef whose constants each have `size` bytes. Those are holes in the file.
void write_binary_weights(const std::string& path, std::size_t constants, std::size_t size);

}  // namespace ophist::bench
