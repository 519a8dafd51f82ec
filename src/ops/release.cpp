// The view of a release.
#include "base/strings.hpp"
#include "ophist/store.hpp"
#include "ops/access.hpp"
#include "ops/kernel_records.hpp"

namespace ophist {

namespace detail {
namespace {

// TensorFlow makes `ops.pbtxt` from the public ops that its core registers. These are internal, or
// belong to XLA, DTensor, Lite, the quantizer, or the RPC and oneDNN kernels.
constexpr std::string_view kUnlistedPrefixes[] = {"_",
                                                  "Xla",
                                                  "DTensor",
                                                  "Rpc",
                                                  "DeleteRpc",
                                                  "TfLite",
                                                  "AudioMicrofrontend",
                                                  "CalibrationStatisticsSaver",
                                                  "CustomAggregator",
                                                  "DumpTensor",
                                                  "QuantizedConcatV2"};

}  // namespace
}  // namespace detail

using detail::Access;

std::string_view Release::label() const noexcept {
  return detail::read_slot(*this, OPHIST_SLOT(kRelease, label));
}

std::size_t Release::index() const noexcept {
  return Access::blob(*this)[OPHIST_SLOT(kRelease, index)];
}

std::size_t Release::op_count() const noexcept {
  return Access::blob(*this)[OPHIST_SLOT(kRelease, op_count)];
}

ReleaseTraits Release::traits() const noexcept {
  return {detail::read_slot(*this, OPHIST_SLOT(kRelease, graphdef_version)),
          detail::read_slot(*this, OPHIST_SLOT(kRelease, last_dtype)),
          detail::read_slot(*this, OPHIST_SLOT(kRelease, ignores_unknown_attrs)),
          detail::release_dtypes(Access::blob(*this)),
          detail::read_slot(*this, OPHIST_SLOT(kRelease, falls_back_to_xla)),
          detail::read_slot(*this, OPHIST_SLOT(kRelease, is_from_checkout))};
}

bool Release::is_added() const noexcept {
  return detail::read_slot(*this, OPHIST_SLOT(kRelease, is_added));
}

bool Release::has_dtype(DTypeValue dtype) const noexcept {
  const DTypeMask dtypes = detail::release_dtypes(Access::blob(*this));
  if (dtypes.empty() || dtype == DType::kInvalid) return true;
  if (dtype.code() == DType::kUnknown) return detail::has_unnamed_dtype(dtypes);
  const auto number = static_cast<detail::Cell>(dtype.code());
  return dtypes.has(static_cast<DType>(
      detail::is_ref_dtype(dtype.code()) ? number - detail::kRefOffset : number));
}

bool Release::knows_kernels(Device device) const noexcept {
  const detail::Cell devices = Access::blob(*this)[OPHIST_SLOT(kRelease, devices)];
  return (devices >> detail::device_index(device) & 1U) != 0;
}

bool Release::may_omit(std::string_view op) const noexcept {
  const detail::Blob record = Access::blob(*this);
  if (record[OPHIST_SLOT(kRelease, is_from_checkout)] == 0) return false;
  const History history = Access::history(record.block, op);
  if (!history || history.in(*this)) return false;
  for (const std::string_view prefix : detail::kUnlistedPrefixes) {
    if (detail::starts_with(op, prefix)) return true;
  }
  return history.is_test_op();
}

bool History::is_test_op() const noexcept {
  return detail::read_slot(*this, OPHIST_SLOT(kChain, is_test_op));
}

}  // namespace ophist
