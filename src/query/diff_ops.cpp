// What changed between two definitions. The fields that have a meaning of their own are compared
// here by name. Every other field of the schema is compared as it is declared.
#include "query/diff_ops.hpp"

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "message/compare.hpp"
#include "ophist/print.hpp"
#include "ops/access.hpp"
#include "ops/docs.hpp"
#include "query/evolution.hpp"
#include "query/not_found.hpp"

namespace ophist {
namespace detail {
namespace {

// Pairs the items of two lists: by name, or else by place if `is_rename` says so.
template <class T>
struct Pairing {
  template <class IsRename>
  Pairing(List<T> before, List<T> after, const IsRename& is_rename) {
    const NameIndex old_places = NameIndex::of(before);
    const NameIndex new_places = NameIndex::of(after);
    std::vector<bool> kept(before.size());
    std::size_t last = 0;
    for (std::size_t i = 0; i < after.size(); ++i) {
      std::size_t place = old_places.find(after[i].name());
      if (before[i] && before[i].name() == after[i].name()) place = i;
      if (place == NameIndex::kAbsent && before[i] && !new_places.contains(before[i].name()) &&
          is_rename(before[i], after[i])) {
        place = i;
      }
      if (place != NameIndex::kAbsent && kept[place]) place = NameIndex::kAbsent;
      pairs.emplace_back(before[place], after[i]);
      if (place == NameIndex::kAbsent) continue;
      kept[place] = true;
      reordered |= place < std::exchange(last, place);
    }
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (!kept[i]) pairs.emplace_back(before[i], T());
    }
  }

  std::vector<std::pair<T, T>> pairs;  // One of a pair is absent if it was added or removed.
  bool reordered = false;
};

// "full type" for `experimental_full_type`.
std::string in_words(std::string_view field) {
  constexpr std::string_view kPrefix = "experimental_";
  std::string words(field.substr(starts_with(field, kPrefix) ? kPrefix.size() : 0));
  std::replace(words.begin(), words.end(), '_', ' ');
  return words;
}

bool same_record(const Message& message, const View& a, const View& b) {
  return same_value(message, Access::blob(a), Access::blob(b));
}

class Differ {
  using Kind = Change::Kind;
  using Part = Change::Part;

 public:
  Differ(Op from, Op to, const Message& op_schema)
      : schema_(op_schema), from_(from), to_(to), old_attrs_(from), new_attrs_(to) {}

  std::vector<Change> diff() {
    if (from_.name() != to_.name()) {
      add(Kind::kRenamed, to_.name(), false, std::string(from_.name()), std::string(to_.name()));
    }
    diff_args(Side::kInputs);
    diff_args(Side::kOutputs);
    diff_attrs();
    part_ = Part::kOp;
    const auto first_of_op = static_cast<std::ptrdiff_t>(changes_.size());
    diff_other_fields(schema_, from_, to_, {},
                      {"name", "attr", "input_arg", "output_arg", "deprecation"});
    diff_deprecation();
    std::stable_sort(changes_.begin() + first_of_op, changes_.end(),
                     [](const Change& a, const Change& b) { return a.kind < b.kind; });
    if (unknown_fields(from_) != unknown_fields(to_)) add(Kind::kOther, "unknown fields");
    if (docs_changed_) add(Kind::kDocs, {});
    if (changes_.empty()) add(Kind::kOther, "encoding");
    return std::move(changes_);
  }

 private:
  Change& add(Kind kind, std::string_view name, bool compatible = true, std::string before = {},
              std::string after = {}) {
    return changes_.emplace_back(Change{
        part_, kind, std::string(name), std::move(before), std::move(after), {}, compatible});
  }

  [[nodiscard]] const Message& schema_of(std::string_view field) const {
    return *find_field(schema_, field)->message;
  }

