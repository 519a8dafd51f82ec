// The node that an adapter is asked to rewrite.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "model/fix/value_text.hpp"
#include "model/limits/input_facts.hpp"
#include "ophist/op.hpp"

namespace ophist::detail::adapt {

/// One tensor that a node takes or gives.
struct Port {
  DType dtype = DType::kInvalid;
  std::string_view arg;        ///< The name of its input or output in the definition.
  std::string_view type_attr;  ///< The `type` attr that sets its dtype, if one does.
};

class Subject {
 public:
  /// Empty unless the attrs are concrete, and give each port a dtype.
  static std::optional<Subject> of(Op definition, List<NamedValue> attrs, const InputFacts& facts);

  /// The newest that is known.
  [[nodiscard]] Op definition() const { return definition_; }
  [[nodiscard]] std::string_view op() const { return definition_.name(); }
  [[nodiscard]] const std::vector<Port>& inputs() const { return inputs_; }
  [[nodiscard]] const std::vector<Port>& outputs() const { return outputs_; }
  [[nodiscard]] const InputFacts& facts() const { return *facts_; }

  /// The node's value, or else the default.
  [[nodiscard]] Value attr(std::string_view name) const;
  [[nodiscard]] DType dtype(std::string_view name) const { return attr(name).type().code(); }
  [[nodiscard]] Numbers ints(std::string_view name) const;

  /// The attrs that the node sets, but for internal ones and the list of names `left_out`. An
  /// adapter hands these on, so that one that it has never heard of is judged and not lost.
  [[nodiscard]] Attrs attrs(std::string_view left_out = {}) const;

 private:
  Subject(Op definition, List<NamedValue> attrs, const InputFacts& facts)
      : definition_(definition), attrs_(attrs), facts_(&facts) {}

  bool add_ports(Arg arg, std::vector<Port>& ports) const;

  Op definition_;
  List<NamedValue> attrs_;
  const InputFacts* facts_;
  std::vector<Port> inputs_;
  std::vector<Port> outputs_;
};

}  // namespace ophist::detail::adapt
