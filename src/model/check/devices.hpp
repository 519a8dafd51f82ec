#pragma once

#include <optional>
#include <string_view>

#include "model/check/fault.hpp"

namespace ophist::detail {

/// What a node's `device` asks for.
enum class DeviceRequest {
  kMalformed,
  kAnyOrCpu,
  kFirstGpu,
  kOtherGpu,
  kXla,
  kElsewhere,  ///< Another job, replica, task or kind of device.
};

/// Reads a name such as "/job:localhost/replica:0/task:0/device:GPU:0" or "/cpu:0".
DeviceRequest read_device_request(std::string_view name);

/// Why a session in one process, without soft placement, cannot give the node what it asks for.
/// `cpu_only` are the releases that have no GPU kernel for the node.
std::optional<Fault> device_fault(DeviceRequest request, Device device, const ReleaseSet& all,
                                  const ReleaseSet& cpu_only);

}  // namespace ophist::detail
