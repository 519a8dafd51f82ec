// One logged message, set against the releases of a store.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/explain/logged.hpp"
#include "ophist/explain.hpp"
#include "ophist/kernels.hpp"

namespace ophist::detail {

class Diagnosis {
 public:
  /// Where the message does not give the op's whole name, but only one op fits it, takes that op.
  Diagnosis(Logged logged, const Store& store);

  [[nodiscard]] const Logged& logged() const { return logged_; }
  [[nodiscard]] const Store& store() const { return *store_; }
  /// Absent if no release has the op, or if it is not known which op it is.
  [[nodiscard]] History history() const { return history_; }
  /// The refused dtype. Empty if the value is not one.
  [[nodiscard]] std::optional<DType> dtype() const { return logged_dtype(logged_.value); }

  /// Those of the node's devices whose kernels a store can know. By default, the CPU.
  [[nodiscard]] std::vector<Device> devices() const;
  /// The best answer on any of devices(), for the node with `dtype` in place of the refused one.
  [[nodiscard]] HasKernel kernel_in(Release release, std::optional<DType> dtype = {}) const;
  /// Whether the store has the release's kernels, and none of them is sure to run the node.
  [[nodiscard]] bool lacks_kernel_in(Release release, std::optional<DType> dtype = {}) const;
  /// Whether the message shows enough of the node to judge it.
  [[nodiscard]] bool can_judge() const { return can_judge_; }

  /// Whether the release is known to take the node.
  [[nodiscard]] bool accepts(Release release) const;

 private:
  void identify_op();
  void blame_dtype();
  [[nodiscard]] bool allows_value(Op op, Release release) const;

  [[nodiscard]] bool allows_settings(Op op) const;
  [[nodiscard]] bool shows_enough_settings() const;

  Logged logged_;
  const Store* store_;
  History history_;
  bool can_judge_ = false;
};

/// The dtypes that the logged kernels for `device` take for `attr`, with those for every device.
DTypeMask logged_kernel_dtypes(const Logged& logged, std::string_view device,
                               std::string_view attr);

/// The attr called `name`, or the one that sets the dtype of the input called that.
Attr attr_or_type_of_input(Op op, std::string_view name);

/// Whether `logged` is, as far as it goes, the list of values that `attr` allows.
bool lists_allowed_values(const LoggedList& logged, Attr attr);

/// Sets `suspects` and `suspicion`. In suspects.cpp.
void name_suspects(const Diagnosis& diagnosis, ExplainedError& error);

struct Cast {
  DType to;
  bool is_exact;  ///< It holds every value of the refused dtype.
};

/// The best dtype that the failing release both allows and can run. In casts.cpp.
std::optional<Cast> choose_cast(const Diagnosis& diagnosis, const std::vector<Release>& suspects);

/// Sets `message` and `advice`, once all else is set. In advice.cpp.
void advise(const Diagnosis& diagnosis, ExplainedError& error);

}  // namespace ophist::detail
