// InputName::in_graph() and in_function(), for loops that need them inline.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>

#include "base/strings.hpp"
#include "ophist/graph.hpp"

namespace ophist::detail {

OPHIST_INLINE InputName split_input_name(std::string_view text, bool in_function) {
  InputName name;
  name.node = text;
  name.is_control = !text.empty() && text[0] == '^';
  if (name.is_control) {
    name.node.remove_prefix(1);
    return name;
  }
  std::size_t digits = text.size();
  while (digits > 0 && is_digit(text[digits - 1])) --digits;
  if (digits >= 2 && digits != text.size() && text[digits - 1] == ':') {
    name.node = {text.data(), digits - 1};
    name.has_index = true;
    for (std::size_t i = digits; i < text.size(); ++i) {
      const std::uint64_t index =
          name.index * std::uint64_t{10} + static_cast<unsigned>(text[i] - '0');
      name.index = static_cast<std::uint32_t>(
          std::min<std::uint64_t>(index, std::numeric_limits<std::uint32_t>::max()));
    }
  }
  if (!in_function) return name;
  const std::size_t colon = name.node.rfind(':');
  if (colon != std::string_view::npos && colon + 1 != name.node.size()) {
    name.output = {text.data() + colon + 1, name.node.size() - colon - 1};
    name.node = {text.data(), colon};
  }
  return name;
}

}  // namespace ophist::detail
