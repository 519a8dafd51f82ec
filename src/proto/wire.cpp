#include "proto/wire.hpp"

#include "ophist/limits.hpp"

namespace ophist::detail {

std::uint64_t WireReader::long_varint() {
  std::uint64_t value = 0;
  for (unsigned shift = 0; shift < 64 && p_ != end_; shift += 7) {
    const auto byte = static_cast<unsigned char>(*p_++);
    value |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return value;
  }
  fail("a number in this field has no end; the file may have been cut short");
  return 0;
}

void WireReader::read_rare_value(WireField& field, std::size_t depth) {
  switch (field.type()) {
    case WireType::kFixed32:
      field.value = fixed<std::uint32_t>();
      break;
    case WireType::kFixed64:
      field.value = fixed<std::uint64_t>();
      break;
    case WireType::kGroup:
      read_group(field, depth + 1);
      break;
    default:
      fail("this field has no valid wire type");
  }
}

OPHIST_COLD void WireReader::read_group(WireField& group, std::size_t depth) {
  if (depth > kMaxNesting) return fail("groups are nested past the limit");
  const char* const first = p_;
  for (WireField field; p_ != end_;) {
    const char* const last = p_;
    read_tag(field);
    if (field.tag == wire_tag(group.number(), WireType::kGroupEnd)) {
      group.bytes = {first, static_cast<std::size_t>(last - first)};
      return;
    }
    if (field.type() == WireType::kGroup) {
      read_group(field, depth + 1);
    } else {
      read_value(field);
    }
  }
  fail("this group is never closed");
}

void append_varint(std::string& out, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) out += static_cast<char>(value | 0x80U);
  out += static_cast<char>(value);
}

}  // namespace ophist::detail
