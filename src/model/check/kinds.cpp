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

// A value matters if it has to be compared with a default, a minimum or the allowed ones, or if it
// counts the tensors of an arg.
bool turns_on_value(const Meaning& meaning, const Definition& definition, NamedValue attr) {
  const Attr declared = definition.attr(attr.name());
  if (!declared) return !is_hint(meaning.name, attr.name(), attr.value());
  if (declared.allowed_values() || declared.minimum() > 1) return true;
  const auto has_count = [&](List<Arg> args) {
    constexpr std::size_t kMostSearched = 16;  // A wider op is taken to have one.
    return args.size() > kMostSearched || std::any_of(args.begin(), args.end(), [&](Arg arg) {
             return arg.number_attr() == attr.name();
           });
  };
  return attr.value().kind() == ValueKind::kInt &&
         (has_count(definition.op.inputs()) || has_count(definition.op.outputs()));
}

void add_call_attrs(NodeKind& kind, List<NamedValue> attrs) {
  const Role role = kind.meaning->role;
  if (role != Role::kCall && role != Role::kBranch && role != Role::kLoop) return;
  const auto named = [&](std::string_view name) {
    const auto attr = Access::view<NamedValue>(find_entry(Access::blob(attrs), name));
    return CallAttr{attr, Access::blob(attr.value().list().types()).ref};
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
      index_attr_(builder.find("index")),
      seed_attr_(builder.find("seed2")),
      shapes_attr_(builder.find("_output_shapes")),
      table_(kFirstKindTableSize) {
  keys_.reserve(kFirstKindTableSize);
}

// Labels and serial numbers differ from node to node. A number that is not positive keeps its value
// in the key, since it may be below the usual minimum.
OPHIST_INLINE bool Kinds::is_loosened(Ref name, Blob value) const {
  const ValueKind kind = kind_of_value(value);
  if (kind == ValueKind::kString) return name == shared_name_attr_ || name == debug_name_attr_;
  if (kind == ValueKind::kInt) {
    return (name == index_attr_ || name == seed_attr_) &&
           read_as<std::int64_t>(value.child(kOneofValue)) > 0;
  }
  return kind == ValueKind::kTensor || kind == ValueKind::kShape || kind == ValueKind::kFunc;
}

OPHIST_INLINE void Kinds::note_internal_attr(Ref name, Blob value, NodeClass& result) const {
  if (name == shapes_attr_) {
    const Blob list = oneof_value(value, static_cast<Cell>(ValueKind::kList));
    result.stated_shapes = list[OPHIST_SLOT(kListValue, shape)];
  }
  if (name == class_attr_) result.is_colocated = true;
  if (name == compile_attr_) result.must_compile = Access::view<Value>(value).b();
  if (name == lower_attr_) result.is_lowered = Access::view<Value>(value).b();
}

// Returns whether the key leaves out the value of some attr, which it does only if `is_loose`.
OPHIST_INLINE bool Kinds::make_key(Blob node, bool is_loose, NodeClass& result) {
  const Blob attrs = node.child(OPHIST_SLOT(kNode, attr));
  const std::size_t size = attrs.size();
  key_.set_size(0);
  std::uint64_t* key = key_.room_for(size + 1);
  *key++ = node[OPHIST_SLOT(kNode, op)];
  bool has_left_out = false;
  Cell dtype = 0;
  for (std::size_t i = 0; i < size; ++i) {
    const Blob entry = attrs.at(attrs.item(i));
    const Blob name = entry.child(OPHIST_SLOT(kNamedValue, key));
    const Blob value = entry.child(OPHIST_SLOT(kNamedValue, value));
    if (name.ref != 0 && name.text()[0] == '_' && name.ref != kernel_attr_) {
      note_internal_attr(name.ref, value, result);
      continue;
    }
    const ValueKind kind = kind_of_value(value);
    const Blob member = value.child(kOneofValue);
    if (kind == ValueKind::kType) {
      dtype = member.ref;  // A Const's `dtype` sorts before its `value`.
    } else if (kind == ValueKind::kFunc ||
               (kind == ValueKind::kList && member[OPHIST_SLOT(kListValue, func)] != 0)) {
      if (!result.names_functions) result.first_naming = static_cast<std::uint32_t>(i);
      result.names_functions = true;
    } else if (kind == ValueKind::kTensor) {
      result.has_wrong_tensor = dtype != 0 && dtype != member[OPHIST_SLOT(kTensor, dtype)];
    } else if (kind == ValueKind::kPlaceholder) {
      result.has_placeholders = true;
    }
    const bool leaves_out = is_loose && is_loosened(name.ref, value);
    has_left_out = has_left_out || leaves_out;
    *key++ = leaves_out ? std::uint64_t{static_cast<Cell>(kind)} << 32U | name.ref : entry.ref;
  }
  key_.set_size(static_cast<std::size_t>(key - key_.data()));
  return has_left_out;
}

OPHIST_INLINE Kinds::Entry& Kinds::probe(std::uint32_t hash) {
  const auto is_key_at = [&](const std::uint64_t* known) {
    if (known[0] != key_.size()) return false;
    std::uint64_t differences = 0;
    for (std::size_t i = 0; i < key_.size(); ++i) differences |= key_[i] ^ known[i + 1];
    return differences == 0;
  };
  for (std::size_t place = hash;; ++place) {
    Entry& entry = table_[place & (table_.size() - 1)];
    if (entry.kind == nullptr || (entry.hash == hash && is_key_at(&keys_[entry.key]))) return entry;
  }
}

void Kinds::classify_anew(Blob node, bool in_function, NodeClass& found) {
  NodeClass result;
  for (bool loosens = true;; loosens = false) {
    const bool is_loose = make_key(node, loosens, result);
    if (result.has_placeholders && in_function) key_[0] |= kTopBit;
    if (result.is_lowered) key_[0] |= kTopBit >> 1U;
    ContentHash sum;
    for (const std::uint64_t part : key_) sum.add(Padded{part, 0});
    const Cell hash = sum.finish(0);
    result.kind = probe(hash).kind;
    if (result.kind == nullptr) {
      result.kind = judge(Access::view<Node>(node), in_function, is_loose, hash);
    }
    if (!result.kind->is_too_loose) break;
  }
  const Meaning& meaning = *result.kind->meaning;
  result.has_wrong_tensor = result.has_wrong_tensor && meaning.role == Role::kConst;
  result.names_functions = result.names_functions || meaning.function != Meaning::kNoFunction;
  found = result;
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

NodeKind* Kinds::judge(Node node, bool in_function, bool is_loose, std::uint32_t hash) {
  NodeKind& kind = kinds_.add();
  probe(hash) = {hash, static_cast<std::uint32_t>(keys_.size()), &kind};
  keys_.push_back(key_.size());
  keys_.insert(keys_.end(), key_.begin(), key_.end());
  if (kinds_.size() * 2 > table_.size()) grow();

  kind.meaning = &graph_.meanings.find(Access::blob(node)[OPHIST_SLOT(kNode, op)]);
  kind.index = static_cast<std::uint32_t>(kinds_.size() - 1);
  kind.is_loose = is_loose;
  kind.is_too_loose = is_loose && is_too_loose(*kind.meaning, node.attrs());
  if (!kind.is_too_loose) {
    kind.found = find_node_faults(*kind.meaning, node.attrs(), graph_);
    add_ports(kind, node.attrs(), in_function);
    add_call_attrs(kind, node.attrs());
    if (kind.ports.size() == 1) kind.only_ports = kind.ports.data();
    if (kind.only_ports != nullptr && kind.ports[0].outputs.size() != 0) {
      kind.first_dtype = kind.ports[0].outputs.run_at(0).port.dtype;
    }
    kind.needs_assessing =
        !kind.found.faults.empty() || !kind.found.droppable.empty() || !kind.found.limits.empty();
  }
  return &kind;
}

bool Kinds::is_too_loose(const Meaning& meaning, List<NamedValue> attrs) const {
  const Blob entries = Access::blob(attrs);
  for (std::size_t i = 0; i < attrs.size(); ++i) {
    const Blob entry = entries.at(entries.item(i));
    const Blob name = entry.child(OPHIST_SLOT(kNamedValue, key));
    const Blob value = entry.child(OPHIST_SLOT(kNamedValue, value));
    if (!is_loosened(name.ref, value) || starts_with(name.text(), "_")) continue;
    for (const Definition& definition : meaning.definitions) {
      if (turns_on_value(meaning, definition, Access::view<NamedValue>(entry))) return true;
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
