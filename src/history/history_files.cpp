#include "history/history_files.hpp"

#include <utility>

#include "base/assert.hpp"
#include "ops/access.hpp"
#include "ops/freeze.hpp"

namespace ophist::detail {

Status HistoryFiles::read(const HistoryPath& history) {
  if (history.is_directory) {
    files_.reserve(history.files.size());
    return reader_.read_each(
        history.path, history.files,
        [this](std::string path, std::string_view bytes) { add(std::move(path), bytes); });
  }
  const Result<std::string_view> bytes = reader_.read(history.path);
  if (!bytes) return bytes.error();
  add(history.path, *bytes);
  return Done{};
}

Status HistoryFiles::decode(bool is_directory) {
  if (files_.empty()) return Done{};
  std::size_t total_size = 0;
  for (const OpFile& file : files_) total_size += size_as_text(file.bytes);
  Decoding decoding(total_size);
  std::vector<Origin> origins(files_.size());
  for (std::size_t i = 0; i < files_.size(); ++i) {
    OpFile& file = files_[i];
    const std::size_t first = decoding.ops.size();
    const Result<OpFormat> format = decode_ops(file.bytes, file.name, decoding);
    if (!format) return format.error();
    file.format = *format;
    file.keep_starts(decoding, first);
    if (is_directory && file.starts.empty()) return empty_history_file(file.name);
    origins[i].name = file.name;
    origins[i].end = decoding.ops.size();
  }
  definitions_.reserve(decoding.ops.size());
  for (const Item& op : decoding.ops) definitions_.push_back(op.ref);
  Result<Store> store = freeze(decoding.builder, decoding.ops, origins.data(), origins.size());
  if (!store) return store.error();
  store_ = std::move(*store);
  return Done{};
}

HistoryFiles::Found HistoryFiles::find(std::string_view op) {
  if (found_.empty()) index_ops();
  const std::size_t place = places_.find(op);
  return place < found_.size() ? found_[place] : Found();
}

// Freezing leaves each record where it was in the builder.
void HistoryFiles::index_ops() {
  places_.reset(store_.histories().size());
  auto definition = definitions_.rbegin();
  for (auto file = files_.rbegin(); file != files_.rend(); ++file) {
    for (std::size_t i = file->starts.size(); i-- > 0;) {
      const Op op = Access::op({Access::bytes(store_).data(), *definition++}, 0);
      OPHIST_ASSERT(store_.history(op.name()));
      if (places_.insert(op.name(), found_.size())) found_.push_back({&*file, i});
    }
  }
}

}  // namespace ophist::detail
