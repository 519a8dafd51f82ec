#include "model/check/kinds.hpp"

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "model/find_entry.hpp"
#include "model/fix/hints.hpp"
#include "ops/access.hpp"

namespace ophist::detail {
namespace {

constexpr std::size_t kFirstKindTableSize = 256;

ValueKind kind_of_value(Blob value) { return static_cast<ValueKind>(value[kOneofCase]); }

// The attr that keeps the ports from being worked out stops the graph from being built at all.
void blame_for_ports(NodeFaults& found, std::string_view attr, const ReleaseSet& releases) {
  ReleaseSet unexplained = releases;
  const std::size_t count = found.faults.size();
  for (std::size_t i = 0; i < count; ++i) {
    if (found.faults[i].attr != attr || found.faults[i].severity.verdict != Verdict::kFails)
      continue;
    Fault sooner = found.faults[i];
    sooner.severity = kUnbuildable;
    sooner.releases &= unexplained;
    unexplained &= ~sooner.releases;
    if (sooner.releases.any()) found.faults.push_back(std::move(sooner));
  }
  if (unexplained.any()) {
    found.faults.emplace_back(
        Rule::kValue, kUnbuildable, unexplained,
        "attr " + in_quotes(attr) + " does not give the count or dtype of an arg", attr);
  }
  found.invalid |= releases;
}

void add_call_attrs(NodeKind& kind, List<NamedValue> attrs) {
  const Role role = kind.meaning->role;
  if (role != Role::kCall && role != Role::kBranch && role != Role::kLoop) return;
  const auto named = [&](std::string_view name) {
    return Access::view<NamedValue>(find_entry(Access::blob(attrs), name));
  };
  kind.takes = named(role == Role::kLoop ? "T" : "Tin");
  kind.gives = named(role == Role::kLoop ? "T" : "Tout");
}

}  // namespace

Kinds::Kinds(const Builder& builder, const JudgeContext& graph, Budget& budget)
    : graph_(graph),
      budget_(budget),
      class_attr_(builder.find("_class")),
      compile_attr_(builder.find("_XlaMustCompile")),
      lower_attr_(builder.find("_lower_using_switch_merge")),
      kernel_attr_(builder.find("_kernel")),
      shared_name_attr_(builder.find("shared_name")),
      debug_name_attr_(builder.find("debug_name")),
      table_(kFirstKindTableSize) {}

NodeClass Kinds::classify_anew(Blob node, bool in_function) {
  NodeClass result;
  for (const bool loosen : {true, false}) {
    const bool is_loose = make_key(node, loosen, result);
    key_.push(result.has_placeholders && in_function ? 1 : 0);
    result.kind = find_or_judge(Access::view<Node>(node), in_function, is_loose);
    if (!result.kind->is_too_loose) break;
  }
  result.has_wrong_tensor = result.has_wrong_tensor && result.kind->meaning->role == Role::kConst;
  return result;
}

bool Kinds::is_loosened(Ref name, ValueKind kind) const {
  if (kind == ValueKind::kString) return name == shared_name_attr_ || name == debug_name_attr_;
  return kind == ValueKind::kTensor || kind == ValueKind::kShape || kind == ValueKind::kFunc;
}

void Kinds::note_internal_attr(Blob entry, NodeClass& result) const {
  const Ref name = entry[OPHIST_SLOT(kNamedValue, key)];
  if (name == class_attr_) result.is_colocated = true;
  if (name == compile_attr_) result.must_compile = Access::view<NamedValue>(entry).value().b();
  if (name == lower_attr_) result.is_lowered = Access::view<NamedValue>(entry).value().b();
}

// Returns whether the key leaves out the value of some attr, which it does only if `is_loose`.
bool Kinds::make_key(Blob node, bool is_loose, NodeClass& result) {
  const Blob attrs = node.child(OPHIST_SLOT(kNode, attr));
  key_.set_size(0);
  key_.push(node[OPHIST_SLOT(kNode, op)]);
  bool has_left_out = false;
  Cell dtype = 0;
  for (std::size_t i = 0, size = attrs.size(); i < size; ++i) {
    const Blob entry = attrs.at(attrs.item(i));
    const Blob name = entry.child(OPHIST_SLOT(kNamedValue, key));
    if (name.ref != 0 && name.text()[0] == '_' && name.ref != kernel_attr_) {
      note_internal_attr(entry, result);
      continue;
    }
    const Blob value = entry.child(OPHIST_SLOT(kNamedValue, value));
    const ValueKind kind = kind_of_value(value);
    const Blob member = value.child(kOneofValue);
    if (kind == ValueKind::kType) {
      dtype = member.ref;  // A Const's `dtype` sorts before its `value`.
    } else if (kind == ValueKind::kTensor) {
      result.has_wrong_tensor = dtype != 0 && dtype != member[OPHIST_SLOT(kTensor, dtype)];
    } else if (kind == ValueKind::kPlaceholder) {
      result.has_placeholders = true;
    } else if (kind == ValueKind::kFunc ||
               (kind == ValueKind::kList && member[OPHIST_SLOT(kListValue, func)] != 0)) {
      result.names_functions = true;
    }
    const bool leaves_out = is_loose && is_loosened(name.ref, kind);
    has_left_out = has_left_out || leaves_out;
    key_.push(name.ref);
    key_.push(leaves_out ? ~static_cast<Cell>(kind) : value.ref);  // No reference is so high.
  }
  return has_left_out;
}

Kinds::Entry& Kinds::probe(std::uint32_t hash) {
  for (std::size_t place = hash;; ++place) {
    Entry& entry = table_[place & (table_.size() - 1)];
    if (entry.kind == nullptr) return entry;
    if (entry.hash == hash && keys_[entry.key] == key_.size() &&
        std::equal(key_.data(), key_.end(), &keys_[entry.key + 1])) {
      return entry;
    }
  }
}

void Kinds::grow() {
  const std::vector<Entry> old = std::exchange(table_, std::vector<Entry>(table_.size() * 4));
  for (const Entry& entry : old) {
    if (entry.kind == nullptr) continue;
    std::size_t place = entry.hash;
    while (table_[place & (table_.size() - 1)].kind != nullptr) ++place;
    table_[place & (table_.size() - 1)] = entry;
  }
}

NodeKind* Kinds::find_or_judge(Node node, bool in_function, bool is_loose) {
  std::uint64_t hash = 0;
  for (std::size_t i = 0; i < key_.size(); i += 2) hash = mix(hash, load64(&key_[i]));
  Entry& entry = probe(static_cast<std::uint32_t>(hash));
  if (entry.kind != nullptr) return entry.kind;

  NodeKind& kind = kinds_.emplace_back();
  entry = {static_cast<std::uint32_t>(hash), static_cast<std::uint32_t>(keys_.size()), &kind};
  keys_.push_back(static_cast<Cell>(key_.size()));
  keys_.insert(keys_.end(), key_.data(), key_.end());
  if (kinds_.size() * 2 > table_.size()) grow();

  kind.meaning = &graph_.meanings.find(node.op());
  kind.index = static_cast<std::uint32_t>(kinds_.size() - 1);
  kind.is_loose = is_loose;
  kind.is_too_loose = is_loose && is_too_loose(*kind.meaning, node.attrs());
  if (!kind.is_too_loose) {
    kind.found = find_node_faults(*kind.meaning, node.attrs(), graph_);
    add_ports(kind, node.attrs(), in_function);
    add_call_attrs(kind, node.attrs());
    if (kind.ports.size() == 1) kind.summary = kind.ports[0].summary();
    kind.needs_assessing = !kind.found.faults.empty() || !kind.found.droppable.empty() ||
                           kind.found.has_limits || kind.found.has_rank_limits;
  }
  return &kind;
}

// A value matters if it has to be among the allowed ones, or has to be compared with a default.
bool Kinds::is_too_loose(const Meaning& meaning, List<NamedValue> attrs) const {
  for (const NamedValue attr : attrs) {
    const Ref name = Access::blob(attr)[OPHIST_SLOT(kNamedValue, key)];
    if (!is_loosened(name, attr.value().kind()) || starts_with(attr.name(), "_")) continue;
    for (const Definition& definition : meaning.definitions) {
      const Attr declared = definition.attr(attr.name());
      if (declared ? static_cast<bool>(declared.allowed_values())
                   : !is_hint(meaning.name, attr.name(), attr.value())) {
        return true;
      }
    }
  }
  return false;
}

void Kinds::add_ports(NodeKind& kind, List<NamedValue> attrs, bool in_function) {
  std::vector<NodePorts>& all = kind.ports;
  const std::vector<Definition>& definitions = kind.meaning->definitions;
  ReleaseSet covered;
  std::size_t last = 0;  // The place in `all` of what scratch_ has, if `covered` is not empty.
  for (auto newer = definitions.rbegin(); newer != definitions.rend(); ++newer) {
    if (covered.any() && scratch_.also_holds_for(*newer)) {
      covered |= newer->releases;
      all[last].releases |= newer->releases;
      continue;
    }
    if (const auto culprit = scratch_.expand(*newer, attrs, in_function, budget_)) {
      const bool is_up_to_caller =
          in_function && !find_value(attrs, *culprit).placeholder().empty();
      if (!is_up_to_caller) blame_for_ports(kind.found, *culprit, newer->releases);
      continue;
    }
    covered |= newer->releases;
    const auto same = std::find_if(
        all.begin(), all.end(), [&](const NodePorts& known) { return known.is_same_as(scratch_); });
    last = static_cast<std::size_t>(same - all.begin());
    if (same == all.end()) {
      all.push_back(scratch_);
    } else {
      same->releases |= newer->releases;
    }
  }
  if (all.empty()) return;

  // The producer meant the ports of the newest definition that understands the whole node.
  const ReleaseSet understood = ~(kind.found.invalid | kind.found.undeclared);
  const auto meant = std::find_if(all.begin(), all.end(), [&](const NodePorts& ports) {
    return (ports.releases & understood).any();
  });
  if (meant != all.end()) std::iter_swap(all.begin(), meant);
  all.front().releases |= graph_.registry.all & ~covered;
}

}  // namespace ophist::detail
