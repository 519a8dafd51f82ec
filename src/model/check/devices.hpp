// Whether the device that a node asks for can be had.
#pragma once

#include <vector>

#include "model/check/layout.hpp"
#include "model/check/registry.hpp"

namespace ophist::detail {

/// A session in one process, without soft placement, is strict about devices. But Grappler inlines
/// most functions before they are placed, and then puts their nodes on the devices that there are.
class DeviceCheck {
 public:
  /// The layout's reach must have been traced.
  DeviceCheck(const Layout& layout, const Registry& registry)
      : layout_(layout), registry_(registry) {}

  /// Why the node cannot have its device, such as "/job:localhost/replica:0/task:0/device:GPU:0" or
  /// "/cpu:0".
  std::vector<Fault> faults(std::size_t body, NodeId id);

 private:
  bool is_inlined(std::size_t body);

  const Layout& layout_;
  const Registry& registry_;
  std::vector<bool> is_placed_strictly_;  // By body. Empty until it is needed.
};

}  // namespace ophist::detail
