// The tensors that a node's args stand for, once its attrs are known.
#pragma once

#include <algorithm>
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
    if (OPHIST_LIKELY(dtype == source.dtype && !is_ref)) return true;
    return (dtype == source.dtype || dtype == kChosenByCaller || source.dtype == kChosenByCaller) &&
           (source.is_ref || !is_ref);
  }
  [[nodiscard]] std::string text() const;
};

OPHIST_INLINE bool is_list_arg(Blob arg) {
  return (arg[OPHIST_SLOT(kArg, number_attr)] | arg[OPHIST_SLOT(kArg, type_list_attr)]) != 0;
}

/// Of an arg of a function. If an attr decides its dtype, that is chosen by the caller.
OPHIST_INLINE Port port_of_arg(Blob arg) {
  return {read_as<DTypeValue>(arg.child(OPHIST_SLOT(kArg, type))).code(),
          arg[OPHIST_SLOT(kArg, is_ref)] != 0};
}

/// Kept as runs of equal ports, because a count may be two thousand million.
class Ports {
 public:
  struct Run {
    Port port;
    std::uint64_t end = 0;

    bool operator==(const Run& other) const { return port == other.port && end == other.end; }
  };

  void clear() {
    first_ = {};
    later_.clear();
    size_ = 0;
  }
  void add(Port port, std::uint64_t count) {
    if (count == 0) return;
    if (size_ != 0) return add_later(port, count);
    first_ = {port, count};
    size_ = count;
  }

  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// The run that has the port `index`, which must be below size().
  [[nodiscard]] const Run& run_at(std::uint64_t index) const {
    return index < first_.end ? first_ : later_run_at(index);
  }

  friend bool operator==(const Ports& a, const Ports& b) {
    return a.first_ == b.first_ && a.later_ == b.later_;
  }

 private:
  void add_later(Port port, std::uint64_t count);
  [[nodiscard]] const Run& later_run_at(std::uint64_t index) const {
    if (index < later_.front().end) return later_.front();
    return *std::partition_point(later_.begin(), later_.end(),
                                 [index](const Run& run) { return run.end <= index; });
  }

  Run first_;  // It is apart because it is most often the only one.
  std::vector<Run> later_;
  std::uint64_t size_ = 0;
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

  const Definition* definition = nullptr;
  bool is_from_node_alone = false;  ///< expand() succeeded, and used no default.
  ReleaseSet releases;
  Ports inputs;
  Ports outputs;
  // Where the ports of each output arg end.
  std::uint64_t first_output_end = 0;
  std::vector<std::uint64_t> later_output_ends;
};

}  // namespace ophist::detail
