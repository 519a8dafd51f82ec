// The arena that a block is built in. It interns: equal blobs get one reference.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "base/buffer.hpp"
#include "base/hash.hpp"
#include "ophist/error.hpp"
#include "store/blob.hpp"

namespace ophist::detail {

class Builder {
 public:
  /// `input_size` is how many bytes will be decoded into it, if that is known.
  explicit Builder(std::size_t input_size = 0);

  OPHIST_INLINE Ref bytes(std::string_view bytes) {
    if (bytes.empty()) return 0;
    return intern(bytes_header(bytes.size()), bytes, hash_bytes(bytes));
  }

  Ref wide(std::uint64_t bits);
  /// Sets overflowed() past kMaxListSize items.
  Ref list(Type type, const Word* items, std::size_t size);
  Ref record(Type type, const Word* slots, std::size_t size);

  /// For a record or a list that is known to be new: it is not looked up, and cannot be found.
  Ref append(Word header, const Word* words, std::size_t size);

  /// The reference that bytes() gave for these, or 0 if it never saw them.
  [[nodiscard]] Ref find(std::string_view bytes) const;

  /// Valid until the next blob is added.
  [[nodiscard]] Blob blob(Ref ref) const { return {words_.data(), ref}; }
  [[nodiscard]] std::size_t size_in_words() const { return words_.size(); }

  /// Where the items of a repeated field wait for the end of their message. There is one for each
  /// slot number; a nested message takes its own items off before the outer one adds more.
  Buffer<Word>& pending(std::size_t slot) { return pending_[slot]; }

  /// Whether something was left out because it was past a limit. The block is then of no use.
  [[nodiscard]] bool overflowed() const { return overflowed_; }
  [[nodiscard]] static Error overflow_error(std::string_view file);

  /// Ends the building, and hands over size_in_words() words.
  std::unique_ptr<Word[]> release(Ref root);

 private:
  struct Entry {
    Word hash;
    Ref ref;
  };

  // The entry that has these contents, or the free one where they belong.
  [[nodiscard]] OPHIST_INLINE Entry& probe(Word header, std::string_view contents,
                                           Word hash) const {
    for (Word place = hash;; ++place) {
      Entry& entry = table_[place & mask_];
      if (entry.ref == 0) return entry;
      if (entry.hash != hash) continue;
      const Blob known = blob(entry.ref);
      if (known.header() == header &&
          same_bytes(known.address(entry.ref + 1), contents.data(), contents.size())) {
        return entry;
      }
    }
  }

  OPHIST_INLINE Ref intern(Word header, std::string_view contents, std::uint64_t hash) {
    Entry& entry = probe(header, contents, static_cast<Word>(hash));
    return entry.ref != 0 ? entry.ref : insert(entry, header, contents, static_cast<Word>(hash));
  }

  Ref intern_words(Word header, const Word* words, std::size_t size);
  Ref insert(Entry& entry, Word header, std::string_view contents, Word hash);
  Ref write(Word header, std::string_view contents);
  void resize_table(std::size_t size);

  Buffer<Word> words_;
  std::unique_ptr<Entry[]> table_;
  Word mask_ = 0;
  std::size_t entries_ = 0;
  bool overflowed_ = false;
  std::array<Buffer<Word>, kMostFields> pending_;
};

}  // namespace ophist::detail
