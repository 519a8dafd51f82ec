// Ops as text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ophist/op.hpp"
#include "ophist/result.hpp"
#include "ophist/store.hpp"

namespace ophist {

/// Every definition of every op, sorted by name and then oldest first.
Result<std::vector<Op>> all_definitions(const Store& store);
Result<std::vector<Op>> all_definitions(const Store&& store) = delete;

/// An OpList in canonical text, byte for byte as TensorFlow writes it.
Result<std::string> to_text(const std::vector<Op>& ops, Docs docs = Docs::kAll);
/// Every definition of one op, oldest first.
Result<std::string> to_text(History history, Docs docs = Docs::kAll);
/// Every definition of every op, sorted by name.
Result<std::string> to_text(const Store& store, Docs docs = Docs::kAll);

/// One line for people: `[1, 2]`, `"SAME"`, `DT_FLOAT`, `[2,?]`. Long values are cut short.
[[nodiscard]] std::string summarize(Value value);
/// The type of an arg: `float`, `T`, `N * T`, `Ref(T)`.
[[nodiscard]] std::string summarize(Arg arg);
/// An attr's type with its constraints and default: `list(int) >= 4`, `type in {half} = half`.
[[nodiscard]] std::string summarize(Attr attr);
/// `half, float`, `no dtype`, `any dtype`, or `any dtype that the release has`.
[[nodiscard]] std::string summarize(const DTypeSet& dtypes);
/// `half, float`, or `no dtype`.
[[nodiscard]] std::string summarize(const std::vector<DTypeValue>& dtypes);
[[nodiscard]] std::string summarize(DTypeMask dtypes);
/// `half` for DT_HALF. A name that this build does not know stays as it is.
[[nodiscard]] std::string summarize(DTypeValue dtype);

/// The names of the op's flags that are set, such as "is_stateful".
[[nodiscard]] std::vector<std::string_view> flag_names(Op op);

/// The fields in `op` that this build does not know, each as `path.to.field: value`.
[[nodiscard]] std::vector<std::string> unknown_fields(Op op);

}  // namespace ophist
