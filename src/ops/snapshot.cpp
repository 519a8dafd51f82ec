// docs/snapshots.md describes the format.
#include "ops/snapshot.hpp"

#include <array>
#include <cstring>

#include "base/errors.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"
#include "message/record_copier.hpp"
#include "message/verify.hpp"
#include "ophist/snapshot.hpp"
#include "ops/access.hpp"
#include "ops/from_block.hpp"

namespace ophist {
namespace detail {
namespace {

constexpr std::string_view kSnapshotMagic = "\x89OPHIST\n";

// Each version only adds slots at the ends of records, and new kinds of record. A slot that is not
// there reads as 0, so one reader opens every version up to this one.
constexpr std::uint32_t kFormatVersion = 2;

struct Header {
  std::array<char, 8> magic;
  std::uint32_t version;
  std::uint32_t size;      // Of the block, in bytes.
  std::uint64_t checksum;  // Of the block.
};
static_assert(sizeof(Header) == 24);

// A search of the index stops at a free place, and wraps round with a mask.
bool has_sound_index(Blob root) {
  const Blob index = root.child(OPHIST_SLOT(kRoot, index));
  if ((index.size() & (index.size() - 1)) != 0) return false;
  for (std::size_t i = 0; i < index.size(); ++i) {
    if (index.item(i) == 0) return true;
  }
  return root.ref == 0;
}

// Queries step from a release to its neighbours by its index.
bool has_sound_releases(Blob root) {
  const Blob releases = root.child(OPHIST_SLOT(kRoot, releases));
  for (std::size_t i = 0; i < releases.size(); ++i) {
    if (releases[i] == 0 || releases.child(i)[OPHIST_SLOT(kRelease, index)] != i) return false;
  }
  return true;
}

// Why `bytes` are no sound snapshot, or null.
const char* find_fault(std::string_view bytes) {
  if (bytes.empty() || !starts_with(bytes, kSnapshotMagic.substr(0, bytes.size()))) {
    return "this is not a snapshot, or it was changed in transfer as if it were text";
  }
  if (bytes.size() < sizeof(Header)) return "the snapshot is cut short inside its header";
  const auto header = load_as<Header>(bytes.data());
  const std::string_view block = bytes.substr(sizeof(Header));
  if (header.version == 0) return "the snapshot is damaged: it has no format version";
  if (header.version > kFormatVersion) return "the snapshot's format needs a newer ophist";
  if (block.size() < header.size) return "the snapshot is cut short";
  if (block.size() > header.size) return "the snapshot is too long: there are bytes after its end";
  if (hash_bytes(block) != header.checksum) return "the snapshot is damaged: its checksum is wrong";
  if (block.size() % sizeof(Cell) != 0 || block.size() > kMaxStoreBytes ||
      !is_sound_block(block.data(), block.size() / sizeof(Cell), schema::kRoot, schema::kOp) ||
      !has_sound_index(root_of(block.data())) || !has_sound_releases(root_of(block.data()))) {
    return "the snapshot is damaged: its records do not fit together";
  }
  return nullptr;
}

Result<std::string_view> checked_block(std::string_view bytes, std::string_view name) {
  if (const char* const fault = find_fault(bytes)) {
    return file_error(ErrorCode::kMalformed, name, fault);
  }
  return bytes.substr(sizeof(Header));
}

// An ophist that did not know a dtype kept it as a name, which its masks leave out. Every version
// has known the dtypes up to kUInt2.
bool may_spell_known_dtype(std::string_view block) {
  for (int number = static_cast<int>(DType::kUInt2) + 1;
       number <= static_cast<int>(kLastNamedDType); ++number) {
    if (block.find(dtype_name(static_cast<DType>(number))) != std::string_view::npos) return true;
  }
  return false;
}

// A copy in which each name that this build knows has become its number.
OPHIST_COLD Store renumbered(std::string_view block) {
  Builder builder(block.size());
  const Ref root = RecordCopier(builder).copy(schema::kRoot, root_of(block.data()));
  const std::size_t size = builder.size_in_cells() * sizeof(Cell);
  return own_block(builder.release(root), size);
}

}  // namespace

bool is_snapshot(std::string_view bytes) { return starts_with(bytes, kSnapshotMagic.substr(0, 4)); }

Result<Store> copy_snapshot(std::string_view bytes, std::string_view name) {
  const auto block = checked_block(bytes, name);
  if (!block) return block.error();
  if (may_spell_known_dtype(*block)) return renumbered(*block);
  Allocation<Cell> copy(static_cast<Cell*>(reallocate(nullptr, block->size())));
  std::memcpy(copy.get(), block->data(), block->size());
  return own_block(std::move(copy), block->size());
}

}  // namespace detail

Result<std::string> to_snapshot(const Store& store) {
  return detail::guarded([&]() -> Result<std::string> {
    const std::string_view block = detail::Access::bytes(store);
    detail::Header header{{},
                          detail::kFormatVersion,
                          static_cast<std::uint32_t>(block.size()),
                          detail::hash_bytes(block)};
    detail::kSnapshotMagic.copy(header.magic.data(), header.magic.size());
    std::string bytes(reinterpret_cast<const char*>(&header), sizeof header);
    bytes += block;
    return bytes;
  });
}

Result<Store> open_snapshot(std::string_view bytes) {
  return detail::guarded([&]() -> Result<Store> {
    const auto block = detail::checked_block(bytes, "<snapshot>");
    if (!block) return block.error();
    Store store = detail::may_spell_known_dtype(*block)
                      ? detail::renumbered(*block)
                      : detail::borrow_block(block->data(), block->size());
    detail::Access::sources(store).emplace_back("<snapshot>");
    return store;
  });
}

}  // namespace ophist
