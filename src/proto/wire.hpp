// Protobuf's binary encoding.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/words.hpp"

namespace ophist::detail {

enum class WireType : std::uint8_t { kVarint, kFixed64, kBytes, kGroup, kGroupEnd, kFixed32 };

constexpr std::uint32_t wire_tag(std::uint32_t number, WireType type) {
  return number << 3 | static_cast<std::uint32_t>(type);
}

struct WireField {
  const char* start = nullptr;  ///< Of its tag.
  std::uint32_t tag = 0;
  std::uint64_t value = 0;  ///< Of a varint or a fixed-size field.
  std::string_view bytes;   ///< Of a length-delimited field or a group.

  [[nodiscard]] std::uint32_t number() const { return tag >> 3; }
  [[nodiscard]] WireType type() const { return static_cast<WireType>(tag & 7U); }
};

/// Reads the fields of one message. On bad bytes it keeps the problem and moves to the end.
class WireReader {
 public:
  explicit WireReader(std::string_view bytes) : p_(bytes.data()), end_(p_ + bytes.size()) {}

  [[nodiscard]] bool at_end() const { return p_ == end_; }
  [[nodiscard]] const char* position() const { return p_; }
  /// Null if there is none.
  [[nodiscard]] const char* problem() const { return problem_; }

  /// False at the end, and on a problem, when `field.start` is where that is.
  OPHIST_INLINE bool next(WireField& field) {
    if (p_ == end_) return false;
    field.start = p_;
    read_tag(field);
    read_value(field);
    return problem_ == nullptr;
  }

  OPHIST_INLINE std::uint64_t varint() {
    if (OPHIST_LIKELY(p_ != end_ && static_cast<unsigned char>(*p_) < 0x80)) {
      return static_cast<unsigned char>(*p_++);
    }
    return long_varint();
  }

  template <class Number>
  Number fixed() {
    const std::string_view bytes = take(sizeof(Number));
    return bytes.empty() ? 0 : load_as<Number>(bytes.data());
  }

 private:
  OPHIST_INLINE void read_tag(WireField& field) {
    const std::uint64_t tag = varint();
    field.tag = static_cast<std::uint32_t>(tag);
    if (OPHIST_UNLIKELY(tag < 8 || tag != field.tag)) fail("this is not a field number");
  }

  OPHIST_INLINE void read_value(WireField& field) {
    if (field.type() == WireType::kBytes) {
      field.bytes = take(varint());
    } else if (field.type() == WireType::kVarint) {
      field.value = varint();
    } else {
      read_rare_value(field, 0);
    }
  }

  OPHIST_INLINE std::string_view take(std::uint64_t size) {
    if (OPHIST_UNLIKELY(size > static_cast<std::size_t>(end_ - p_))) {
      fail("this field runs past the end of its message; the file may have been cut short");
      size = 0;
    }
    const std::string_view bytes(p_, static_cast<std::size_t>(size));
    p_ += size;
    return bytes;
  }

  void fail(const char* problem) {
    if (problem_ == nullptr) problem_ = problem;
    p_ = end_;
  }

  std::uint64_t long_varint();
  void read_rare_value(WireField& field, std::size_t depth);
  void read_group(WireField& group, std::size_t depth);

  const char* p_;
  const char* end_;
  const char* problem_ = nullptr;
};

void append_varint(std::string& out, std::uint64_t value);

}  // namespace ophist::detail
