#pragma once

#include <string_view>
#include <vector>

#include "model/check/fault.hpp"

namespace ophist::detail {

/// Why a session in one process, without soft placement, cannot give a node the device `name`, such
/// as "/job:localhost/replica:0/task:0/device:GPU:0" or "/cpu:0". There is one fault at most.
/// `cpu_only` are the releases that have no GPU kernel for the node.
std::vector<Fault> device_faults(std::string_view name, Device device, const ReleaseSet& all,
                                 const ReleaseSet& cpu_only);

}  // namespace ophist::detail
