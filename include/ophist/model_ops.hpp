// The ops that a model uses: what selective registration and a converter's coverage go by.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "ophist/model_file.hpp"
#include "ophist/result.hpp"

namespace ophist {

struct UsedOp {
  struct TypeAttr {
    std::string name;
    std::vector<std::string> dtypes;  ///< Enum names, in the order of their numbers.
  };

  std::string name;
  std::size_t count = 0;  ///< Of nodes.
  /// Sorted by name. An attr that a node leaves out has the default in the model's own op list.
  std::vector<TypeAttr> type_attrs;
};

/// The ops of every node in every graph and function, sorted by name. Functions are not ops.
Result<std::vector<UsedOp>> used_ops(const Model& model);

/// The library that probably defines an op that TensorFlow's builds lack, such as "TensorFlow
/// Text", going by its name. Empty if the name says nothing.
[[nodiscard]] std::string_view likely_source(std::string_view op) noexcept;

}  // namespace ophist