  // `owner` names the attr or arg that has these fields, and is empty for the op's own.
  void diff_other_fields(const Message& message, const View& before, const View& after,
                         std::string_view owner, std::initializer_list<std::string_view> handled) {
    const Blob old_record = Access::blob(before);
    const Blob new_record = Access::blob(after);
    for (const Field& field : message) {
      if (field.label == Label::kOwn || field.label == Label::kIgnored ||
          std::count(handled.begin(), handled.end(), field.name) != 0 ||
          same_field(field, old_record, new_record)) {
        continue;
      }
      if (field.has(omitted_by(Docs::kNone))) {
        docs_changed_ = true;
      } else if (part_ != Part::kOp) {
        add(Kind::kOther, owner).after = in_words(field.name);
      } else if (field.type == Type::kBool && !field.is_list()) {
        const bool is_now_set = is_set(new_record, field);
        add(Kind::kFlag, field.name, true, is_now_set ? "false" : "true",
            is_now_set ? "true" : "false");
      } else {
        add(Kind::kOther, field.name);
      }
    }
  }

  void diff_args(Side side) {
    part_ = side == Side::kInputs ? Part::kInput : Part::kOutput;
    const Message& message = schema_of(side == Side::kInputs ? "input_arg" : "output_arg");
    const SignatureCheck check(old_attrs_, new_attrs_, side);
    const List<Arg> before = args_of(from_, side);
    const List<Arg> after = args_of(to_, side);
    // Changes that would each break may cancel out, as when inputs merge into a list.
    const bool whole = check.compare(before, after).outcome == SignatureCheck::Outcome::kSame;
    Pairing pairing(before, after, [](Arg, Arg) { return true; });
    // Where the tensors are the same, a name that is gone means renames, whichever names remain.
    if (whole && before.size() == after.size() && pairing.pairs.size() > after.size()) {
      pairing.pairs.clear();
      pairing.reordered = false;
      for (std::size_t i = 0; i < after.size(); ++i) {
        pairing.pairs.emplace_back(before[i], after[i]);
      }
    }
    for (const auto& [old_arg, new_arg] : pairing.pairs) {
      if (same_record(message, old_arg, new_arg)) continue;
      const bool keeps_type = whole || check.keeps_type(old_arg, new_arg);
      if (!old_arg) {
        add(Kind::kAdded, new_arg.name(), keeps_type, {}, summarize(new_arg));
      } else if (!new_arg) {
        add(Kind::kRemoved, old_arg.name(), keeps_type, summarize(old_arg));
      } else {
        diff_arg(old_arg, new_arg, keeps_type, whole || side == Side::kInputs);
        diff_other_fields(message, old_arg, new_arg, new_arg.name(),
                          {"name", "type", "type_attr", "number_attr", "type_list_attr", "is_ref"});
      }
    }
    if (pairing.reordered) add(Kind::kReordered, {}, whole);
  }

  void diff_arg(Arg before, Arg after, bool keeps_type, bool may_rename) {
    const std::string_view name = after.name();
    if (before.name() != name) {
      add(Kind::kRenamed, name, may_rename, std::string(before.name()), std::string(name));
    }
    if (summarize(before) != summarize(after) || !keeps_type) {
      add(Kind::kRetyped, name, keeps_type, summarize(before), summarize(after));
    }
  }

  void diff_attrs() {
    part_ = Part::kAttr;
    const Pairing pairing(from_.attrs(), to_.attrs(),
                          [](Attr a, Attr b) { return summarize(a) == summarize(b); });
    for (const auto& [before, after] : pairing.pairs) {
      if (same_record(schema_of("attr"), before, after)) continue;
      if (!before) {
        add(Kind::kAdded, after.name(), static_cast<bool>(after.default_value()), {},
            summarize(after));
      } else if (!after) {
        add(Kind::kRemoved, before.name(), false, summarize(before));
      } else if (before.name() != after.name()) {
        add(Kind::kRenamed, after.name(), false, std::string(before.name()),
            std::string(after.name()));
      } else {
        diff_attr(before, after);
      }
    }
    if (pairing.reordered) add(Kind::kReordered, {});
  }

