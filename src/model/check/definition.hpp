// One definition of an op, with the look-ups that judging a node makes in it.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "base/name_index.hpp"
#include "model/release_set.hpp"
#include "ops/access.hpp"
#include "rules/satisfies.hpp"

namespace ophist::detail {

inline bool is_same_blob(Blob a, Blob b) { return a.ref == b.ref && a.block == b.block; }

/// One definition, and the releases that share it. A node is judged once for each of these.
class Definition {
 public:
  Definition(Op definition, const ReleaseSet& sharing);

  [[nodiscard]] Blob input_args() const { return part(OPHIST_SLOT(kOp, input_arg)); }
  [[nodiscard]] Blob output_args() const { return part(OPHIST_SLOT(kOp, output_arg)); }
  [[nodiscard]] std::string_view first_output_name() const { return first_output_name_; }
  /// The place of an output arg, or NameIndex::kAbsent.
  [[nodiscard]] std::size_t output_place(std::string_view name) const;

  /// The record of the attr at `place`, which is absent past the end.
  [[nodiscard]] Blob attr_record(std::size_t place) const { return attrs_.child(place); }
  /// The place of an attr, or NameIndex::kAbsent.
  [[nodiscard]] std::size_t attr_place(std::string_view name) const;
  /// Absent if it is not declared.
  [[nodiscard]] Attr attr(std::string_view name) const { return op.attrs()[attr_place(name)]; }
  /// What is wrong with `value` for one of its attrs, in time that a long list does not add to.
  [[nodiscard]] Complaint check(Value value, std::size_t place) const;

  /// Whether a node has to set the attr.
  static bool is_required(Blob attr_record);
  [[nodiscard]] std::size_t required_count() const { return required_count_; }
  [[nodiscard]] const std::vector<std::string_view>& required() const;

  Op op;
  ReleaseSet releases;

 private:
  // What keeps a wide op linear. Few definitions ever need it.
  struct Indexes {
    NameIndex attr_places;
    NameIndex output_places;
    std::vector<std::string_view> required;
    std::unordered_map<std::size_t, ListedValues> listed_values;  // By the place of the attr.
  };

  [[nodiscard]] Blob part(std::size_t slot) const { return Access::blob(op).child(slot); }
  [[nodiscard]] Indexes& indexes() const;

  Blob attrs_;
  std::string_view first_output_name_;
  std::size_t required_count_ = 0;
  mutable std::unique_ptr<Indexes> indexes_;
};

}  // namespace ophist::detail
