// Look-ups from what a person typed. Each fails with kNotFound and says what is there instead.
//
// A version is written as one of:
//   3                      the op's third definition
//   2.15, 2.15.0, v2.15    a release; any patch number selects its minor release
//   LABEL                  a release with that label
//   latest                 the newest release if there are releases, else the last definition
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ophist/result.hpp"
#include "ophist/store.hpp"

namespace ophist {

Result<History> select_history(const Store& store, std::string_view op);
Result<History> select_history(const Store&& store, std::string_view op) = delete;

Result<Release> select_release(List<Release> releases, std::string_view version);

struct Selection {
  Op op;
  Release release;  ///< Absent if the version was not a release.
};

Result<Selection> select_op(History history, std::string_view version);

/// Every op that has that version, sorted by name.
Result<std::vector<Op>> select_ops(const Store& store, std::string_view version);
Result<std::vector<Op>> select_ops(const Store&& store, std::string_view version) = delete;

/// As Op::allowed_dtypes(), but a set that is false becomes an error.
Result<DTypeSet> select_dtypes(Op op, std::string_view name);

/// As parse_dtype(), but it also knows the dtypes of a newer TensorFlow that the ops name.
Result<DTypeValue> select_dtype(History history, std::string_view name);
Result<DTypeValue> select_dtype(const Store& store, std::string_view name);
Result<DTypeValue> select_dtype(const Store&& store, std::string_view name) = delete;

}  // namespace ophist
