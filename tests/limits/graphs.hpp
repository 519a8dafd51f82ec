// Text for small graphs, and what the limits make of the node `n` in one.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/check/facts/graph_facts.hpp"
#include "model/check/wiring.hpp"
#include "model/limits/kernel_limits.hpp"
#include "support/models.hpp"
#include "support/support.hpp"

namespace ophist::test::limits {

using Numbers = std::vector<std::int64_t>;

std::string string_attr(const std::string& name, const std::string& value);
std::string type_attr(const std::string& name, const std::string& dtype);
std::string int_attr(const std::string& name, std::int64_t value);
std::string ints_attr(const std::string& name, const Numbers& values);
std::string shape_text(const Numbers& dims);
std::string reads(const Strings& inputs);

std::string placeholder(const std::string& name, const Numbers& dims);
std::string int_scalar(const std::string& name, std::int64_t value);
std::string int_vector(const std::string& name, const Numbers& values);

/// A graph, with the facts about its node `n`, which may be in a function.
class Subject {
 public:
  explicit Subject(const std::string& graph);

  [[nodiscard]] const detail::NodeFacts& facts() const { return facts_; }
  [[nodiscard]] bool is_watched() const { return !open_limits().empty(); }
  [[nodiscard]] std::vector<detail::Refusal> refusals(const Store& releases,
                                                      const detail::ReleaseSet& on_gpu = {}) const;

 private:
  detail::NodeId wire_and_find_n();
  [[nodiscard]] detail::OpenLimits open_limits() const {
    return {layout_.node(node_).op(), layout_.node(node_).attrs()};
  }

  Store catalog_;
  Model model_;
  const detail::Builder& builder_;
  CheckOptions options_;
  detail::Registry registry_;
  detail::Meanings meanings_;
  detail::JudgeContext context_;
  detail::BodyNames names_;
  detail::Budget budget_{kPortsInAnyModel};
  detail::Layout layout_;
  detail::Wiring wiring_;
  detail::NodeId node_;
  detail::GraphFacts graph_facts_;
  detail::NodeFacts facts_;
};

}  // namespace ophist::test::limits