  void diff_attr(Attr before, Attr after) {
    const std::string_view name = after.name();
    if (before.type() != after.type()) {
      add(Kind::kRetyped, name, false, std::string(before.type()), std::string(after.type()));
    }
    if (!identical(before.allowed_values(), after.allowed_values())) diff_allowed(before, after);
    const auto minimum = [](Attr a) { return a.has_minimum() ? std::to_string(a.minimum()) : ""; };
    if (minimum(before) != minimum(after)) {
      add(Kind::kMinimum, name, !raises_minimum(before, after), minimum(before), minimum(after));
    }
    const auto value = [](Attr a) { return a.default_value() ? summarize(a.default_value()) : ""; };
    if (!identical(before.default_value(), after.default_value())) {
      add(Kind::kDefault, name, !changes_default(before, after), value(before), value(after));
    }
    diff_other_fields(
        schema_of("attr"), before, after, name,
        {"name", "type", "allowed_values", "has_minimum", "minimum", "default_value"});
  }

  void diff_allowed(Attr before, Attr after) {
    const std::string_view name = after.name();
    if (!before.allowed_values() || !after.allowed_values()) {
      const bool restricted = is_restricted(before, after);
      const Attr listed = restricted ? after : before;
      Change& change = add(restricted ? Kind::kRestricted : Kind::kUnrestricted, name, !restricted);
      (restricted ? change.after : change.before) = summarize(listed.allowed_values());
      change.values = listed.element_kind() == ValueKind::kString
                          ? ListedValues(Attr()).missing_strings(listed)
                          : ListedValues(Attr()).missing_dtypes(listed);
      return;
    }
    const std::size_t count = changes_.size();
    const auto add_values = [&](Kind kind, bool compatible, std::vector<std::string> values) {
      if (!values.empty()) add(kind, name, compatible).values = std::move(values);
    };
    const ListedValues old_values(before);
    const ListedValues new_values(after);
    add_values(Kind::kDTypesGained, true, old_values.missing_dtypes(after));
    add_values(Kind::kDTypesLost, false, new_values.missing_dtypes(before));
    add_values(Kind::kStringsGained, true, old_values.missing_strings(after));
    add_values(Kind::kStringsLost, false, new_values.missing_strings(before));
    if (changes_.size() != count) return;
    const auto size = [](Attr a) {
      return a.allowed_values().list().types().size() + a.allowed_values().list().strings().size();
    };
    if (size(before) == size(after)) {
      add(Kind::kReordered, name);
    } else {
      add(Kind::kOther, name).after = "repeats of allowed values";
    }
  }

  void diff_deprecation() {
    const auto version = [](Op op) {
      return op.deprecation() ? std::to_string(op.deprecation().version()) : "";
    };
    if (version(from_) != version(to_)) {
      add(Kind::kDeprecation, {}, true, version(from_), version(to_));
    }
    if (from_.deprecation() && to_.deprecation()) {
      diff_other_fields(schema_of("deprecation"), from_.deprecation(), to_.deprecation(), {},
                        {"version"});
    }
  }

  const Message& schema_;
  Op from_;
  Op to_;
  AttrIndex old_attrs_;
  AttrIndex new_attrs_;
  Part part_ = Part::kOp;  // What add() records changes to.
  bool docs_changed_ = false;
  std::vector<Change> changes_;
};

}  // namespace

std::vector<Change> changes_between(Op from, Op to, const Message& op_schema) {
  if (same_record(op_schema, from, to)) return {};
  // A definition is compared as it is written, whatever dtypes its release has.
  return Differ(Access::in_release(from, Blob{}), Access::in_release(to, Blob{}), op_schema).diff();
}

}  // namespace detail

Result<std::vector<Change>> diff(Op from, Op to) {
  return detail::guarded([&]() -> Result<std::vector<Change>> {
    if (!from || !to) return detail::no_such_op();
    return detail::changes_between(from, to);
  });
}

}  // namespace ophist
