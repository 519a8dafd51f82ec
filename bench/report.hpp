// The harness's results, as a Markdown table, as JSON and as a chart.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "measure.hpp"

namespace ophist::bench {

/// ophist against something else doing the same work.
struct Versus {
  enum class Unit { kSeconds, kBytes, kCount };

  std::string work;
  std::string other;      ///< What it is set against.
  std::size_t bytes = 0;  ///< Of input or output in one go, if a rate makes sense.
  Unit unit = Unit::kSeconds;
  Figure ours;
  Figure theirs;  ///< 0 if there is no peer.
};

/// One feature at each size of input.
struct Feature {
  std::string name;
  std::vector<Figure> library;
  std::vector<Figure> command;
};

struct Report {
  std::string setting;  ///< The machine, the compiler, the peer and the input.
  std::vector<Versus> versus;
  std::vector<std::string> sizes;
  std::vector<Feature> features;
};

std::string to_table(const Report& report);
std::string to_json(const Report& report);
/// An SVG of the rows that are set against the peer.
std::string to_chart(const Report& report);

}  // namespace ophist::bench
