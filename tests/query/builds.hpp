// Small made-up builds, as the dumps that `ophist-dump` would write of them.
#pragma once

#include <string>

#include "support/support.hpp"

namespace ophist::test {

/// `attr { name: NAME type: TYPE }`, which allows `dtypes`, or any if that is empty.
inline std::string type_attr(const std::string& name, const std::string& dtypes,
                             const std::string& type = "type") {
  return "attr { name: '" + name + "' type: '" + type + "' " +
         (dtypes.empty() ? "" : "allowed_values { list { type: [" + dtypes + "] } } ") + "} ";
}

/// A constraint of a kernel on some dtypes.
inline std::string takes(const std::string& attr, const std::string& dtypes) {
  return "constraint { attr: '" + attr + "' allowed { type: [" + dtypes + "] } } ";
}

/// The CPU kernels of the op A, each given by its fields.
inline std::string cpu_kernels(const Strings& kernels) {
  std::string text = "device: 'cpu' kernels { device: 'cpu' op: 'A' ";
  for (const std::string& kernel : kernels) text += "kernel { " + kernel + " } ";
  return text + "} ";
}

/// A build that has the one op A.
inline std::string dump_of(const std::string& label, const std::string& op_fields,
                           const std::string& header = {}) {
  return "# ophist-dump 1\n#: label: '" + label + "' op_count: 1\n#: " + header + '\n' +
         op_with(op_fields);
}

inline Store store_of_dumps(const Strings& dumps) {
  std::vector<Source> sources;
  for (const std::string& dump : dumps) sources.push_back({"dump", "", {}, dump});
  return must(with_releases(Store(), sources));
}

}  // namespace ophist::test
