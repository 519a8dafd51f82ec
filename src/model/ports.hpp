// The tensors that a node's args stand for, once its attrs are known.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "model/definitions.hpp"

namespace ophist::detail {

/// The value that a node gives an attr, or else its default. Absent if there is neither.
Value attr_value(List<NamedValue> node_attrs, const Definition& definition, std::string_view name);

struct Port {
  DTypeValue dtype;
  bool is_ref = false;

  friend bool operator==(const Port& a, const Port& b) {
    return a.dtype == b.dtype && a.is_ref == b.is_ref;
  }

  /// A plain input takes a reference too.
  [[nodiscard]] bool takes(const Port& source) const {
    return dtype == source.dtype && (source.is_ref || !is_ref);
  }
  [[nodiscard]] std::string text() const;
};

/// Kept as runs of equal ports, because a count may be two thousand million.
class Ports {
 public:
  /// Returns the name of an attr that does not give a count or a dtype, if there is one.
  std::optional<std::string_view> expand(List<Arg> args, List<NamedValue> node_attrs,
                                         const Definition& definition);

  [[nodiscard]] std::uint64_t size() const { return runs_.empty() ? 0 : runs_.back().end; }
  /// `index` must be below size().
  const Port& operator[](std::uint64_t index) const;

  friend bool operator==(const Ports& a, const Ports& b) { return a.runs_ == b.runs_; }

 private:
  struct Run {
    Port port;
    std::uint64_t end;

    bool operator==(const Run& other) const { return port == other.port && end == other.end; }
  };

  void add(Port port, std::uint64_t count);

  std::vector<Run> runs_;
};

struct NodePorts {
  Ports inputs;
  Ports outputs;
  std::optional<std::string_view> culprit;  ///< As Ports::expand() returns it.
};

/// Nodes have the same ports if they agree on the attrs that the args name.
class PortCache {
 public:
  const NodePorts& find(const Definition& definition, List<NamedValue> node_attrs);

 private:
  std::unordered_map<std::string, NodePorts> by_values_;
  std::string key_;
};

}  // namespace ophist::detail
