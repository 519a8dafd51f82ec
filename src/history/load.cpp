// One source with no label. Releases and merging are in load/, so that these link none of that.
#include "ophist/load.hpp"

#include "base/errors.hpp"
#include "history/decode_ops.hpp"
#include "history/load/large_text.hpp"
#include "history/load/read_source.hpp"
#include "ops/access.hpp"
#include "ops/snapshot.hpp"

namespace ophist {
namespace detail {
namespace {

// One buffer needs none of load_alone()'s lists, which would cost as much as parsing a small file.
Result<Store> parse_op_list(std::string_view bytes, std::string_view name) {
  Decoding decoding(size_as_text(bytes), Interning::kMost);
  if (const auto decoded = decode_ops(bytes, name, decoding, refuse_cpp); !decoded)
    return decoded.error();
  const Origin origin{std::string(name), decoding.ops.size()};
  return freeze(decoding.builder, decoding.ops, &origin, 1);
}

}  // namespace
}  // namespace detail

Result<Store> load(std::string_view path) {
  return detail::guarded([&]() -> Result<Store> {
    const std::string file(path);
    if (auto store = detail::load_large_text(file)) return std::move(*store);
    detail::FileReader reader;
    auto source = detail::read_source(file, reader);
    if (!source) return source.error();
    return detail::load_alone(*source, detail::refuse_cpp);
  });
}

Result<Store> parse(std::string_view bytes, std::string_view name) {
  return detail::guarded([&] {
    Result<Store> store = detail::is_snapshot(bytes) ? detail::copy_snapshot(bytes, name)
                                                     : detail::parse_op_list(bytes, name);
    if (store) detail::Access::sources(*store).emplace_back(name);
    return store;
  });
}

}  // namespace ophist
