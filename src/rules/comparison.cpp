#include "rules/comparison.hpp"

#include <algorithm>
#include <string>

#include "base/strings.hpp"
#include "message/compare.hpp"
#include "message/compare_by_handle.hpp"
#include "ops/access.hpp"
#include "ops/docs.hpp"
#include "query/glob.hpp"
#include "rules/chain_check.hpp"
#include "rules/validator.hpp"

namespace ophist::detail {
namespace {

// As identical() without docs. Attrs, args and values recur, so it remembers those that were.
class SameDefinitions {
 public:
  bool operator()(Op a, Op b) {
    return compare(Generated<schema::kOp>(), Access::blob(a), Access::blob(b));
  }

 private:
  static constexpr FieldTraits kOmitted = omitted_by(Docs::kNone);

  static bool compare(Interpreted message, Blob a, Blob b) {
    return same_value(*message, a, b, kOmitted);
  }

  template <const Message& M>
  bool compare(Generated<M> message, Blob a, Blob b) {
    return same_record_by(message, a, b, kOmitted, [&](auto child, Blob x, Blob y) {
      return same_.passes(x, y, [&] { return compare(child, x, y); });
    });
  }

  Passed same_;
};

// `chain` is absent for an op that the history lacks.
Comparison::State state_against(Op op, History chain, SameDefinitions& same) {
  using State = Comparison::State;
  if (!chain) return starts_with(op.name(), "_") ? State::kUnchanged : State::kAdded;
  return same(op, chain.at(chain.size())) ? State::kUnchanged : State::kChanged;
}

}  // namespace

bool is_selected(const CompatOptions& options, std::string_view op) {
  return options.name.empty() || matches_glob(options.name, op);
}

Comparison::Comparison(const std::vector<NamedOps>& current, const Store& history,
                       const CompatOptions& options) {
  collect(current, options);
  Validator validator(findings_, {options.allow_unknown});
  SameDefinitions same;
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
