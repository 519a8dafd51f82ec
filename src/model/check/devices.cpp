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
  kElsewhere,  // Another job, replica, task or kind of device.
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
    return DeviceRequest::kElsewhere;
  }
  const bool is_first = is_first_or_open(parts.index);
  if (parts.type == "GPU") return is_first ? DeviceRequest::kFirstGpu : DeviceRequest::kOtherGpu;
  if (starts_with(parts.type, "XLA_")) return DeviceRequest::kXla;
  return (parts.type.empty() || parts.type == "CPU") && is_first ? DeviceRequest::kAnyOrCpu
                                                                 : DeviceRequest::kElsewhere;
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
    case DeviceRequest::kElsewhere:
      return pinned(kUnplaceable, all, "a device that one process does not have");
    default:
      break;
  }
  if (device == Device::kCpu) return pinned(kUnplaceable, all, "a GPU");
  if (cpu_only.any()) return pinned(kUnplaceable, cpu_only, "a GPU, and has no kernel for one");
  if (request == DeviceRequest::kFirstGpu) return std::nullopt;
  return pinned(kMayNotBePlaced, all, "a GPU that not every machine has");
}

}  // namespace

std::vector<Fault> device_faults(std::string_view name, Device device, const ReleaseSet& all,
                                 const ReleaseSet& cpu_only) {
  std::optional<Fault> fault = device_fault(read_device_request(name), device, all, cpu_only);
  if (!fault) return {};
  fault->example = name;
  return {std::move(*fault)};
}

}  // namespace ophist::detail
