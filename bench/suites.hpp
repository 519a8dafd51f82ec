// The two sets of benchmarks, and what they are given.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "report.hpp"

namespace ophist::bench {

struct Inputs {
  std::string history;             ///< As canonical text.
  std::string directory;           ///< That it came from, or empty.
  std::string binary;              ///< A binary OpList, or empty.
  std::string ops;                 ///< A text OpList with descriptions, or empty.
  std::string ops_history;         ///< The history that `ops` updates, or empty.
  std::string graph;               ///< A text GraphDef.
  std::vector<std::string> texts;  ///< Text format in any schemas.
  std::uint32_t seed = 1;          ///< For whatever else is generated.
};

/// Which rows to run, and how.
struct Plan {
  enum class Side { kBoth, kOurs, kTheirs };

  std::vector<std::string> only;  ///< If there are any, a row's name must have one of them in it.
  double seconds = 1;             ///< To spend on each row.
  Side side = Side::kBoth;        ///< One side alone is not timed, but run `calls` times.
  std::size_t calls = 1;
  std::size_t sizes = 4;  ///< How many columns the table of features has.

  [[nodiscard]] bool wants(const std::string& row) const {
    return only.empty() || std::any_of(only.begin(), only.end(), [&](const std::string& part) {
             return row.find(part) != std::string::npos;
           });
  }
};

/// ophist beside its peers, and beside the least that the work could cost.
void run_versus(const Inputs& inputs, const Plan& plan, Report& report);

/// Every feature, through the library and through the command, as the input grows.
void run_features(const Inputs& inputs, const Plan& plan, Report& report);

}  // namespace ophist::bench
