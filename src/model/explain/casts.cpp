// Which dtype to compute in, where a node's own is refused.
#include <algorithm>

#include "model/explain/diagnosis.hpp"

namespace ophist::detail {
namespace {

struct CastChoice {
  DTypeMask from;
  Cast cast;
};

constexpr DTypeMask kShortIntegers = {DType::kBool,  DType::kInt2,  DType::kUInt2,
                                      DType::kInt4,  DType::kUInt4, DType::kInt8,
                                      DType::kUInt8, DType::kInt16, DType::kUInt16};
constexpr DTypeMask kShortFloats = {DType::kHalf,           DType::kBFloat16,
                                    DType::kFloat8E5M2,     DType::kFloat8E4M3FN,
                                    DType::kFloat8E4M3FNUZ, DType::kFloat8E4M3B11FNUZ,
                                    DType::kFloat8E5M2FNUZ, DType::kFloat4E2M1FN};
constexpr DTypeMask kIntegers32 = {DType::kInt32, DType::kUInt32};
constexpr DTypeMask kIntegers64 = {DType::kInt64, DType::kUInt64};

// Best first.
constexpr CastChoice kCastChoices[] = {
    {kShortIntegers, {DType::kInt32, true}},
    {kShortIntegers | kIntegers32, {DType::kInt64, true}},
    {kShortIntegers | kShortFloats, {DType::kFloat, true}},
    {kShortIntegers | kShortFloats | kIntegers32 | DTypeMask{DType::kFloat},
     {DType::kDouble, true}},
    {{DType::kComplex64}, {DType::kComplex128, true}},
    {kIntegers64, {DType::kInt64, false}},
    {kIntegers32 | kIntegers64, {DType::kInt32, false}},
    {kIntegers64, {DType::kDouble, false}},
    {kIntegers32 | kIntegers64 | DTypeMask{DType::kDouble}, {DType::kFloat, false}},
    {{DType::kComplex128}, {DType::kComplex64, false}},
};

// What the message itself lists is surer than any guess at its release.
bool message_allows(const Diagnosis& diagnosis, DType dtype, bool has_suspects) {
  const Logged& logged = diagnosis.logged();
  if (logged.allowed) {
    const std::vector<std::string>& values = logged.allowed->front;
    return std::count(values.begin(), values.end(), dtype_name(dtype)) != 0;
  }
  if (logged.has_all_kernels) {
    return logged_kernel_dtypes(logged, to_string(diagnosis.devices()[0]), logged.attr).has(dtype);
  }
  return has_suspects;
}

}  // namespace

std::optional<Cast> choose_cast(const Diagnosis& diagnosis, const std::vector<Release>& suspects) {
  const std::optional<DType> refused = logged_dtype(diagnosis.logged().value);
  if (!refused) return std::nullopt;
  for (const CastChoice& choice : kCastChoices) {
    const DType dtype = choice.cast.to;
    const auto runs_in = [&](Release release) {
      const Op op = diagnosis.history().in(release);
      const DTypeSet allowed = attr_or_type_of_input(op, diagnosis.logged().attr).allowed_dtypes();
      return allowed.allows(dtype) == Answer::kYes && !diagnosis.lacks_kernel_in(release, dtype);
    };
    if (choice.from.has(*refused) && dtype != *refused &&
        message_allows(diagnosis, dtype, !suspects.empty()) &&
        std::all_of(suspects.begin(), suspects.end(), runs_in)) {
      return choice.cast;
    }
  }
  return std::nullopt;
}

}  // namespace ophist::detail
