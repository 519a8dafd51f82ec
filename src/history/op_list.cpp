#include "ophist/op_list.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>
#include <utility>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/lines.hpp"
#include "ophist/pbtxt/reader.hpp"
#include "ops/access.hpp"
#include "ops/decode.hpp"

namespace ophist {
namespace {

// For each Place::Part, the offsets of those parts of one op.
using PartOffsets = std::array<std::vector<std::size_t>, 4>;

// Reads again the op whose opening bracket is at `start`.
PartOffsets find_parts(std::string_view text, std::size_t start) {
  constexpr std::array<std::string_view, 4> kFields = {"name", "input_arg", "output_arg", "attr"};
  PartOffsets parts;
  // Inside the bracket, the op's fields read as a file of their own, up to the closing one.
  pbtxt::Reader reader(text.substr(start + 1));
  while (reader.next_field()) {
    const auto* const field = std::find(kFields.begin(), kFields.end(), reader.name());
    if (field != kFields.end()) {
      const std::size_t offset = reader.in_list() ? reader.value_offset() : reader.name_offset();
      parts[static_cast<std::size_t>(field - kFields.begin())].push_back(start + 1 + offset);
    }
    reader.skip();
  }
  if (parts[0].empty()) parts[0].push_back(start);
  return parts;
}

}  // namespace

struct OpList::Data {
  Status decode() {
    detail::Decoding decoding(detail::size_as_text(bytes));
    const auto found = detail::decode_op_list(bytes, name, decoding);
    if (!found) return found.error();
    encoding = *found;
    block = decoding.builder.release(0);
    ops.reserve(decoding.ops.size());
    starts.reserve(decoding.ops.size());
    for (const detail::Item& op : decoding.ops) {
      ops.push_back(detail::Access::op({block.get(), op.ref}, 0));
      starts.push_back(op.start);
    }
    return Done{};
  }

  detail::FileReader files;
  std::string name;
  std::string_view bytes;
  detail::Encoding encoding = detail::Encoding::kText;
  detail::Allocation<detail::Cell> block;
  std::vector<Op> ops;
  std::vector<std::uint32_t> starts;
};

Result<OpList> OpList::load(std::string_view path) {
  return detail::guarded([&]() -> Result<OpList> {
    OpList list(new Data);
    const auto bytes = list.data_->files.read(std::string(path));
    if (!bytes) return bytes.error();
    list.data_->name = detail::display_name(path);
    list.data_->bytes = *bytes;
    if (Status status = list.data_->decode(); !status) return std::move(status).error();
    return list;
  });
}

Result<std::vector<OpList>> OpList::load_all(const std::vector<std::string>& paths) {
  return detail::guarded([&]() -> Result<std::vector<OpList>> {
    std::vector<OpList> lists;
    for (const std::string& path : paths) {
      Result<OpList> list = load(path);
      if (!list) return list.error();
      lists.push_back(std::move(*list));
    }
    return lists;
  });
}

Result<OpList> OpList::parse(std::string_view bytes, std::string_view name) {
  return detail::guarded([&]() -> Result<OpList> {
    if (bytes.size() > kMaxInputBytes) return detail::input_too_large(name);
    OpList list(new Data);
    list.data_->name = name;
    list.data_->bytes = list.data_->files.keep(bytes);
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
const std::string& OpList::name() const noexcept { return data_->name; }
std::string_view OpList::bytes() const noexcept { return data_->bytes; }
bool OpList::is_binary() const noexcept { return data_->encoding == detail::Encoding::kBinary; }

std::vector<Location> OpList::locate(const std::vector<Place>& places) const {
  std::vector<Location> locations(places.size());
  std::vector<std::size_t> order(places.size());
  std::iota(order.begin(), order.end(), 0);

  // First the offsets, reading each op once.
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return places[a].op < places[b].op; });
  PartOffsets parts;
  std::size_t parts_of = data_->ops.size();
  for (const std::size_t i : order) {
    const Place& place = places[i];
    locations[i].file = name();
    if (place.op >= data_->ops.size()) continue;
    if (is_binary()) {
      locations[i].offset = data_->starts[place.op];
      continue;
    }
    if (std::exchange(parts_of, place.op) != place.op) {
      parts = find_parts(bytes(), data_->starts[place.op]);
    }
    const std::vector<std::size_t>& offsets = parts[static_cast<std::size_t>(place.part)];
    if (place.index < offsets.size()) locations[i].offset = offsets[place.index];
  }
  if (is_binary()) return locations;

  // Then the lines, counting each once.
  std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return locations[a].offset < locations[b].offset;
  });
  detail::LineCounter lines(bytes(), name());
  for (const std::size_t i : order) {
    if (locations[i].offset != 0) locations[i] = lines.locate(locations[i].offset);
  }
  return locations;
}

}  // namespace ophist
