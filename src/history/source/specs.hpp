// The language of `.Attr("...")`, `.Input("...")` and `.Output("...")`.
//
//   attr    = name ":" ( element | "list(" element ")" ) [ ">=" integer ] [ "=" default ]
//   element = kind | set | "{" ( dtype | set ) { "," ... } "}" | "{" string { "," string } "}"
//   arg     = name ":" ( tensors | "Ref(" tensors ")" )
//   tensors = [ attr "*" ] ( dtype | attr )
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "history/source/faults.hpp"
#include "message/builder.hpp"
#include "ophist/dtype.hpp"
#include "ophist/value.hpp"

namespace ophist::detail {

struct AttrSpec {
  std::string_view name;
  ValueKind element = ValueKind::kUnset;
  bool is_list = false;
  std::optional<std::int64_t> minimum;
  Ref allowed_values = 0;
  Ref default_value = 0;
};

struct ArgSpec {
  std::string_view name;
  bool is_ref = false;
  std::string_view count;  ///< The attr before any '*'.
  std::string_view type;   ///< A dtype or an attr.
};

/// The names are views of `text`, and the values are put into `builder`.
bool parse_attr_spec(std::string_view text, Builder& builder, AttrSpec& attr, SpecFault& fault);
bool parse_arg_spec(std::string_view text, ArgSpec& arg, SpecFault& fault);

}  // namespace ophist::detail
