// What a model can lose without any change to its results.
#pragma once

#include <string_view>

#include "ophist/value.hpp"

namespace ophist::detail {

/// The attr by which control flow asks to become Switch and Merge nodes before it runs.
inline constexpr std::string_view kLowerToSwitches = "_lower_using_switch_merge";

/// Why a node of `op` computes the same without this attr, or empty if that is not known.
[[nodiscard]] std::string_view why_only_a_hint(std::string_view op, std::string_view attr,
                                               Value value);

/// Whether the attr is only a label, a hint or a check.
[[nodiscard]] inline bool is_hint(std::string_view op, std::string_view attr, Value value) {
  return !why_only_a_hint(op, attr, value).empty();
}

/// Whether a text model may lose this field for a release that cannot parse it. `message` is named
/// as in TensorFlow's protos, such as "OpDef.ArgDef".
[[nodiscard]] bool is_dispensable_field(std::string_view message, std::string_view field);

}  // namespace ophist::detail
