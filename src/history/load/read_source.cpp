#include "history/load/read_source.hpp"

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "history/history_paths.hpp"
#include "ops/access.hpp"
#include "ops/snapshot.hpp"

namespace ophist::detail {

bool SourceFiles::is_snapshot() const {
  return !is_directory && detail::is_snapshot(inputs[0].bytes);
}

std::size_t SourceFiles::text_size() const {
  std::size_t size = 0;
  for (const Input& input : inputs) size += size_as_text(input.bytes);
  return size;
}

OPHIST_COLD void SourceFiles::record_in(Store& store) const {
  const std::string_view text = name;
  Access::sources(store).emplace_back(text);
  if (is_path) Access::paths(store).emplace_back(text);
}

OPHIST_COLD Result<SourceFiles> read_source(const std::string& path, FileReader& reader) {
  const auto history = find_history(path);
  if (!history) return history.error();
  SourceFiles source{
      display_name(history->path), path != "-", history->is_directory,
      std::vector<SourceFiles::Input>(std::max<std::size_t>(history->files.size(), 1))};
  SourceFiles::Input* input = source.inputs.data();
  if (!source.is_directory) {
    const auto bytes = reader.read(history->path);
    if (!bytes) return bytes.error();
    input->name = source.name;
    input->bytes = *bytes;
    return source;
  }
  if (history->files.empty()) {
    return file_error(ErrorCode::kFile, history->path,
                      "this directory is empty of *.pbtxt files, and is no TensorFlow checkout");
  }
  const Status status = reader.read_each(history->path, history->files,
                                         [&](std::string file, std::string_view bytes) {
                                           input->name.swap(file);
                                           input++->bytes = bytes;
                                         });
  if (!status) return status.error();
  return source;
}

OPHIST_COLD Status decode_source(SourceFiles& source, Decoding& decoding,
                                 std::vector<Origin>& origins, CppPolicy cpp) {
  for (SourceFiles::Input& input : source.inputs) {
    const std::size_t before = decoding.ops.size();
    if (const auto format = decode_ops(input.bytes, input.name, decoding, cpp); !format) {
      return format.error();
    }
    if (source.is_directory && decoding.ops.size() == before) return empty_history_file(input.name);
    origins.push_back({std::move(input.name), decoding.ops.size()});
  }
  return Done{};
}

OPHIST_COLD Result<Store> load_alone(SourceFiles& source, CppPolicy cpp) {
  const auto build = [&]() -> Result<Store> {
    if (source.is_snapshot()) return copy_snapshot(source.inputs[0].bytes, source.name);
    Decoding decoding(source.text_size(), Interning::kMost);
    std::vector<Origin> origins;
    origins.reserve(source.inputs.size());
    if (Status status = decode_source(source, decoding, origins, cpp); !status)
      return status.error();
    return freeze(decoding.builder, decoding.ops, origins.data(), origins.size());
  };
  Result<Store> store = build();
  if (store) source.record_in(*store);
  return store;
}

}  // namespace ophist::detail
