#include "model/check/added_attrs.hpp"

#include "message/decode.hpp"
#include "model/check/added_attr_lines.hpp"
#include "ops/access.hpp"
#include "ops/value_schema.hpp"

namespace ophist::detail {

Value AddedAttrs::default_of(std::string_view op, std::string_view attr) {
  constexpr std::size_t kLongestOpName = 100;  // Of any in the lines, and more.
  if (op.size() > kLongestOpName) return {};
  const std::string key = '\n' + std::string(op) + '.' + std::string(attr) + ' ';
  const auto [entry, is_new] = defaults_.try_emplace(key);
  if (!is_new) return entry->second;

  const std::string_view lines(kAddedAttrLines, sizeof kAddedAttrLines - 1);
  const std::size_t start = lines.find(key);
  if (start == std::string_view::npos) return {};
  const std::string_view rest = lines.substr(start + key.size());
  Builder& block = blocks_.emplace_back();
  const Result<Ref> value = decode_text(schema::kValue, rest.substr(0, rest.find('\n')), {}, block);
  if (value) entry->second = Access::view<Value>(block.blob(*value));
  return entry->second;
}

}  // namespace ophist::detail
