#include "rules/comparison.hpp"

#include <algorithm>
#include <string>

#include "base/strings.hpp"
#include "message/compare.hpp"
#include "ops/access.hpp"
#include "ops/docs.hpp"
#include "query/glob.hpp"
#include "rules/chain_check.hpp"
#include "rules/validator.hpp"

namespace ophist::detail {
namespace {

// As identical() without docs. Attrs and args recur, so `same` remembers the pairs that were.
bool is_same_definition(Blob a, Blob b, Passed& same) {
  constexpr FieldTraits kOmitted = omitted_by(Docs::kNone);
  const auto is_same_field = [&](const Field& field) {
    if (field.has(kOmitted) || field.label == Label::kIgnored) return true;
    const Blob x = a.child(field.slot);
    const Blob y = b.child(field.slot);
    if (x.ref == 0 && y.ref == 0) return true;
    if (!field.is_list() || !field.is_message()) return same_field(field, a, b, kOmitted);
    bool is_same = x.size() == y.size();
    for (std::size_t i = 0; is_same && i < x.size(); ++i) {
      is_same = same.passes(x.child(i), y.child(i),
                            [&] { return same_value(field, x.child(i), y.child(i), kOmitted); });
    }
    return is_same;
  };
  return std::all_of(schema::kOp.begin(), schema::kOp.end(), is_same_field);
}

// `chain` is absent for an op that the history lacks.
Comparison::State state_against(Op op, History chain, Passed& same) {
  using State = Comparison::State;
  if (!chain) return starts_with(op.name(), "_") ? State::kUnchanged : State::kAdded;
  const Op last = chain.at(chain.size());
  return is_same_definition(Access::blob(op), Access::blob(last), same) ? State::kUnchanged
                                                                        : State::kChanged;
}

}  // namespace

bool is_selected(const CompatOptions& options, std::string_view op) {
  return options.name.empty() || matches_glob(options.name, op);
}

Comparison::Comparison(const std::vector<NamedOps>& current, const Store& history,
                       const CompatOptions& options) {
  collect(current, options);
  Validator validator(findings_, {options.allow_unknown});
  Passed same;
  ChainMemory memory;
  const auto check = [&](Entry& entry, History chain) {
    entry.state = state_against(entry.op, chain, same);
    if (entry.state == State::kUnchanged) return;
    findings_for(entry);
    validator.check(entry.op);
    if (chain) check_against_chain(entry.op, validator.names(), chain, memory, findings_);
  };

  // Both are sorted by name, so they are walked side by side.
  auto entry = entries_.begin();
  for (const History chain : history.histories()) {
    const std::string_view name = chain.name();
    if (!is_selected(options, name)) continue;
    while (entry != entries_.end() && entry->op.name() < name) check(*entry++, {});
    if (entry != entries_.end() && entry->op.name() == name) {
      check(*entry++, chain);
    } else {
      removed_.push_back({Rule::kOpRemoved,
                          std::string(name),
                          "it is in the history, but not among the current ops",
                          {}});
    }
  }
  while (entry != entries_.end()) check(*entry++, {});
}

void Comparison::collect(const std::vector<NamedOps>& current, const CompatOptions& options) {
  for (std::size_t list = 0; list < current.size(); ++list) {
    const std::vector<Op>& ops = *current[list].ops;
    for (std::size_t i = 0; i < ops.size(); ++i) {
      if (is_selected(options, ops[i].name())) entries_.push_back({ops[i], list, i});
    }
  }
  const auto before = [](const Entry& a, const Entry& b) { return a.op.name() < b.op.name(); };
  const auto out_of_order = [&](const Entry& a, const Entry& b) { return !before(a, b); };
  if (std::adjacent_find(entries_.begin(), entries_.end(), out_of_order) == entries_.end()) return;

  std::stable_sort(entries_.begin(), entries_.end(), before);
  auto kept = entries_.begin();
  for (auto entry = kept + 1; entry != entries_.end(); ++entry) {
    if (before(*kept, *entry)) {
      *++kept = *entry;
    } else if (!identical(kept->op, entry->op)) {
      findings_for(*entry).add(Rule::kDuplicateOp, "another definition of it stands earlier, in " +
                                                       std::string(current[kept->list].name));
    }
  }
  entries_.erase(kept + 1, entries_.end());
}

Findings& Comparison::findings_for(const Entry& entry) {
  findings_.start(entry.op, entry.list, entry.index);
  return findings_;
}

}  // namespace ophist::detail
