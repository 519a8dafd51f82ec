#include "ophist/dtype.hpp"

#include <algorithm>
#include <bitset>

#include "base/strings.hpp"
#include "ops/access.hpp"
#include "ops/attr_kind.hpp"
#include "ops/enums.hpp"

namespace ophist {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!detail::equal_ignoring_case(text.substr(0, prefix.size()), prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::optional<DType> parse_plain_dtype(std::string_view name) {
  if (detail::equal_ignoring_case(name, "float16")) return DType::kHalf;
  if (detail::equal_ignoring_case(name, "float32")) return DType::kFloat;
  if (detail::equal_ignoring_case(name, "float64")) return DType::kDouble;
  for (auto dtype = DType::kFloat; !dtype_name(dtype).empty();
       dtype = static_cast<DType>(static_cast<int>(dtype) + 1)) {
    if (detail::equal_ignoring_case(dtype_name(dtype).substr(3), name)) return dtype;
  }
  return std::nullopt;
}

bool has_mask_bit(DTypeValue dtype) {
  return static_cast<std::uint32_t>(dtype.code()) < detail::kMaskedDTypes;
}

List<DTypeValue> declared_dtypes(detail::Blob attr_or_arg) {
  using detail::Access;
  if (attr_or_arg.tag() == detail::schema::kArg.tag) {  // Its slot serves as a list of one.
    return Access::list<DTypeValue>(attr_or_arg.at(attr_or_arg.ref + OPHIST_SLOT(kArg, type)), 1);
  }
  return Access::list<DTypeValue>(
      listed_dtypes(attr_or_arg.child(OPHIST_SLOT(kAttr, allowed_values))));
}

}  // namespace

std::string_view dtype_name(DType dtype) noexcept {
  return detail::schema::kDataType.name(static_cast<detail::Cell>(dtype));
}

std::optional<DType> parse_dtype(std::string_view name) noexcept {
  if (!take_prefix(name, "tf.")) take_prefix(name, "DT_");
  constexpr std::string_view kSuffix = "_ref";
  const bool is_ref =
      name.size() > kSuffix.size() &&
      detail::equal_ignoring_case(name.substr(name.size() - kSuffix.size()), kSuffix);
  if (is_ref) name.remove_suffix(kSuffix.size());
  const auto plain = parse_plain_dtype(name);
  if (!plain || !is_ref) return plain;
  return static_cast<DType>(static_cast<detail::Cell>(*plain) + detail::kRefOffset);
}

std::string DTypeValue::name() const {
  const std::string_view name = code_ == DType::kUnknown ? unknown_name_ : dtype_name(code_);
  return name.empty() ? std::to_string(static_cast<std::int32_t>(code_)) : std::string(name);
}

List<DTypeValue> DTypeSet::listed() const noexcept {
  const List<DTypeValue> declared = declared_dtypes({block_, ref_});
  const DTypeMask mask = DTypeMask::from_bits(mask_);
  const auto is_kept = [&](DTypeValue dtype) {
    return has_mask_bit(dtype) ? mask.has(dtype.code()) : !lacks_unnamed_;
  };
  if (!is_limited_ || std::all_of(declared.begin(), declared.end(), is_kept)) return declared;
  return detail::Access::only(declared, mask);
}

bool DTypeSet::allows_unmasked(DTypeValue dtype) const noexcept {
  if (lacks_unnamed_) return false;
  if (is_any()) return !detail::is_ref_dtype(dtype.code());
  const List<DTypeValue> items = listed();
  return std::find(items.begin(), items.end(), dtype) != items.end();
}

List<DTypeValue> detail::Access::only(List<DTypeValue> dtypes, DTypeMask mask) {
  DTypeMask kept;
  for (const DTypeValue dtype : dtypes) kept = kept | (mask & DTypeMask{dtype.code()});
  dtypes.only = kept.bits();
  dtypes.size_ = static_cast<std::uint32_t>(std::bitset<64>(kept.bits()).count());
  return dtypes;
}

DTypeValue detail::Access::kept_dtype(const List<DTypeValue>& dtypes, std::size_t index) {
  if (index >= dtypes.size()) return {};
  DTypeMask unseen = DTypeMask::from_bits(dtypes.only);
  for (std::size_t i = 0;; ++i) {
    const auto dtype = static_cast<DType>(blob(dtypes).item(i));
    if (unseen.has(dtype) && index-- == 0) return dtype;
    unseen = unseen - DTypeMask{dtype};
  }
}

DTypeMask DTypeMask::of(const DTypeSet& dtypes) noexcept {
  const DTypeMask mask = from_bits(detail::Access::mask(dtypes));
  return dtypes.is_any() ? mask & named() : mask;
}

DType DTypeMask::last() const noexcept {
  int number = 0;
  while (bits_ >> number > 1) ++number;
  return static_cast<DType>(number);
}

std::vector<DType> DTypeMask::to_vector() const {
  std::vector<DType> dtypes;
  for (std::uint32_t number = 1; number < detail::kMaskedDTypes; ++number) {
    if (has(static_cast<DType>(number))) dtypes.push_back(static_cast<DType>(number));
  }
  return dtypes;
}

}  // namespace ophist
