// Small graphs of TensorFlow's own ops, and what the catalog's releases make of them.
#pragma once

#include <string>

#include "ophist/catalog.hpp"
#include "support/models.hpp"
#include "support/support.hpp"

namespace ophist::test {

inline std::string typed(const std::string& dtype, const std::string& name = "T") {
  return attr(name, "type: " + dtype);
}

inline std::string constant(const std::string& name, const std::string& dtype = "DT_FLOAT") {
  return node(name, "Const",
              typed(dtype, "dtype") + attr("value", "tensor { dtype: " + dtype + " }"));
}

inline std::string negation(const std::string& name, const std::string& input,
                            const std::string& more = "") {
  return node(name, "Neg", "input: '" + input + "' " + typed("DT_FLOAT") + more);
}

/// Valid everywhere, but no release has a kernel with its label.
inline std::string kernelless(const std::string& name, const std::string& input) {
  return negation(name, input, attr("_kernel", "s: 'none'"));
}

/// Of a function from one float to another.
inline std::string call(const std::string& name, const std::string& callee,
                        const std::string& input, const std::string& more = "") {
  return node(name, "PartitionedCall",
              "input: '" + input + "' " + attr("Tin", "list { type: DT_FLOAT }") +
                  attr("Tout", "list { type: DT_FLOAT }") +
                  attr("f", "func { name: '" + callee + "' }") + more);
}

/// A library with a function that takes the float `a` and returns the float `ret`.
inline std::string unary(const std::string& name, const std::string& nodes,
                         const std::string& ret = "n:y:0", const std::string& more = "") {
  return "function { signature { name: '" + name +
         "' input_arg { name: 'a' type: DT_FLOAT } output_arg { name: 'r' type: DT_FLOAT } } " +
         replaced(nodes, "node {", "node_def {") + "ret { key: 'r' value: '" + ret + "' } " + more +
         "} ";
}

inline std::string library(const std::string& functions) { return "library { " + functions + "} "; }

inline std::string signature(const std::string& name, const std::string& input,
                             const std::string& output) {
  const std::string feed = "inputs { key: 'in' value { name: '" + input + "' } } ";
  return "signature_def { key: '" + name + "' value { " + (input.empty() ? "" : feed) +
         "outputs { key: 'out' value { name: '" + output + "' } } } } ";
}

/// By default, its signature fetches `y`.
inline std::string saved_model(const std::string& graph,
                               const std::string& more = signature("serving_default", "", "y:0")) {
  return "meta_graphs { graph_def { " + graph + "} " + more + "} ";
}

struct CatalogChecker {
  Store releases = catalog();
  CheckOptions options;

  [[nodiscard]] CheckReport report(const std::string& bytes) const {
    return must(check_model(must(Model::parse(bytes)), releases, options));
  }

  [[nodiscard]] ReleaseChoice at(const std::string& version) const {
    return must(infer_release(releases.releases(), version));
  }

  /// The status, `runs`, and the rule of each problem that means something in the release.
  [[nodiscard]] std::string check(const std::string& bytes,
                                  const std::string& version = "2.15") const {
    const CheckReport result = report(bytes);
    const ReleaseOutcome outcome = result.in(at(version));
    std::string summary =
        std::string(to_string(outcome.verdict)) + ' ' + std::string(to_string(outcome.runs));
    for (const ModelProblem& problem : result.problems) {
      if (!problem.in(at(version)).is_clear()) (summary += ", ") += rule_info(problem.rule).id;
    }
    return summary;
  }
};

}  // namespace ophist::test
