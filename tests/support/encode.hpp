// Binary protobuf for tests.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/schema.hpp"

namespace ophist::test {

std::string varint_field(std::uint32_t number, std::uint64_t value);
std::string bytes_field(std::uint32_t number, std::string_view bytes);

/// A text message of `type` as binary, field for field, with nothing packed.
std::string encode(const detail::Message& type, std::string_view text);

}  // namespace ophist::test
