// Look-ups from what a person typed. Each fails with kNotFound and says what is there instead.
//
// A version is written as one of:
//   3                      the op's third definition
//   2.15, 2.15.0, v2.15    a release; any patch number selects its minor release
//   LABEL                  a release with that label
//   latest                 the newest release if there are releases, else the last definition
//
// A release that exists but is not in the store is inferred from its neighbours.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ophist/result.hpp"
#include "ophist/store.hpp"

namespace ophist {

/// The did-you-mean of its error never suggests a test op.
Result<History> select_history(const Store& store, std::string_view op);
Result<History> select_history(const Store&& store, std::string_view op) = delete;

/// A release that the store has. infer_release() also takes one that it lacks.
Result<Release> select_release(List<Release> releases, std::string_view version);

/// A release that was asked for. Either the store has it, or it is inferred from its neighbours:
/// what both agree on holds, and what only one has is a maybe.
struct ReleaseChoice {
  std::string label;  ///< The store's own, or a number such as "2.3" if it is inferred.
  Release older;      ///< The release itself, or the nearest before it.
  Release newer;      ///< The release itself, or the nearest after it. Absent if none is later.

  [[nodiscard]] bool is_inferred() const noexcept {
    return older && (!newer || older.index() != newer.index());
  }
  /// The one or two releases that answer for it, oldest first.
  [[nodiscard]] std::vector<Release> evidence() const;
  /// "2.4.3", "2.3 (inferred from 1.14.0 and 2.4.3)" or "2.21 (inferred from 2.19.1)".
  [[nodiscard]] std::string to_string() const;
};

/// kNotFound for a release before the store's first, and for one that never was, such as 1.16.
Result<ReleaseChoice> infer_release(List<Release> releases, std::string_view version);

struct Selection {
  Op op;            ///< In an inferred release, the older neighbour's definition.
  Release release;  ///< The one that `op` is from. Absent if the version was not a release.
  /// Empty if the version was not a release. Also inferred where Release::may_omit() the op.
  ReleaseChoice choice = {};
  Op newer_op = {};  ///< The newer neighbour's definition if there is one, and else `op`.
};

/// kNotFound, with that as the reason, if only one neighbour of an inferred release has the op.
Result<Selection> select_op(History history, std::string_view version);

/// Every op that has that version, sorted by name. For an inferred release, the older definition of
/// each op that both neighbours have.
Result<std::vector<Op>> select_ops(const Store& store, std::string_view version);
Result<std::vector<Op>> select_ops(const Store&& store, std::string_view version) = delete;

/// Those of `ops` whose name matches a pattern with `*`, `?` and `[a-z]`. kNotFound if none does.
Result<std::vector<Op>> select_named(const std::vector<Op>& ops, std::string_view pattern);

/// As Op::allowed_dtypes(), but a set that is false becomes an error.
Result<DTypeSet> select_dtypes(Op op, std::string_view name);

/// What one attr, input or output allows in a selection.
struct SelectedDTypes {
  std::string name;
  bool is_any = false;
  DTypeSet older;                  ///< What Selection::op allows by itself.
  std::vector<DTypeValue> listed;  ///< Unless `is_any`. In their declared order.
  std::vector<DTypeValue> maybe;   ///< Those that only one neighbour allows.
  DTypeMask mask;                  ///< Those of `listed`, or all that `is_any` stands for.
  Release only_in;                 ///< Absent unless only one neighbour has dtypes for the name.
};

/// For `name`, or without it for each `type` and `list(type)` attr.
Result<std::vector<SelectedDTypes>> selected_dtypes(const Selection& selection,
                                                    std::optional<std::string_view> name = {});

/// The release itself if its kernels are known, else the nearest whose are, or an absent one.
[[nodiscard]] Release nearest_with_kernels(List<Release> releases, const ReleaseChoice& choice,
                                           Device device) noexcept;

/// The release whose kernels say most about a selection: its own if they are known, else the
/// nearest that has the op and known kernels. For a version number, the newest such release with
/// that version. Absent if there is none.
[[nodiscard]] Release nearest_with_kernels(History history, const Selection& selection,
                                           Device device) noexcept;

/// As parse_dtype(), but it also knows the dtypes of a newer TensorFlow that the ops name.
Result<DTypeValue> select_dtype(History history, std::string_view name);
Result<DTypeValue> select_dtype(const Store& store, std::string_view name);
Result<DTypeValue> select_dtype(const Store&& store, std::string_view name) = delete;

}  // namespace ophist
