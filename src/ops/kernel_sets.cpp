#include "ops/kernel_sets.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include "message/draft.hpp"
#include "ops/build_schema.hpp"
#include "ops/kernel_records.hpp"

namespace ophist::detail {
namespace {

struct ConstraintDraft {
  std::string_view attr;
  std::uint64_t dtypes;
  Ref others;  // In the block of the KernelDef. 0 for a constraint on dtypes.

  bool operator<(const ConstraintDraft& other) const {
    return std::tie(attr, dtypes, others) < std::tie(other.attr, other.dtypes, other.others);
  }
};

struct KernelDraft {
  std::string_view label;
  bool only_with_onednn;
  std::vector<ConstraintDraft> constraints;

  // A look-up takes the first match, and nearly always wants a kernel with no label.
  bool operator<(const KernelDraft& other) const {
    return std::tie(label, only_with_onednn, constraints) <
           std::tie(other.label, other.only_with_onednn, other.constraints);
  }
};

KernelDraft read_kernel_def(Blob def) {
  KernelDraft kernel{def.child(OPHIST_SLOT(kKernelDef, label)).text(),
                     def[OPHIST_SLOT(kKernelDef, only_with_onednn)] != 0,
                     {}};
  const Blob constraints = def.child(OPHIST_SLOT(kKernelDef, constraint));
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    const Blob allowed = constraints.child(i).child(OPHIST_SLOT(kConstraintDef, allowed));
    const List<DTypeValue> types = Access::view<ListValue>(allowed).types();
    DTypeMask dtypes;
    for (const DTypeValue dtype : types) dtypes = dtypes | DTypeMask{dtype.code()};
    kernel.constraints.push_back(
        {constraints.child(i).child(OPHIST_SLOT(kConstraintDef, attr)).text(), dtypes.bits(),
         types.empty() ? allowed.ref : 0});
  }
  std::sort(kernel.constraints.begin(), kernel.constraints.end());
  return kernel;
}

// Joins the kernels that differ only in the dtypes of the constraint at `place`. Not for a list
// attr: all of its items must suit one kernel, so two kernels take less than their union.
void join_kernels(std::vector<KernelDraft>& kernels, std::size_t place,
                  const std::vector<std::string>& list_attrs) {
  std::map<KernelDraft, std::uint64_t> dtypes_by_rest;
  for (KernelDraft& kernel : kernels) {
    const bool may_join =
        place < kernel.constraints.size() &&
        !std::binary_search(list_attrs.begin(), list_attrs.end(), kernel.constraints[place].attr);
    const std::uint64_t dtypes = may_join ? std::exchange(kernel.constraints[place].dtypes, 0) : 0;
    dtypes_by_rest[std::move(kernel)] |= dtypes;
  }
  kernels.clear();
  for (const auto& [rest, dtypes] : dtypes_by_rest) {
    kernels.push_back(rest);
    if (dtypes != 0) kernels.back().constraints[place].dtypes = dtypes;
  }
}

Ref write_constraint(const ConstraintDraft& constraint, Blob source, Builder& builder,
                     RecordCopier& copier) {
  Draft<Interpreted> draft(builder, {&schema::kConstraint});
  draft.add(field_of(schema::kConstraint, "attr"), builder.bytes(constraint.attr));
  draft.add(field_of(schema::kConstraint, "dtypes_low"), static_cast<Cell>(constraint.dtypes));
  draft.add(field_of(schema::kConstraint, "dtypes_high"),
            static_cast<Cell>(constraint.dtypes >> 32));
  draft.add(field_of(schema::kConstraint, "others"),
            copier.copy(schema::kListValue, source.at(constraint.others)));
  return finish_record(draft);
}

}  // namespace

std::vector<std::string> list_attr_names(Op op) {
  std::vector<std::string> names;
  for (const Attr attr : op.attrs()) {
    if (attr.is_list()) names.emplace_back(attr.name());
  }
  std::sort(names.begin(), names.end());
  return names;
}

Ref write_kernel_set(Blob kernels, const std::vector<std::string>& list_attrs, Builder& builder,
                     RecordCopier& copier) {
  // Joining only saves room and time, so it may stop at more constraints than any real kernel has.
  constexpr std::size_t kJoinedPlaces = 6;
  std::vector<KernelDraft> drafts;
  for (std::size_t i = 0; i < kernels.size(); ++i) {
    drafts.push_back(read_kernel_def(kernels.child(i)));
  }
  for (std::size_t before = 0; before != drafts.size();) {
    before = drafts.size();
    for (std::size_t place = 0; place < kJoinedPlaces; ++place) {
      join_kernels(drafts, place, list_attrs);
    }
  }
  std::sort(drafts.begin(), drafts.end());

  Draft<Interpreted> set(builder, {&schema::kKernelSet});
  for (const KernelDraft& kernel : drafts) {
    Draft<Interpreted> draft(builder, {&schema::kKernel});
    for (const ConstraintDraft& constraint : kernel.constraints) {
      draft.add(field_of(schema::kKernel, "constraints"),
                write_constraint(constraint, kernels, builder, copier));
    }
    draft.add(field_of(schema::kKernel, "label"), builder.bytes(kernel.label));
    draft.add(field_of(schema::kKernel, "only_with_onednn"), bool_cell(kernel.only_with_onednn));
    set.add(field_of(schema::kKernelSet, "kernels"), finish_record(draft));
  }
  return finish_record(set);
}

}  // namespace ophist::detail
