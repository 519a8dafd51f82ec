// The ops that a model uses: what selective registration and a converter's coverage go by.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "ophist/model_file.hpp"
#include "ophist/result.hpp"
#include "ophist/store.hpp"

namespace ophist {

struct UsedOp {
  struct TypeAttr {
    std::string name;
    std::vector<std::string> dtypes;  ///< Enum names, in the order of their numbers.
  };

  std::string name;
  std::size_t count = 0;             ///< Of nodes.
  std::vector<TypeAttr> type_attrs;  ///< Sorted by name.
};

/// The ops of every node in every graph and function, sorted by name. Functions are not ops.
/// An attr that a node leaves out has its default: that in the model's own op list, or for an op
/// that the list lacks, that in its newest definition in `definitions`.
Result<std::vector<UsedOp>> used_ops(const Model& model, const Store& definitions);

/// The library that probably defines an op that TensorFlow's builds lack, such as "TensorFlow
/// Text", going by its name. Empty if the name says nothing.
[[nodiscard]] std::string_view likely_source(std::string_view op) noexcept;

}  // namespace ophist
