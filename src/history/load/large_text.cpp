#include "history/load/large_text.hpp"

#include <cstring>
#include <memory>
#include <string_view>

#include "base/platform.hpp"
#include "history/decode_ops.hpp"
#include "history/load/read_source.hpp"
#include "ophist/limits.hpp"
#include "ops/freeze.hpp"

namespace ophist::detail {
namespace {

// A window stays in the processor's cache. But the span cache starts afresh with each one, which
// costs more than it saves unless the file is large.
constexpr std::size_t kWindowSize = std::size_t{256} << 10;
constexpr std::size_t kSmallestWindowedFile = std::size_t{4} << 20;

// The part of a full window that ends before its last definition. If that part parses alone, then
// the cut is outside every string and message, so the parts mean what the whole does.
std::string_view whole_definitions(std::string_view window) {
  return window.substr(0, window.rfind("\nop {") + 1);
}

bool decode_windows(const File& file, Decoding& decoding) {
  const std::unique_ptr<char[]> window(new char[kWindowSize]);
  for (std::size_t size = 0, count = 1; count != 0;) {
    if (file.read(window.get() + size, kWindowSize - size, count)) return false;
    size += count;
    if (count != 0 && size != kWindowSize) continue;
    std::string_view text(window.get(), size);
    if (count != 0) text = whole_definitions(text);
    if (text.empty()) return false;
    const Result<OpFormat> format = decode_ops(text, {}, decoding, refuse_cpp);
    if (!format || *format != OpFormat::kText) return false;
    decoding.cache.clear();
    size -= text.size();
    std::memmove(window.get(), window.get() + text.size(), size);
  }
  return true;
}

}  // namespace

OPHIST_COLD std::optional<Store> load_large_text(const std::string& path) {
  const std::optional<FileStamp> stamp = path == "-" ? std::nullopt : stamp_of(path);
  if (!stamp || stamp->size < kSmallestWindowedFile || stamp->size > kMaxInputBytes)
    return std::nullopt;
  File file;
  if (file.open_to_read(path)) return std::nullopt;
  Decoding decoding(static_cast<std::size_t>(stamp->size), Interning::kMost);
  if (!decode_windows(file, decoding) || file.stamp() != stamp) return std::nullopt;
  const Origin origin{path, decoding.ops.size()};
  Result<Store> store = freeze(decoding.builder, decoding.ops, &origin, 1);
  if (!store) return std::nullopt;
  SourceFiles{path, /*is_path=*/true, /*is_directory=*/false, {}}.record_in(*store);
  return std::move(*store);
}

}  // namespace ophist::detail
