#include "ophist/op_list.hpp"

#include <utility>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/platform.hpp"
#include "history/find_ops.hpp"
#include "history/op_file.hpp"
#include "history/source/decode_source.hpp"
#include "ops/access.hpp"

namespace ophist {

struct OpList::Data {
  Status decode() {
    detail::Decoding decoding(detail::size_as_text(file.bytes));
    const Result<detail::OpFormat> format = detail::decode_ops(file.bytes, file.name, decoding);
    if (!format) return format.error();
    keep(*format, decoding);
    return Done{};
  }

  // As decode(), for a file that is C++ by its name and need not register anything.
  Status decode_any_source() {
    if (detail::is_wide_or_binary(file.bytes)) return decode();
    if (!detail::may_register_ops(file.bytes)) return Done{};
    detail::Decoding decoding(file.bytes.size());
    Status status = detail::decode_cpp_source(file.bytes, file.name, decoding);
    if (status) keep(detail::OpFormat::kSource, decoding);
    return status;
  }

  void keep(detail::OpFormat format, detail::Decoding& decoding) {
    file.format = format;
    file.keep_starts(decoding, 0);
    block = decoding.builder.release(0);
    ops.reserve(decoding.ops.size());
    for (const detail::Item& op : decoding.ops) {
      ops.push_back(detail::Access::op({block.get(), op.ref}, 0));
    }
  }

  // Adds the list of each of `paths`, but for sources that register nothing.
  static Status add_files(const std::vector<std::string>& paths, std::vector<OpList>& lists) {
    for (const std::string& path : paths) {
      Result<OpList> list = read(path);
      if (!list) return list.error();
      Data& data = *list->data_;
      const bool is_source = detail::is_source_name(path);
      if (Status status = is_source ? data.decode_any_source() : data.decode(); !status) {
        return status;
      }
      if (!is_source || !data.ops.empty()) lists.push_back(std::move(*list));
    }
    return Done{};
  }

  static Status add_directory(const std::string& directory, std::vector<OpList>& lists) {
    const std::size_t before = lists.size();
    for (const auto find : {detail::find_sources, detail::find_text_lists}) {
      const Result<std::vector<std::string>> paths = find(directory);
      if (!paths) return paths.error();
      Status status = add_files(*paths, lists);
      if (!status || lists.size() > before) return status;
    }
    return Done{};
  }

  detail::FileReader reader;
  detail::OpFile file;
  bool has_path = false;
  detail::Allocation<detail::Cell> block;
  std::vector<Op> ops;
};

// A list that has its bytes, and is still to be decoded.
Result<OpList> OpList::read(const std::string& path) {
  OpList list(new Data);
  const auto bytes = list.data_->reader.read(path);
  if (!bytes) return bytes.error();
  list.data_->file = {detail::display_name(path), *bytes};
  list.data_->has_path = path != "-";
  return list;
}

Result<OpList> OpList::load(std::string_view path) {
  return detail::guarded([&]() -> Result<OpList> {
    Result<OpList> list = read(std::string(path));
    if (!list) return list;
    if (Status status = list->data_->decode(); !status) return std::move(status).error();
    return list;
  });
}

Result<std::vector<OpList>> OpList::load_all(const std::vector<std::string>& paths) {
  return detail::guarded([&]() -> Result<std::vector<OpList>> {
    std::vector<OpList> lists;
    for (const std::string& path : paths) {
      const bool is_directory =
          path != "-" && detail::path_kind(path) == detail::PathKind::kDirectory;
      Status status =
          is_directory ? Data::add_directory(path, lists) : Data::add_files({path}, lists);
      if (!status) return std::move(status).error();
    }
    if (lists.empty() && !paths.empty()) return detail::no_registration(paths[0]);
    return lists;
  });
}

Result<OpList> OpList::parse(std::string_view bytes, std::string_view name) {
  return detail::guarded([&]() -> Result<OpList> {
    if (bytes.size() > kMaxInputBytes) return detail::input_too_large(name);
    OpList list(new Data);
    list.data_->file = {std::string(name), list.data_->reader.keep(bytes)};
    if (Status status = list.data_->decode(); !status) return std::move(status).error();
    return list;
  });
}

OpList::OpList(OpList&& other) noexcept : data_(std::exchange(other.data_, nullptr)) {}

OpList& OpList::operator=(OpList&& other) noexcept {
  std::swap(data_, other.data_);
  return *this;
}

// The analyzer runs the destructor of what a std::optional holds twice.
// NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDelete)
OpList::~OpList() { delete data_; }

const std::vector<Op>& OpList::ops() const& noexcept { return data_->ops; }
const std::string& OpList::name() const& noexcept { return data_->file.name; }
std::string_view OpList::bytes() const& noexcept { return data_->file.bytes; }
bool OpList::has_path() const noexcept { return data_->has_path; }
bool OpList::is_binary() const noexcept { return data_->file.format == detail::OpFormat::kBinary; }
bool OpList::is_source() const noexcept { return data_->file.format == detail::OpFormat::kSource; }

std::vector<Location> OpList::locate(const std::vector<Place>& places) const {
  return data_->file.locate(places);
}

}  // namespace ophist
