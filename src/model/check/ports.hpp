// The tensors that a node's args stand for, once its attrs are known.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/check/meanings.hpp"

namespace ophist::detail {

struct Port {
  /// Stands for a dtype that the caller of the node's function chooses, and so fits any other.
  static constexpr DType kChosenByCaller = DType::kInvalid;

  DType dtype = kChosenByCaller;
  bool is_ref = false;

  friend bool operator==(Port a, Port b) { return a.dtype == b.dtype && a.is_ref == b.is_ref; }

  /// A plain input takes a reference too.
  [[nodiscard]] bool takes(Port source) const {
    return (dtype == source.dtype || dtype == kChosenByCaller || source.dtype == kChosenByCaller) &&
           (source.is_ref || !is_ref);
  }
  [[nodiscard]] std::string text() const;
};

/// Kept as runs of equal ports, because a count may be two thousand million.
class Ports {
 public:
  struct Run {
    Port port;
    std::uint64_t end;

    bool operator==(const Run& other) const { return port == other.port && end == other.end; }
  };

  void clear() { runs_.clear(); }
  void add(Port port, std::uint64_t count);

  [[nodiscard]] std::uint64_t size() const { return runs_.empty() ? 0 : runs_.back().end; }
  /// The run that has the port `index`, which must be below size().
  [[nodiscard]] const Run& run_at(std::uint64_t index) const {
    return index < runs_.front().end ? runs_.front() : later_run_at(index);
  }

  friend bool operator==(const Ports& a, const Ports& b) { return a.runs_ == b.runs_; }

 private:
  [[nodiscard]] const Run& later_run_at(std::uint64_t index) const;

  std::vector<Run> runs_;
};

/// What the usual edge needs to know of a node whose ports are the same in every release.
struct PortSummary {
  /// A port as one number, which is never 0.
  static std::uint32_t code_of(Port port) {
    return static_cast<std::uint32_t>(port.dtype) << 2 | (port.is_ref ? 3U : 1U);
  }

  // Each is 0 where there is no such port, or the releases differ.
  std::uint32_t first_output = 0;
  std::array<std::uint32_t, 6> first_inputs = {};
  std::optional<std::uint64_t> input_count;
  std::string_view first_output_name;
};

/// Some neighbouring ports.
struct PortRange {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
};

/// Bounds the work that a small model can ask for by naming wide ops and long lists many times.
class Budget {
 public:
  explicit Budget(std::size_t steps) : left_(steps) {}

  /// False once there is nothing left.
  bool spend(std::size_t steps) {
    left_ -= std::min(left_, steps);
    return left_ != 0;
  }
  [[nodiscard]] bool is_spent() const { return left_ == 0; }

 private:
  std::size_t left_;
};

/// The ports of a node in the releases that agree on them.
struct NodePorts {
  /// Works them out from `its_definition`. Returns the attr that does not give a count or a dtype,
  /// if there is one. In a function, a placeholder does for a dtype.
  std::optional<std::string_view> expand(const Definition& its_definition, List<NamedValue> attrs,
                                         bool in_function, Budget& budget);
  /// The ports of the output arg with that name, if there is one.
  [[nodiscard]] std::optional<PortRange> output(std::string_view name) const;
  /// Whether expand() is sure to give the same for `other`, with the attrs that it last had.
  [[nodiscard]] bool also_holds_for(const Definition& other) const;
  [[nodiscard]] bool is_same_as(const NodePorts& other) const;
  [[nodiscard]] PortSummary summary() const;

  const Definition* definition = nullptr;
  bool is_from_node_alone = false;  ///< expand() succeeded, and used no default.
  ReleaseSet releases;
  Ports inputs;
  Ports outputs;
  std::vector<std::uint64_t> output_ends;  ///< Where the ports of each output arg end.
};

}  // namespace ophist::detail
