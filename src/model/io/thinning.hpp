// Reading a binary model without its weights, and putting them back into a copy.
//
// A thinned model is valid protobuf, and differs from its file in two ways. Each tensor larger than
// kLargestKeptBulk is a stub: the field kSkippedBulk, and the tensor's dtype and shape. The
// lengths of the messages around a stub are smaller, but padded to take the bytes that they did.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "base/buffer.hpp"
#include "base/platform.hpp"
#include "ophist/result.hpp"

namespace ophist::detail {

struct ByteRange {
  std::size_t offset = 0;
  std::size_t size = 0;

  [[nodiscard]] std::size_t end() const { return offset + size; }
};

/// One tensor that was left out. The value of kSkippedBulk in its stub counts the cuts from 1.
struct Cut {
  ByteRange stub;     ///< In the thinned bytes.
  ByteRange weights;  ///< In the file.
};

struct Thinned {
  Buffer<char, 1> bytes;
  std::vector<Cut> cuts;
};

/// Reads the `size` bytes of `file`, which errors call `path`. Bytes that are not protobuf are no
/// error here: they are kept, for the decoder to say what is wrong.
Status read_thinned(const File& file, std::size_t size, const std::string& path, Thinned& thinned);

/// Where a byte of the thinned model is in its file.
std::size_t file_offset(const std::vector<Cut>& cuts, std::size_t thinned_offset);

/// One step in making a thinned model whole: `range` gives way to `length` or else to `weights`.
struct Restoration {
  ByteRange range;
  std::string length;  ///< A varint.
  ByteRange weights;   ///< In the file.
};

/// The steps, in order, for a thinned model that may have been edited since.
std::vector<Restoration> plan_restoration(std::string_view edited, const std::vector<Cut>& cuts);

}  // namespace ophist::detail
