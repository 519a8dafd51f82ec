#include "model/check/meanings.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"
#include "model/limits/kernel_limits.hpp"

namespace ophist::detail {
namespace {

// A shortcut for the usual value, which is of the right kind and meets no constraint but a mask.
bool plainly_satisfies(Value value, Attr attr) {
  const ValueKind kind = value.kind();
  if (attr.has_minimum() || attr.is_list() || kind != attr.element_kind()) return false;
  if (kind != ValueKind::kType) return kind != ValueKind::kUnset && !attr.allowed_values();
  return !DTypeMask{value.type().code()}.empty() &&
         attr.allowed_dtypes().allows(value.type()) == Answer::kYes;
}

Role role_of(std::string_view op) {
  struct Row {
    char op[24];
    Role role;
  };
  static constexpr Row kRoles[] = {
      {"Const", Role::kConst},
      {"Placeholder", Role::kPlaceholder},
      {"PlaceholderV2", Role::kPlaceholder},
      {"Merge", Role::kMerge},
      {"RefMerge", Role::kMerge},
      {"NextIteration", Role::kNextIteration},
      {"RefNextIteration", Role::kNextIteration},
      {"PartitionedCall", Role::kCall},
      {"StatefulPartitionedCall", Role::kCall},
      {"If", Role::kBranch},
      {"StatelessIf", Role::kBranch},
      {"Case", Role::kBranch},
      {"StatelessCase", Role::kBranch},
      {"While", Role::kLoop},
      {"StatelessWhile", Role::kLoop},
      {"SymbolicGradient", Role::kGradient},
      {"AccumulateNV2", Role::kExpanded},
  };
  for (const Row& row : kRoles) {
    if (op == row.op) return row.role;
  }
  return Role::kOther;
}

void add_kernel_run(std::vector<Meaning::KernelRun>& runs, History history, Release release,
                    Device device) {
  const Kernels kernels(history, release, device);
  if (!kernels.is_known()) return;
  if (runs.empty() || !runs.back().kernels.same_as(kernels)) runs.push_back({kernels, {}});
  runs.back().releases.set(release.index());
}

}  // namespace

Definition::Definition(Op definition, const ReleaseSet& sharing)
    : op(definition),
      releases(sharing),
      attrs_(op.attrs()),
      attr_places_(attrs_.size()),
      first_output_(op.outputs()[0].name()) {
  for (std::size_t i = 0; i < attrs_.size(); ++i) {
    const Attr attr = attrs_[i];
    const std::string_view name = attr.name();
    attr_places_.insert(name, i);
    // TensorFlow passes over a node's `_` attrs, so one that an op declares is never found.
    if (!attr.default_value() || starts_with(name, "_")) required.push_back(name);
  }
}

Complaint Definition::check(Value value, Attr attr) const {
  if (plainly_satisfies(value, attr)) return std::nullopt;
  if (!attr.allowed_values()) return check_satisfies(value, attr);
  return check_satisfies(value, attr, listed_values_.try_emplace(attr.name(), attr).first->second);
}

std::size_t Definition::output_place(std::string_view name) const {
  if (!name.empty() && same_bytes(name, first_output_)) return 0;
  if (!output_places_) output_places_ = NameIndex::of(op.outputs());
  return output_places_->find(name);
}

Meanings::Meanings(const Registry& registry, const Builder& builder, MetaGraph meta_graph)
    : registry_(registry),
      builder_(builder),
      library_(meta_graph.graph().functions()),
      own_ops_(meta_graph.ops()),
      own_op_places_(NameIndex::of(own_ops_)) {
  functions_.reserve(library_.size());
  for (std::size_t i = 0; i < library_.size(); ++i) {
    functions_.push_back(std::uint64_t{name_ref_of(library_[i])} << 32 | i);
  }
  if (!std::is_sorted(functions_.begin(), functions_.end())) {
    std::sort(functions_.begin(), functions_.end());
  }
}

std::size_t Meanings::function(Ref name) const {
  const auto found =
      std::lower_bound(functions_.begin(), functions_.end(), std::uint64_t{name} << 32);
  if (found == functions_.end() || *found >> 32 != name) return Meaning::kNoFunction;
  return static_cast<std::uint32_t>(*found);
}

const Meaning& Meanings::find(std::string_view op) {
  if (const auto known = by_name_.find(op); known != by_name_.end()) return *known->second;
  Meaning& meaning = meanings_.emplace_back();
  meaning.name = op;
  by_name_.emplace(meaning.name, &meaning);
  if (const Ref name = builder_.find(op); name != 0 || op.empty())
    meaning.function = function(name);
  if (meaning.function == Meaning::kNoFunction) {
    define_op(meaning);
  } else {
    meaning.definitions.emplace_back(library_[meaning.function].signature(), registry_.all);
    meaning.known = registry_.all;
  }
  meaning.is_stateful = !meaning.definitions.empty() ? meaning.definitions.back().op.is_stateful()
                                                     : meaning.producers.is_stateful();
  return meaning;
}

void Meanings::define_op(Meaning& meaning) const {
  meaning.role = role_of(meaning.name);

  meaning.is_watched = KernelLimits::watches(meaning.name);
  meaning.producers = own_ops_[own_op_places_.find(meaning.name)];
  const Op custom = registry_.custom_op(meaning.name);
  History history = registry_.store.history(meaning.name);
  if (custom && history.is_test_op()) history = {};

  std::vector<Definition>& definitions = meaning.definitions;
  definitions.reserve(std::min(history.size(), registry_.releases.size()) + (custom ? 1 : 0));
  for (std::size_t i = 0; i < registry_.releases.size(); ++i) {
    const Release release = registry_.releases[i];
    const std::size_t version = history.in(release).version();
    if (version == 0) {
      (custom ? meaning.custom : meaning.omitted).set(i, custom || release.may_omit(meaning.name));
      continue;
    }
    if (definitions.empty() || definitions.back().op.version() != version) {
      definitions.emplace_back(history.at(version), ReleaseSet());
    }
    definitions.back().releases.set(i);
    meaning.known.set(i);
    add_kernel_run(meaning.cpu_kernels, history, release, Device::kCpu);
    if (registry_.options.device == Device::kGpu) {
      add_kernel_run(meaning.gpu_kernels, history, release, Device::kGpu);
    }
  }
  if (meaning.custom.any()) {
    definitions.emplace(definitions.begin(), custom, meaning.custom);
    meaning.known = registry_.all;
  }
}

Value Meanings::default_of(const Meaning& meaning, std::string_view attr) {
  if (meaning.producers) {
    const Definition& own =
        producers_.try_emplace(&meaning, meaning.producers, ReleaseSet()).first->second;
    if (const Attr declared = own.attr(attr)) return declared.default_value();
  }
  for (auto newer = meaning.definitions.rbegin(); newer != meaning.definitions.rend(); ++newer) {
    if (const Attr declared = newer->attr(attr)) return declared.default_value();
  }
  if (const Store* more = registry_.options.more_defaults) {
    const History history = more->history(meaning.name);
    for (std::size_t version = history.size(); version > 0; --version) {
      if (const Attr declared = history.at(version).attr(attr)) return declared.default_value();
    }
  }
  return added_attrs_.default_of(meaning.name, attr);
}

}  // namespace ophist::detail
