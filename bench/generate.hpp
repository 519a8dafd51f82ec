// Inputs made from a seed.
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

}  // namespace ophist::bench
