#include "history/decode_ops.hpp"

namespace ophist::detail {

Result<OpFormat> decode_ops(std::string_view bytes, std::string_view name, Decoding& decoding) {
  const auto encoding = decode_op_list(bytes, name, decoding);
  if (!encoding) return encoding.error();
  return *encoding == Encoding::kText ? OpFormat::kText : OpFormat::kBinary;
}

}  // namespace ophist::detail
