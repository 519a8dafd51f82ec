#include "model/check/meanings.hpp"

#include <algorithm>
#include <utility>

#include "base/strings.hpp"
#include "ops/attr_kind.hpp"

namespace ophist::detail {
namespace {

// Among so few, a search needs no index.
constexpr std::size_t kFewToSearch = 16;

// The place of the first of a few attrs or args that has the name.
std::size_t place_among_few(Blob records, std::string_view name) {
  static_assert(OPHIST_SLOT(kAttr, name) == OPHIST_SLOT(kArg, name));
  for (std::size_t i = 0, size = records.size(); i < size; ++i) {
    const Blob record = records.at(records.item(i));
    if (same_bytes(record.child(OPHIST_SLOT(kAttr, name)).text(), name)) return i;
  }
  return NameIndex::kAbsent;
}

bool is_plainly_among(Cell dtype, DTypeMask allowed) {
  return dtype != 0 && (dtype_bit(dtype) & allowed.bits()) != 0;
}

// Whether the list has only dtypes that are in `allowed`, or only items of another `kind`.
bool is_plain_list(Blob list, ValueKind kind, DTypeMask allowed) {
  constexpr std::size_t kTypes = OPHIST_SLOT(kListValue, type);
  const std::size_t own = kind == ValueKind::kType     ? kTypes
                          : kind == ValueKind::kInt    ? OPHIST_SLOT(kListValue, i)
                          : kind == ValueKind::kString ? OPHIST_SLOT(kListValue, s)
                                                       : list.size();
  for (std::size_t slot = 0; slot < list.size(); ++slot) {
    if (slot != own && list.item(slot) != 0) return false;
  }
  const Blob dtypes = list.child(kTypes);
  for (std::size_t i = 0; i < dtypes.size(); ++i) {
    if (!is_plainly_among(dtypes.item(i), allowed)) return false;
  }
  return true;
}

// A shortcut for the usual value, which is true only if check_satisfies() has no complaint.
bool plainly_satisfies(Blob value, Blob attr) {
  const Cell wanted = attr[OPHIST_SLOT(kAttr, kind)];
  const ValueKind kind = element_kind(wanted);
  const bool is_list = (wanted & kListOf) != 0;
  const Blob member = value.child(kOneofValue);
  const auto minimum = read_as<std::int64_t>(attr.child(OPHIST_SLOT(kAttr, minimum)));
  const DTypeMask dtypes = read_mask(attr, OPHIST_SLOT(kAttr, dtype_mask_low));
  const Blob allowed = attr.child(OPHIST_SLOT(kAttr, allowed_values));
  if (kind == ValueKind::kUnset ||
      value[kOneofCase] != static_cast<Cell>(is_list ? ValueKind::kList : kind)) {
    return false;
  }
  if (attr[OPHIST_SLOT(kAttr, has_minimum)] != 0) {
    const bool is_enough = kind == ValueKind::kInt && !is_list
                               ? read_as<std::int64_t>(member) >= minimum
                               : minimum <= 0;
    if (!is_enough) return false;
  }
  if (allowed.ref != 0 && kind != ValueKind::kType) {
    const Blob strings =
        oneof_value(allowed, static_cast<Cell>(ValueKind::kList)).child(OPHIST_SLOT(kListValue, s));
    if (kind != ValueKind::kString || is_list) return false;
    for (std::size_t i = 0; i < std::min(strings.size(), kFewToSearch); ++i) {
      if (same_bytes(strings.child(i).text(), member.text())) return true;
    }
    return false;
  }
  if (is_list) return is_plain_list(member, kind, dtypes);
  return kind != ValueKind::kType || is_plainly_among(member.ref, dtypes);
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
    if (starts_with(op, {row.op, 2}) && op == row.op) return row.role;
  }
  return Role::kOther;
}

}  // namespace

Definition::Definition(Op definition, const ReleaseSet& sharing)
    : op(definition),
      releases(sharing),
      attrs_(part(OPHIST_SLOT(kOp, attr))),
      first_output_name_(output_args().child(0).child(OPHIST_SLOT(kArg, name)).text()) {
  for (std::size_t i = 0, size = attrs_.size(); i < size; ++i) {
    if (is_required(attrs_.at(attrs_.item(i)))) ++required_count_;
  }
}

// TensorFlow passes over a node's `_` attrs, so one that an op declares is never found.
bool Definition::is_required(Blob attr_record) {
  return attr_record[OPHIST_SLOT(kAttr, default_value)] == 0 ||
         starts_with(attr_record.child(OPHIST_SLOT(kAttr, name)).text(), "_");
}

