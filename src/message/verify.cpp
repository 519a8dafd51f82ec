#include "message/verify.hpp"

#include <algorithm>
#include <vector>

#include "message/blob.hpp"
#include "ops/enums.hpp"

namespace ophist::detail {
namespace {

// One pass from the front is enough, because a blob refers only to earlier ones.
class Verifier {
 public:
  Verifier(const void* block, std::size_t size) : block_{block, 0}, seen_(size) {}

  bool verify() {
    if (seen_.size() < kFirstBlob || block_.header() != 0) return false;
    for (Ref ref = kFirstBlob; ref < seen_.size();) {
      const Blob blob = block_.at(ref);
      const bool is_bytes = (blob.header() & kBytesFlag) != 0;
      const std::size_t words = blob.size_in_cells();
      if (words > seen_.size() - ref) return false;
      depth_ = 0;
      weight_ = words;
      if (!is_bytes && !check_contents(blob)) return false;
      seen_[ref] = {static_cast<Cell>(std::min(weight_, kHeaviest)),
                    static_cast<std::uint8_t>(depth_ + 1)};
      ref += static_cast<Ref>(words);
    }
    const Blob root = root_of(block_.block);
    return check_value(Type::kRoot, root.ref) &&
           (root.ref == 0 || has_free_place(root.child(OPHIST_SLOT(kRoot, index))));
  }

 private:
  struct Seen {
    Cell weight = 0;         // Its size in words if nothing were shared.
    std::uint8_t depth = 0;  // Of the blobs from it down. 0 where no blob starts.
  };

  // Each level of messages may go through a list, and the root and a chain stand above them.
  static constexpr std::size_t kDeepest = 2 * kMaxNesting + 8;
  // Sharing can describe an op far larger than any input, which nothing could print.
  static constexpr std::uint64_t kHeaviest = 0xFFFF'FFFF;

  bool check_contents(Blob blob) {
    const Type type = blob.type();
    if (type >= Type::kOpList) return false;
    const bool sound =
        (blob.header() & kListFlag) != 0 ? check_items(type, blob) : check_record(type, blob);
    return sound && depth_ < kDeepest && (type != Type::kOp || weight_ < kHeaviest);
  }

  bool check_items(Type type, Blob list) {
    for (std::size_t i = 0; i < list.size(); ++i) {
      if (!check_value(type, list.item(i))) return false;
    }
    return true;
  }

  bool check_record(Type type, Blob record) {
    if (!is_message(type) || record.size() > message_of(type).slots) return false;
    bool has_oneof = false;
    bool oneof_is_known = record[kOneofCase] == 0;
    for (const Field& field : message_of(type)) {
      const bool in_oneof = field.label == Label::kOneof;
      has_oneof |= in_oneof;
      if (!is_set(record, field)) continue;
      oneof_is_known |= in_oneof;
      const Cell value = record[field.slot];
      const bool sound = field.is_list() ? refers_to(value, list_header(field.type, 0), ~kCountMask)
                                         : check_value(field.type, value);
      if (!sound) return false;
    }
    return !has_oneof || oneof_is_known;
  }

  bool check_value(Type type, Cell value) {
    if (is_message(type)) return refers_to(value, record_header(type, 0), ~kCountMask);
    if (is_text(type)) return refers_to(value, kBytesFlag, kBytesFlag);
    if (is_wide(type)) return refers_to(value, bytes_header(8), ~Cell{0});
    return !is_enum(type) || value < kSpelt || refers_to(value - kSpelt, kBytesFlag, kBytesFlag);
  }

  // Whether `ref` is 0, or an earlier blob whose header is `wanted` in the bits of `mask`.
  bool refers_to(Ref ref, Cell wanted, Cell mask) {
    if (ref == 0) return true;
    if (ref >= seen_.size() || seen_[ref].depth == 0) return false;
    depth_ = std::max<std::size_t>(depth_, seen_[ref].depth);
    weight_ += seen_[ref].weight;
    return (block_.at(ref).header() & mask) == wanted;
  }

  static bool has_free_place(Blob index) {
    if ((index.size() & (index.size() - 1)) != 0) return false;
    for (std::size_t i = 0; i < index.size(); ++i) {
      if (index.item(i) == 0) return true;
    }
    return false;
  }

  Blob block_;
  std::vector<Seen> seen_;    // By reference.
  std::size_t depth_ = 0;     // Of the blob being checked,
  std::uint64_t weight_ = 0;  // and its weight.
};

}  // namespace

bool is_sound_block(const void* block, std::size_t size_in_cells) {
  return Verifier(block, size_in_cells).verify();
}

}  // namespace ophist::detail
