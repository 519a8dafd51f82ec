#include "model/ports.hpp"

#include <algorithm>
#include <limits>

#include "ophist/print.hpp"
#include "ops/access.hpp"

namespace ophist::detail {

Value attr_value(List<NamedValue> node_attrs, const Definition& definition, std::string_view name) {
  const Blob entries = Access::blob(node_attrs);
  for (std::size_t low = 0, high = entries.size(); low < high;) {
    // The names are sorted, but among a few it is quicker to ask only whether each is the same.
    const std::size_t middle = high - low > 8 ? low + (high - low) / 2 : low;
    const Blob entry = entries.child(middle);
    const std::string_view key = entry.child(OPHIST_SLOT(kNamedValue, key)).text();
    if (same_bytes(key, name)) {
      return Access::view<Value>(entry.child(OPHIST_SLOT(kNamedValue, value)));
    }
    if (middle == low || key < name) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return definition.attrs[name].default_value();
}

std::string Port::text() const {
  return is_ref ? "Ref(" + summarize(dtype) + ')' : summarize(dtype);
}

std::optional<std::string_view> Ports::expand(List<Arg> args, List<NamedValue> node_attrs,
                                              const Definition& definition) {
  runs_.clear();
  const auto value = [&](std::string_view name) {
    return attr_value(node_attrs, definition, name);
  };
  for (const Arg arg : args) {
    if (!arg.type_list_attr().empty()) {
      const Value list = value(arg.type_list_attr());
      if (!list || list.kind() > ValueKind::kList) return arg.type_list_attr();
      for (const DTypeValue dtype : list.list().types()) add({dtype, arg.is_ref()}, 1);
      continue;
    }
    std::int64_t count = 1;
    if (!arg.number_attr().empty()) {
      const Value number = value(arg.number_attr());
      count = number.kind() == ValueKind::kInt ? number.i() : -1;
      if (count < 0 || count > std::numeric_limits<std::int32_t>::max()) return arg.number_attr();
    }
    const DTypeValue dtype = arg.type_attr().empty() ? arg.type() : value(arg.type_attr()).type();
    if (dtype == DType::kInvalid) return arg.type_attr();
    add({dtype, arg.is_ref()}, static_cast<std::uint64_t>(count));
  }
  return std::nullopt;
}

void Ports::add(Port port, std::uint64_t count) {
  if (count == 0) return;
  if (runs_.empty() || !(runs_.back().port == port)) runs_.push_back({port, size()});
  runs_.back().end += count;
}

const Port& Ports::operator[](std::uint64_t index) const {
  const auto is_before = [index](const Run& run) { return run.end <= index; };
  return std::partition_point(runs_.begin(), runs_.end(), is_before)->port;
}

const NodePorts& PortCache::find(const Definition& definition, List<NamedValue> node_attrs) {
  // Values are interned, so their addresses will do.
  const auto add_to_key = [this](const void* address) {
    key_.append(reinterpret_cast<const char*>(&address), sizeof address);
  };
  key_.clear();
  add_to_key(&definition);
  for (const std::string_view name : definition.named_by_args) {
    const Blob value = Access::blob(attr_value(node_attrs, definition, name));
    add_to_key(value.address(value.ref));
  }
  const auto [entry, is_new] = by_values_.try_emplace(key_);
  NodePorts& ports = entry->second;
  if (is_new) {
    ports.culprit = ports.inputs.expand(definition.op.inputs(), node_attrs, definition);
    if (!ports.culprit) {
      ports.culprit = ports.outputs.expand(definition.op.outputs(), node_attrs, definition);
    }
  }
  return ports;
}

}  // namespace ophist::detail