Definition::Indexes& Definition::indexes() const {
  if (indexes_) return *indexes_;
  indexes_ = std::make_unique<Indexes>(
      Indexes{NameIndex::of(op.attrs()), NameIndex::of(op.outputs()), {}, {}});
  for (const Attr attr : op.attrs()) {
    if (is_required(Access::blob(attr))) indexes_->required.push_back(attr.name());
  }
  return *indexes_;
}

const std::vector<std::string_view>& Definition::required() const { return indexes().required; }

std::size_t Definition::attr_place(std::string_view name) const {
  return attrs_.size() <= kFewToSearch ? place_among_few(attrs_, name)
                                       : indexes().attr_places.find(name);
}

std::size_t Definition::output_place(std::string_view name) const {
  const Blob outputs = output_args();
  return outputs.size() <= kFewToSearch ? place_among_few(outputs, name)
                                        : indexes().output_places.find(name);
}

Complaint Definition::check(Value value, std::size_t place) const {
  if (plainly_satisfies(Access::blob(value), attr_record(place))) return std::nullopt;
  const Attr attr = op.attrs()[place];
  if (!attr.allowed_values()) return check_satisfies(value, attr);
  return check_satisfies(value, attr,
                         indexes().listed_values.try_emplace(place, attr).first->second);
}

Meanings::Meanings(const Registry& registry, const Builder& builder, MetaGraph meta_graph)
    : registry_(registry),
      builder_(builder),
      library_(meta_graph.graph().functions()),
      own_ops_(meta_graph.ops()),
      own_op_places_(NameIndex::of(own_ops_)) {
  if (library_.empty()) return;
  functions_.reserve(library_.size() + 1);
  const Blob functions = Access::blob(library_);
  for (std::size_t i = library_.size(); i-- > 0;) {
    const auto function = Access::view<Function>(functions.at(functions.item(i)));
    functions_[name_ref_of(function)] = static_cast<std::uint32_t>(i + 1);
  }
}

const Meaning& Meanings::find(Ref op) {
  if (const std::uint32_t place = places_in_model_.find(op)) return in_model_[place - 1];
  Meaning& meaning = in_model_.add();
  places_in_model_[op] = static_cast<std::uint32_t>(in_model_.size());
  meaning.name = builder_.blob(op).text();
  meaning.function = function(op);
  define(meaning);
  return meaning;
}

const Meaning& Meanings::find(std::string_view op) {
  if (const Ref name = builder_.find(op); name != 0 || op.empty()) return find(name);
  const auto [entry, is_new] = others_.try_emplace(std::string(op));
  if (is_new) {
    entry->second.name = entry->first;
    define(entry->second);
  }
  return entry->second;
}

void Meanings::define(Meaning& meaning) const {
  if (meaning.function == Meaning::kNoFunction) {
    define_op(meaning);
  } else {
    meaning.definitions.emplace_back(library_[meaning.function].signature(), registry_.all);
    meaning.known = registry_.all;
  }
  meaning.is_stateful = !meaning.definitions.empty() ? meaning.definitions.back().op.is_stateful()
                                                     : meaning.producers.is_stateful();
}

void Meanings::define_op(Meaning& meaning) const {
  meaning.role = role_of(meaning.name);
  meaning.producers = own_ops_[own_op_places_.find(meaning.name)];
  const Op custom = registry_.custom_op(meaning.name);
  const History history = registry_.store.history(meaning.name);
  if (!custom || !history.is_test_op()) meaning.history = history;

  // Neighbouring releases tend to have one version, so they are taken a run at a time.
  std::vector<Definition>& definitions = meaning.definitions;
  const std::size_t count = registry_.releases.size();
  const Blob versions =
      Access::blob(meaning.history).child(OPHIST_SLOT(kChain, version_in_release));
  definitions.reserve(std::min(meaning.history.size(), count) + (custom ? 1 : 0));
  for (std::size_t first = 0, end = 0; first < count; first = end) {
    const Cell version = versions[first];
    while (end < count && versions[end] == version) ++end;
    const ReleaseSet run = registry_.between(first, end);
    const Op op = version == 0 ? Op() : meaning.history.at(version);
    if (!op) continue;
    if (definitions.empty() || definitions.back().op.version() != version) {
      definitions.emplace_back(op, ReleaseSet());
    }
    definitions.back().releases |= run;
    meaning.known |= run;
  }
  if (custom) {
    meaning.custom = registry_.all & ~meaning.known;
  } else {
    meaning.omitted = registry_.omitting(meaning.name, ~meaning.known);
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
