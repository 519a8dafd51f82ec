// Pieces of text format, in which everything that a fix adds to a model is first written.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "ophist/value.hpp"

namespace ophist::detail::adapt {

using Numbers = std::vector<std::int64_t>;

/// Attrs by name, each as the fields of an AttrValue. Equal values have equal text.
using Attrs = std::map<std::string, std::string, std::less<>>;

std::string string_literal(std::string_view bytes);
std::string float_literal(float number);

// The fields of an AttrValue.
std::string type_value(DType dtype);
std::string types_value(const std::vector<DType>& dtypes);
std::string int_value(std::int64_t number);
std::string ints_value(const Numbers& numbers);
std::string string_value(std::string_view bytes);
/// A list that has one shape `count` times.
std::string shapes_value(const Numbers& dims, std::size_t count);

/// The fields of a TensorShapeProto.
std::string shape_fields(const Numbers& dims);

/// The attrs whose names do not start with '_'.
Attrs declared_attrs(List<NamedValue> attrs);
/// The fields of one entry of a node's attrs.
std::string attr_entry(std::string_view name, std::string_view value);
/// The `attr` fields of a node.
std::string attr_fields(const Attrs& attrs);

}  // namespace ophist::detail::adapt
