#pragma once

#include <cstddef>
#include <vector>

#include "model/model_data.hpp"
#include "ophist/store.hpp"

namespace ophist::detail {

/// A field that has to go for a release to parse a text model.
struct UnparsedField {
  std::size_t name_offset = 0;
  std::size_t item_offset = 0;  ///< Not 0 if only one item of a `[...]` list has to go.
  bool is_dispensable = false;  ///< The model runs the same without it.
};

/// In the order of the text, and none inside another. Empty for a binary model.
std::vector<UnparsedField> unparsed_fields(const ModelData& model, Release release);

}  // namespace ophist::detail
