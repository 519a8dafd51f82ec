#include "message/verify.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "message/blob.hpp"

namespace ophist::detail {
namespace {

// One pass from the front is enough, because a blob refers only to earlier ones.
class Verifier {
 public:
  Verifier(const void* block, std::size_t size, const Message& printed)
      : block_{block, 0}, seen_(size), printed_(printed) {}

  bool verify(const Message& root) {
    learn(root);
    if (seen_.size() < kFirstBlob || block_.header() != 0) return false;
    for (Ref ref = kFirstBlob; ref < seen_.size();) {
      const Blob blob = block_.at(ref);
      const bool is_bytes = (blob.header() & kBytesFlag) != 0;
      const std::size_t cells = blob.size_in_cells();
      if (cells > seen_.size() - ref) return false;
      depth_ = 0;
      weight_ = cells;
      if (!is_bytes && !check_contents(blob)) return false;
      seen_[ref] = {static_cast<Cell>(std::min(weight_, kHeaviest)),
                    static_cast<std::uint8_t>(depth_ + 1)};
      ref += static_cast<Ref>(cells);
    }
    return check_value(root, root_of(block_.block).ref);
  }

 private:
  struct Seen {
    Cell weight = 0;         // Its size in cells if nothing were shared.
    std::uint8_t depth = 0;  // Of the blobs from it down. 0 where no blob starts.
  };

  // Each level of messages may go through a list, and a few records may stand above them.
  static constexpr std::size_t kDeepest = 2 * kMaxNesting + 8;
  // Sharing can describe a record far larger than any input, which nothing could print.
  static constexpr std::uint64_t kHeaviest = 0xFFFF'FFFF;

  // Notes `type` and all that it can hold. A blob with any other tag is not sound.
  OPHIST_NOINLINE void learn(FieldType type) {
    if (types_[type.tag()]) return;
    types_[type.tag()] = type;
    if (!type.is_message()) return;
    for (const Field& field : *type.message) learn(field);
  }

  bool check_contents(Blob blob) {
    if (!types_[blob.tag()]) return false;
    const FieldType type = *types_[blob.tag()];
    const bool sound = (blob.header() & kListFlag) != 0
                           ? check_items(type, blob)
                           : type.is_message() && check_record(*type.message, blob);
    return sound && depth_ < kDeepest && (type.message != &printed_ || weight_ < kHeaviest);
  }

  bool check_items(FieldType type, Blob list) {
    for (std::size_t i = 0; i < list.size(); ++i) {
      if (!check_value(type, list.item(i))) return false;
    }
    return true;
  }

  bool check_record(const Message& message, Blob record) {
    if (record.size() > message.slots) return false;
    bool has_oneof = false;
    bool oneof_is_known = record[kOneofCase] == 0;
    for (const Field& field : message) {
      const bool in_oneof = field.label == Label::kOneof;
      has_oneof |= in_oneof;
      if (!is_set(record, field)) continue;
      oneof_is_known |= in_oneof;
      const Cell value = record[field.slot];
      const bool sound = field.is_list() ? refers_to(value, list_header(field, 0), ~kCountMask)
                                         : check_value(field, value);
      if (!sound) return false;
    }
    return !has_oneof || oneof_is_known;
  }

  bool check_value(FieldType type, Cell value) {
    if (type.is_message()) return refers_to(value, record_header(type, 0), ~kCountMask);
    if (is_text(type.type)) return refers_to(value, kBytesFlag, kBytesFlag);
    if (is_wide(type.type)) return refers_to(value, bytes_header(8), ~Cell{0});
    return type.type != Type::kEnum || value < kSpelt ||
           refers_to(value - kSpelt, kBytesFlag, kBytesFlag);
  }

  // Whether `ref` is 0, or an earlier blob whose header is `wanted` in the bits of `mask`.
  bool refers_to(Ref ref, Cell wanted, Cell mask) {
    if (ref == 0) return true;
    if (ref >= seen_.size() || seen_[ref].depth == 0) return false;
    depth_ = std::max<std::size_t>(depth_, seen_[ref].depth);
    weight_ += seen_[ref].weight;
    return (block_.at(ref).header() & mask) == wanted;
  }

  Blob block_;
  std::vector<Seen> seen_;  // By reference.
  const Message& printed_;
  std::array<std::optional<FieldType>, kTagCount> types_;  // By tag.
  std::size_t depth_ = 0;                                  // Of the blob being checked,
  std::uint64_t weight_ = 0;                               // and its weight.
};

}  // namespace

bool is_sound_block(const void* block, std::size_t size_in_cells, const Message& root,
                    const Message& printed) {
  return Verifier(block, size_in_cells, printed).verify(root);
}

}  // namespace ophist::detail
