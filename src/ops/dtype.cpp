#include "ophist/dtype.hpp"

#include <algorithm>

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
  using detail::Access;
  const detail::Blob record{block_, ref_};
  if (record.tag() == detail::schema::kArg.tag) {  // Its slot serves as a list of one.
    return Access::list<DTypeValue>(record.at(ref_ + OPHIST_SLOT(kArg, type)), 1);
  }
  return Access::list<DTypeValue>(listed_dtypes(record.child(OPHIST_SLOT(kAttr, allowed_values))));
}

bool DTypeSet::allows_unmasked(DTypeValue dtype) const noexcept {
  if (is_any()) return !detail::is_ref_dtype(dtype.code());
  const List<DTypeValue> items = listed();
  return std::find(items.begin(), items.end(), dtype) != items.end();
}

}  // namespace ophist
