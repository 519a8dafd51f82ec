// docs/snapshots.md describes the format.
#include "store/snapshot.hpp"

#include <array>
#include <cstring>

#include "base/errors.hpp"
#include "base/hash.hpp"
#include "base/strings.hpp"
#include "ophist/snapshot.hpp"
#include "store/access.hpp"
#include "store/from_block.hpp"
#include "store/verify.hpp"

namespace ophist {
namespace detail {
namespace {

constexpr std::string_view kMagic = "\x89OPHIST\n";
constexpr std::uint32_t kFormatVersion = 1;

struct Header {
  std::array<char, 8> magic;
  std::uint32_t version;
  std::uint32_t size;      // Of the block, in bytes.
  std::uint64_t checksum;  // Of the block.
};
static_assert(sizeof(Header) == 24);

// The block inside a snapshot, once it has passed every check.
Result<std::string_view> checked_block(std::string_view bytes, std::string_view name) {
  const auto refuse = [&](const std::string& message, const std::string& hint = "pack it again") {
    return file_error(ErrorCode::kMalformed, name, message, hint);
  };
  if (!starts_with(bytes, kMagic.substr(0, bytes.size())) || bytes.empty()) {
    return refuse("this is not a snapshot, or it was changed in transfer as if it were text");
  }
  if (bytes.size() < sizeof(Header)) return refuse("the snapshot is cut short inside its header");
  const auto header = load_as<Header>(bytes.data());
  if (header.version != kFormatVersion) {
    return refuse("the snapshot has format version " + std::to_string(header.version) +
                      ", and this ophist reads version " + std::to_string(kFormatVersion),
                  "open it with a newer ophist");
  }
  const std::string_view block = bytes.substr(sizeof(Header));
  if (block.size() != header.size) {
    return refuse("the snapshot is " +
                  std::string(block.size() < header.size ? "cut short" : "too long") + ": it has " +
                  std::to_string(block.size()) + " bytes of data, not " +
                  std::to_string(header.size));
  }
  if (hash_bytes(block) != header.checksum) return refuse("the snapshot is damaged: bad checksum");
  if (block.size() % sizeof(Word) != 0 || block.size() > kMaxStoreBytes ||
      !is_sound_block(block.data(), block.size() / sizeof(Word))) {
    return refuse("the snapshot is damaged: its records do not fit together");
  }
  return block;
}

}  // namespace

bool is_snapshot(std::string_view bytes) { return starts_with(bytes, kMagic.substr(0, 4)); }

Result<Store> copy_snapshot(std::string_view bytes, std::string_view name) {
  const auto block = checked_block(bytes, name);
  if (!block) return block.error();
  Allocation<Word> copy(static_cast<Word*>(reallocate(nullptr, block->size())));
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
    detail::kMagic.copy(header.magic.data(), header.magic.size());
    std::string bytes(reinterpret_cast<const char*>(&header), sizeof header);
    bytes += block;
    return bytes;
  });
}

Result<Store> open_snapshot(std::string_view bytes) {
  return detail::guarded([&]() -> Result<Store> {
    const auto block = detail::checked_block(bytes, "<snapshot>");
    if (!block) return block.error();
    return detail::borrow_block(block->data(), block->size());
  });
}

}  // namespace ophist
