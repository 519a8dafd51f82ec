#include <algorithm>
#include <map>
#include <vector>

#include "base/files.hpp"
#include "base/replace_file.hpp"
#include "message/printer.hpp"
#include "ophist/console.hpp"
#include "ophist/kernels.hpp"
#include "ophist/print.hpp"
#include "ops/kernel_records.hpp"
#include "query/labels.hpp"
#include "source.hpp"

namespace ophist::catalog_tool {
namespace {

using detail::Blob;
using Strings = std::vector<std::string>;

constexpr std::string_view kCredit =
    "# Op signatures from TensorFlow's releases. Copyright The TensorFlow Authors; Apache-2.0.\n"
    "# Summaries and descriptions are left out. Written by ophist-catalog-tool: see "
    "docs/releases.md.\n";
constexpr std::string_view kReleasesKey =
    "#\n# Each release lists how it differs from the one before. `has: \"Abs 2\"` means the "
    "second\n"
    "# definition of Abs in ops.pbtxt. `kernels` replaces all that its ops had on the device.\n";

// The text is of names and labels, in which JSON's quoting is also text format's.
std::string as_literal(std::string_view text) { return json_string(text); }

// `name: [a, b]`, in lines of about 100 columns. Nothing for no items.
std::string list_field(const std::string& indent, const std::string& name, const Strings& items) {
  if (items.empty()) return {};
  std::string text = indent + name + ": [";
  std::size_t line_start = 0;
  for (const std::string& item : items) {
    if (text.size() - line_start + item.size() > 98) {
      line_start = text.size();
      text += '\n' + indent + "  ";
    } else if (&item != items.data()) {
      text += ' ';
    }
    text += item + ',';
  }
  text.back() = ']';
  return text + '\n';
}

std::string allowed_text(Blob constraint) {
  detail::Printer printer;
  printer.fields(detail::schema::kListValue, constraint.child(OPHIST_SLOT(kConstraint, others)));
  std::string text = printer.take();
  std::replace(text.begin(), text.end(), '\n', ' ');
  std::string dtypes;
  for (const DType dtype :
       read_mask(constraint, OPHIST_SLOT(kConstraint, dtypes_low)).to_vector()) {
    dtypes += (dtypes.empty() ? "" : ",") + DTypeValue(dtype).name();
  }
  return dtypes.empty() ? text : text + "type: [" + dtypes + "] ";
}

// One kernel a line.
std::string kernels_text(Blob set) {
  std::string text;
  const Blob kernels = set.child(OPHIST_SLOT(kKernelSet, kernels));
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    const Blob kernel = kernels.child(i);
    text += "      kernel { ";
    const std::string_view label = kernel.child(OPHIST_SLOT(kKernel, label)).text();
    if (!label.empty()) text += "label: " + as_literal(label) + ' ';
    if (is_placeholder(kernel)) text += "only_with_onednn: true ";
    const Blob constraints = kernel.child(OPHIST_SLOT(kKernel, constraints));
    for (std::size_t j = 0; j < constraints.size(); ++j) {
      const Blob constraint = constraints.child(j);
      text += "constraint { attr: " +
              as_literal(constraint.child(OPHIST_SLOT(kConstraint, attr)).text()) + " allowed { " +
              allowed_text(constraint) + "} } ";
    }
    text += "}\n";
  }
  return text;
}

// An op may go back to an earlier definition, so there can be fewer of these than versions.
std::vector<Op> distinct_definitions(History history) {
  std::vector<Op> distinct;
  for (const Op op : history) {
    const auto is_same = [op](Op other) { return identical(op, other); };
    if (std::none_of(distinct.begin(), distinct.end(), is_same)) distinct.push_back(op);
  }
  return distinct;
}

class ReleaseWriter {
 public:
  explicit ReleaseWriter(const Store& store) : store_(store) {}

  // Releases must be written oldest first.
  std::string write(Release release) {
    return "release {\n  build {\n" + traits_text(release) + new_test_ops(release) +
           changed_kernels(release, Device::kCpu) + changed_kernels(release, Device::kGpu) +
           "  }\n" + changed_ops(release) + "}\n";
  }

