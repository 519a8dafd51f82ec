// Decoding a file whose encoding is not known.
#pragma once

#include <string_view>

#include "message/builder.hpp"
#include "message/items.hpp"
#include "message/span_cache.hpp"
#include "ophist/result.hpp"

namespace ophist::detail {

/// The state of one load, which may decode many files. They must all outlive it.
struct Decoding {
  /// `text_size` is the sum of size_as_text() over the inputs.
  /// Releases need Interning::kAll, to find the definitions that they share. A history does not.
  explicit Decoding(std::size_t text_size, Interning interning = Interning::kAll)
      : builder(text_size, interning), cache(text_size) {}

  Builder builder;
  SpanCache cache;
  Items ops;  ///< Those at the top of each OpList, in order.
};

enum class Encoding { kText, kBinary };

/// A first guess. It is not proof: a binary message starts with a line feed more often than not.
Encoding likely_encoding(std::string_view bytes);

/// About how long the same would be as text, for sizing tables.
inline std::size_t size_as_text(std::string_view bytes) {
  return bytes.size() * (likely_encoding(bytes) == Encoding::kBinary ? 4 : 1);
}

/// Calls `decode(encoding)`, which returns a Status, for the likely encoding and then if need be
/// for the other. If both fail, the error is that of the likely one.
template <class Decode>
Result<Encoding> decode_either(std::string_view bytes, const Decode& decode) {
  const Encoding likely = likely_encoding(bytes);
  Status status = decode(likely);
  if (status) return likely;
  const Encoding other = likely == Encoding::kText ? Encoding::kBinary : Encoding::kText;
  if (status.error().code == ErrorCode::kMalformed && decode(other)) return other;
  return std::move(status).error();
}

/// Adds the definitions of a text or binary OpList to `decoding`. Errors call the bytes `name`.
Result<Encoding> decode_op_list(std::string_view bytes, std::string_view name, Decoding& decoding);

}  // namespace ophist::detail
