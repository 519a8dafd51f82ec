// Writes text as libprotobuf's TextFormat lays it out.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "ophist/pbtxt/scalar.hpp"
#include "ophist/result.hpp"

namespace ophist::pbtxt {

/// The first mistake, such as a name that could not be read back, is kept for finish() to return.
class Writer {
 public:
  Writer() noexcept;
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  Writer(Writer&&) = delete;
  Writer& operator=(Writer&&) = delete;
  ~Writer();

  void begin(std::string_view name) noexcept;
  void end() noexcept;

  /// For both `string` and `bytes` fields.
  void write_string(std::string_view name, std::string_view bytes) noexcept;
  void write_int(std::string_view name, std::int64_t value) noexcept;
  void write_uint(std::string_view name, std::uint64_t value) noexcept;
  void write_float(std::string_view name, float value) noexcept;
  void write_double(std::string_view name, double value) noexcept;
  void write_bool(std::string_view name, bool value) noexcept;
  void write_enum(std::string_view name, std::string_view value) noexcept;
  /// A value as a Reader or a Document gave it.
  void write(std::string_view name, const Scalar& value) noexcept;

  /// The text, once every begin() has had its end(). The writer is then empty again.
  Result<std::string> finish() noexcept;

 private:
  struct State;
  template <class Write>
  void attempt(const Write& write) noexcept;

  State* state_;  // Owned. Null if it could not be allocated.
};

}  // namespace ophist::pbtxt