 private:
  static std::string traits_text(Release release) {
    const ReleaseTraits traits = release.traits();
    Strings dtypes;
    for (const DType dtype : traits.dtypes.to_vector()) {
      dtypes.push_back(std::to_string(static_cast<int>(dtype)));
    }
    Strings devices;
    for (const Device device : kDevices) {
      if (release.knows_kernels(device)) devices.push_back(as_literal(to_string(device)));
    }
    return "    label: " + as_literal(release.label()) +
           "\n    graphdef_version: " + std::to_string(traits.graphdef_version) + '\n' +
           list_field("    ", "dtype", dtypes) +
           (traits.ignores_unknown_attrs ? "    ignores_unknown_attrs: true\n" : "") +
           (traits.falls_back_to_xla ? "    falls_back_to_xla: true\n" : "") +
           list_field("    ", "device", devices);
  }

  [[nodiscard]] std::string new_test_ops(Release release) const {
    Strings names;
    for (const History history : store_.histories()) {
      const List<Release> all = store_.releases();
      const auto first = std::find_if(all.begin(), all.end(), [&](Release other) {
        return static_cast<bool>(history.in(other));
      });
      if (history.is_test_op() && (*first).index() == release.index()) {
        names.push_back(as_literal(history.name()));
      }
    }
    return list_field("    ", "test_op", names);
  }

  std::string changed_kernels(Release release, Device device) {
    std::map<std::string, Strings> ops_by_kernels;
    for (const History history : store_.histories()) {
      const Blob set = detail::kernel_set(history, release, device);
      if (set.ref == 0) continue;
      std::string& written = written_[{device, history.name()}];
      const std::string kernels = kernels_text(set);
      if (kernels != written)
        ops_by_kernels[written = kernels].push_back(as_literal(history.name()));
    }
    std::map<Strings, std::string> groups;  // In the order of their ops.
    for (const auto& [kernels, ops] : ops_by_kernels) groups[ops] = kernels;
    std::string text;
    for (const auto& [ops, kernels] : groups) {
      text += "    kernels { device: " + as_literal(to_string(device)) + '\n';
      text += list_field("      ", "op", ops) + kernels + "    }\n";
    }
    return text;
  }

  [[nodiscard]] std::string changed_ops(Release release) const {
    Strings has;
    Strings drops;
    for (const History history : store_.histories()) {
      const Op op = history.in(release);
      if (identical(op, history.in(store_.releases()[release.index() - 1]))) continue;
      if (!op) drops.push_back(as_literal(history.name()));
      const std::vector<Op> distinct = distinct_definitions(history);
      for (std::size_t i = 0; i < distinct.size(); ++i) {
        if (identical(op, distinct[i])) {
          has.push_back(as_literal(std::string(op.name()) + ' ' + std::to_string(i + 1)));
        }
      }
    }
    return list_field("  ", "has", has) + list_field("  ", "drops", drops);
  }

  const Store& store_;
  std::map<std::pair<Device, std::string_view>, std::string> written_;  // Each op's last kernels.
};

}  // namespace

Status write_source(const Store& store, const std::string& directory) {
  std::vector<Op> definitions;
  for (const History history : store.histories()) {
    for (const Op op : distinct_definitions(history)) definitions.push_back(op);
  }
  const auto ops = to_text(definitions);
  if (!ops) return ops.error();
  ReleaseWriter writer(store);
  std::string table;
  for (const Release release : store.releases()) table += writer.write(release);

  Status status = detail::replace_file(detail::join_path(directory, kOpsFile), {kCredit, *ops});
  if (!status) return status;
  return detail::replace_file(detail::join_path(directory, kReleasesFile),
                              {kCredit, kReleasesKey, table});
}

Status write_known_builds(const Store& store, const std::string& path) {
  std::string text =
      "// Written by ophist-catalog-tool. Each row is a KnownBuild: see traits.cpp.\n";
  for (const Release release : store.releases()) {
    const ReleaseTraits traits = release.traits();
    const auto [major, minor] =
        detail::minor_release(release.label()).value_or(detail::MinorRelease());
    text += "{{" + std::to_string(major) + ", " + std::to_string(minor) + "}, " +
            std::to_string(traits.dtypes.bits()) + ", " + std::to_string(traits.graphdef_version) +
            (traits.ignores_unknown_attrs ? ", true" : ", false") +
            (traits.falls_back_to_xla ? ", true},\n" : ", false},\n");
  }
  return detail::replace_file(path, {text});
}

}  // namespace ophist::catalog_tool
