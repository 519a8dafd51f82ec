#include "ops/assembler.hpp"

#include <utility>

#include "base/errors.hpp"
#include "base/name_index.hpp"
#include "base/strings.hpp"
#include "ophist/kernels.hpp"
#include "ops/build_schema.hpp"
#include "ops/kernel_sets.hpp"

namespace ophist::detail {
namespace {

List<std::string_view> strings_in(Blob record, std::size_t slot) {
  return Access::list<std::string_view>(record.child(slot));
}

Result<std::size_t> device_named(std::string_view text, std::string_view file) {
  if (const auto device = parse_device(text)) return device_index(*device);
  return file_error(ErrorCode::kMalformed, file, "there is no device " + in_quotes(text),
                    "the devices are cpu and gpu");
}

ReleaseTraits traits_of_build(Blob build) {
  ReleaseTraits traits;
  traits.graphdef_version = static_cast<std::int32_t>(build[OPHIST_SLOT(kBuild, graphdef_version)]);
  for (const Cell number : Access::list<Cell>(build.child(OPHIST_SLOT(kBuild, dtype)))) {
    traits.dtypes = traits.dtypes | DTypeMask{static_cast<DType>(number)};
  }
  traits.last_dtype = traits.dtypes.last();
  traits.ignores_unknown_attrs = build[OPHIST_SLOT(kBuild, ignores_unknown_attrs)] != 0;
  traits.falls_back_to_xla = build[OPHIST_SLOT(kBuild, falls_back_to_xla)] != 0;
  return traits;
}

}  // namespace

Status BuildFacts::apply(Blob build, std::string_view name) {
  release = {std::string(build.child(OPHIST_SLOT(kBuild, label)).text()), traits_of_build(build)};
  for (const std::string_view text : strings_in(build, OPHIST_SLOT(kBuild, device))) {
    const auto device = device_named(text, name);
    if (!device) return device.error();
    release.knows_kernels[*device] = true;
  }
  for (const std::string_view op : strings_in(build, OPHIST_SLOT(kBuild, test_op))) {
    test_ops.insert(op);
  }
  const Blob groups = build.child(OPHIST_SLOT(kBuild, kernels));
  for (std::size_t i = 0; i < groups.size(); ++i) {
    const Blob group = groups.child(i);
    const auto device = device_named(group.child(OPHIST_SLOT(kKernelGroup, device)).text(), name);
    if (!device) return device.error();
    for (const std::string_view op : strings_in(group, OPHIST_SLOT(kKernelGroup, op))) {
      kernels[*device].insert_or_assign(op, group.child(OPHIST_SLOT(kKernelGroup, kernel)));
    }
  }
  return Done{};
}

void Assembler::copy_op(Op op) {
  decoding_.ops.push({copier_.copy(schema::kOp, Access::blob(op)), 0});
}

OpFacts Assembler::facts_from(const BuildFacts& build, Ref op) {
  const auto definition = Access::view<Op>(decoding_.builder.blob(op));
  const std::string name(definition.name());
  const std::vector<std::string> list_attrs = list_attr_names(definition);
  OpFacts facts;
  facts.is_test_op = build.test_ops.count(name) != 0;
  for (std::size_t device = 0; device < kDeviceCount; ++device) {
    if (!build.release.knows_kernels[device]) continue;
    const auto found = build.kernels[device].find(name);
    const Blob kernels = found == build.kernels[device].end() ? Blob{kNothing, 0} : found->second;
    Ref& set = kernel_sets_[{kernels.address(kernels.ref), list_attrs}];
    if (set == 0) set = write_kernel_set(kernels, list_attrs, decoding_.builder, copier_);
    facts.kernels[device] = set;
  }
  return facts;
}

void Assembler::end_release(std::string name, ReleaseFacts facts, const BuildFacts* build) {
  while (table_.ops.size() < decoding_.ops.size()) {
    const Ref op = decoding_.ops[table_.ops.size()].ref;
    table_.ops.push_back(build == nullptr ? OpFacts() : facts_from(*build, op));
  }
  table_.releases.push_back(std::move(facts));
  origins_.push_back({std::move(name), decoding_.ops.size()});
}

void Assembler::copy_release(const Store& store, Release release, std::string name, bool is_added) {
  for (const History history : store.histories()) {
    const Op op = history.in(release);
    if (!op) continue;
    copy_op(op);
    OpFacts& facts = table_.ops.emplace_back();
    facts.is_test_op = history.is_test_op();
    for (const Device device : kDevices) {
      facts.kernels[device_index(device)] =
          copier_.copy(schema::kKernelSet, kernel_set(history, release, device));
    }
  }
  end_release(std::move(name),
              {std::string(release.label()),
               release.traits(),
               {release.knows_kernels(Device::kCpu), release.knows_kernels(Device::kGpu)},
               is_added});
}

Status Assembler::check_labels() const {
  if (table_.releases.size() != origins_.size()) {
    return file_error(ErrorCode::kBadRequest, origins_.back().name,
                      "releases and histories cannot be mixed: label every source, or none");
  }
  NameIndex seen(origins_.size());
  for (std::size_t i = 0; i < origins_.size(); ++i) {
    const std::string& label = table_.releases[i].label;
    const auto refuse = [&](const std::string& message) {
      return file_error(ErrorCode::kBadRequest, origins_[i].name, message);
    };
    if (is_number(label) || label == "latest") {
      return refuse(in_quotes(label) + " cannot be a label, because it already means a version");
    }
    if (!seen.insert(label, i)) return refuse("the label " + in_quotes(label) + " is used twice");
  }
  return Done{};
}

Result<Store> Assembler::finish() {
  const bool has_releases = !table_.releases.empty();
  if (has_releases) {
    if (Status status = check_labels(); !status) return std::move(status).error();
  }
  return freeze(decoding_.builder, decoding_.ops, origins_.data(), origins_.size(),
                has_releases ? &table_ : nullptr);
}

}  // namespace ophist::detail
