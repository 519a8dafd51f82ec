// The two sets of benchmarks.
#pragma once

#include <string>

#include "report.hpp"

namespace ophist::bench {

struct Inputs {
  std::string history;    ///< As canonical text.
  std::string directory;  ///< That it came from, or empty.
  std::string binary;     ///< A binary OpList, or empty for the history in that form.
  std::string graph;      ///< A text GraphDef.
  std::string only;       ///< Rows whose names lack this are left out.
  double seconds = 1;     ///< To spend on each row.

  [[nodiscard]] bool wants(const std::string& row) const {
    return row.find(only) != std::string::npos;
  }
};

/// ophist beside libprotobuf, and beside the least that the work could cost.
void run_versus(const Inputs& inputs, Report& report);

/// Every feature, through the library and through the command, as the input grows.
void run_features(const Inputs& inputs, Report& report);

}  // namespace ophist::bench
