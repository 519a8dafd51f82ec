// Where the axes of an image are.
#pragma once

#include "base/strings.hpp"
#include "model/find_entry.hpp"
#include "ophist/value.hpp"

namespace ophist::detail {

/// Whether a node with these attrs has its channels on axis 1, and not on the last.
inline bool has_channels_first(List<NamedValue> attrs) {
  const std::string_view format = find_value(attrs, "data_format").s();
  return starts_with(format, "NC") || format == "CHANNELS_FIRST";
}

}  // namespace ophist::detail
