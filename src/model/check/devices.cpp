#include "model/check/devices.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "base/strings.hpp"

namespace ophist::detail {
namespace {

enum class DeviceRequest {
  kMalformed,
  kAnyOrCpu,
  kFirstGpu,
  kOtherGpu,
  kXla,
  kOtherDevice,
  kOtherProcess,  // Another job, replica or task.
};

// Each part is empty if it is left open.
struct DeviceName {
  std::string_view job;
  std::string_view replica;
  std::string_view task;
  std::string_view type;
  std::string_view index;
};

bool read_device_word(std::string_view text, std::string_view& word) {
  word = text == "*" ? std::string_view() : text;
  return text == "*" || (is_identifier(text) && text[0] != '_');
}

bool read_device_number(std::string_view text, std::string_view& number) {
  number = text == "*" ? std::string_view() : text;
  return text == "*" || is_number(text);
}

// Reads what stands between two slashes.
bool read_device_part(std::string_view part, DeviceName& name) {
  const std::size_t colon = part.find(':');
  if (colon == std::string_view::npos) return false;
  const std::string_view key = part.substr(0, colon);
  const std::string_view value = part.substr(colon + 1);
  if (key == "job") return read_device_word(value, name.job);
  if (key == "replica") return read_device_number(value, name.replica);
  if (key == "task") return read_device_number(value, name.task);
  if (key == "device") {
    const std::size_t next = value.find(':');
    return read_device_word(value.substr(0, next), name.type) &&
           read_device_number(next == std::string_view::npos ? "*" : value.substr(next + 1),
                              name.index);
  }
  name.type = key == "cpu" ? "CPU" : key == "gpu" ? "GPU" : key;
  return (name.type == "CPU" || name.type == "GPU") && read_device_number(value, name.index);
}

bool is_first_or_open(std::string_view number) {
  return number.find_first_not_of('0') == std::string_view::npos;
}

DeviceRequest read_device_request(std::string_view name) {
  DeviceName parts;
  if (name == "/") name = {};
  while (!name.empty()) {
    const std::size_t end = std::min(name.find('/', 1), name.size());
    if (name[0] != '/' || !read_device_part(name.substr(1, end - 1), parts)) {
      return DeviceRequest::kMalformed;
    }
    name.remove_prefix(end);
  }
  if ((!parts.job.empty() && parts.job != "localhost") || !is_first_or_open(parts.replica) ||
      !is_first_or_open(parts.task)) {
    return DeviceRequest::kOtherProcess;
  }
  const bool is_first = is_first_or_open(parts.index);
  if (parts.type == "GPU") return is_first ? DeviceRequest::kFirstGpu : DeviceRequest::kOtherGpu;
  if (starts_with(parts.type, "XLA_")) return DeviceRequest::kXla;
  return (parts.type.empty() || parts.type == "CPU") && is_first ? DeviceRequest::kAnyOrCpu
                                                                 : DeviceRequest::kOtherDevice;
}

std::optional<Fault> device_fault(DeviceRequest request, Device device, const ReleaseSet& all,
                                  const ReleaseSet& cpu_only) {
  const auto pinned = [](Severity severity, const ReleaseSet& releases, const char* where) {
    return Fault(Rule::kDevice, severity, releases, std::string("the node is pinned to ") + where);
  };
  switch (request) {
    case DeviceRequest::kAnyOrCpu:
      return std::nullopt;
    case DeviceRequest::kMalformed:
      return Fault(Rule::kDevice, kInvalidWhenPlaced, all,
                   "the node's device is not a device name");
    case DeviceRequest::kXla:
      return pinned(kMayNotBePlaced, all, "a device that only some builds offer");
    case DeviceRequest::kOtherDevice:
    case DeviceRequest::kOtherProcess:
      return pinned(kUnplaceable, all, "a device that one process does not have");
    default:
      break;
  }
  if (device == Device::kCpu) return pinned(kUnplaceable, all, "a GPU");
  if (cpu_only.any()) return pinned(kUnplaceable, cpu_only, "a GPU, and has no kernel for one");
  if (request == DeviceRequest::kFirstGpu) return std::nullopt;
  return pinned(kMayNotBePlaced, all, "a GPU that not every machine has");
}

// For each body, whether some call has it placed as it is: without Grappler, or inside one that is.
std::vector<bool> strictly_placed_bodies(const Layout& layout) {
  std::vector<bool> is_strict(layout.bodies.size());
  std::vector<std::size_t> pending;
  const auto add = [&](const Layout::Call& call) {
    if (layout.nodes[call.node].reach < Reach::kPlaced || is_strict[call.body]) return;
    is_strict[call.body] = true;
    pending.push_back(call.body);
  };
  for (const Layout::Call& call : layout.calls) {
    const Meaning& caller = *layout.nodes[call.node].kind->meaning;
    if (caller.function != Meaning::kNoFunction) continue;
    const bool is_control_flow = caller.role == Role::kBranch || caller.role == Role::kLoop;
    if (is_control_flow ? call.is_lowered && call.node < layout.bodies[Layout::kTopLevel].end()
                        : caller.role != Role::kCall ||
                              layout.bodies[call.body].function.attr("_noinline").b()) {
      add(call);
    }
  }
  while (!pending.empty()) {
    const Layout::Body& body = layout.bodies[pending.back()];
    pending.pop_back();
    for (NodeId id = body.first; id < body.end(); ++id) {
      for (const Layout::Call& call : layout.calls_of(id)) add(call);
    }
  }
  return is_strict;
}

}  // namespace

bool DeviceCheck::is_inlined(std::size_t body) {
  if (body == Layout::kTopLevel) return false;
  if (is_placed_strictly_.empty()) is_placed_strictly_ = strictly_placed_bodies(layout_);
  return !is_placed_strictly_[body];
}

std::vector<Fault> DeviceCheck::faults(std::size_t body, NodeId id) {
  constexpr MinorRelease kLastThatMayIgnoreProcesses = {2, 5};
  const std::string_view name = layout_.node(id).device();
  const DeviceRequest request = read_device_request(name);
  std::optional<Fault> fault = device_fault(request, registry_.options.device, registry_.all,
                                            layout_.nodes[id].kind->found.cpu_only);
  if (!fault) return {};
  fault->example = name;
  if (request == DeviceRequest::kMalformed || !is_inlined(body)) return {std::move(*fault)};

  // TensorFlow 1 inlines fewer functions.
  const bool is_remote = request == DeviceRequest::kOtherProcess;
  Fault doubt = *fault;
  doubt.severity = kMayNotBePlaced;
  doubt.releases &= registry_.up_to(is_remote ? kLastThatMayIgnoreProcesses : kLastOfTensorFlow1);
  if (!is_remote) return {std::move(doubt)};
  fault->releases &= ~doubt.releases;
  return {std::move(*fault), std::move(doubt)};
}

}  // namespace ophist::detail
