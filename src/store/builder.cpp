#include "store/builder.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/errors.hpp"

namespace ophist::detail {
namespace {

std::string_view as_bytes(const Word* words, std::size_t size) {
  return {reinterpret_cast<const char*>(words), size * sizeof(Word)};
}

}  // namespace

// The sizes suit a history. Other input costs a few doublings, or some pages that are not touched.
Builder::Builder(std::size_t input_size) {
  input_size = std::min(input_size, std::size_t{64} << 20);
  words_.set_capacity(input_size / 16 + 256);
  words_.push(0);
  words_.push(0);
  std::size_t places = 128;
  while (places < input_size / 128) places *= 2;
  resize_table(places);
}

Ref Builder::wide(std::uint64_t bits) {
  return bits == 0 ? 0 : bytes({reinterpret_cast<const char*>(&bits), sizeof bits});
}

Ref Builder::list(Type type, const Word* items, std::size_t size) {
  if (size > kMaxListSize) overflowed_ = true;
  if (size == 0 || overflowed_) return 0;
  return intern_words(list_header(type, size), items, size);
}

Ref Builder::record(Type type, const Word* slots, std::size_t size) {
  return intern_words(record_header(type, size), slots, size);
}

Ref Builder::append(Word header, const Word* words, std::size_t size) {
  if (size > kMaxListSize) overflowed_ = true;
  return overflowed_ ? 0 : write(header, as_bytes(words, size));
}

Ref Builder::find(std::string_view bytes) const {
  return probe(bytes_header(bytes.size()), bytes, static_cast<Word>(hash_bytes(bytes))).ref;
}

Error Builder::overflow_error(std::string_view file) {
  return file_error(ErrorCode::kLimit, file,
                    "the input is past the limit of " + std::to_string(kMaxListSize) +
                        " values in one field, or of 2 GiB in one store");
}

std::unique_ptr<Word[]> Builder::release(Ref root) {
  words_.data()[kRootWord] = root;
  if (words_.capacity() - words_.size() > words_.size() / 8) words_.set_capacity(words_.size());
  return words_.release();
}

// The words were just stored one by one, so they are loaded one by one: a wider load would stall.
Ref Builder::intern_words(Word header, const Word* words, std::size_t size) {
  std::uint64_t sum = header;
  for (std::size_t i = 0; i < size; ++i) sum = sum * 0x9E3779B97F4A7C15ULL + words[i];
  return intern(header, as_bytes(words, size), mix(sum >> 32, sum));
}

Ref Builder::insert(Entry& entry, Word header, std::string_view contents, Word hash) {
  const Ref ref = write(header, contents);
  entry = {hash, ref};
  if (++entries_ > mask_ / 2) resize_table((std::size_t{mask_} + 1) * 4);
  return ref;
}

Ref Builder::write(Word header, std::string_view contents) {
  const std::size_t size = 1 + words_for(contents.size());
  const std::size_t ref = words_.size();
  if (ref + size > kMaxStoreBytes / sizeof(Word)) {
    overflowed_ = true;
    return 0;
  }
  Word* const out = words_.room_for(size);
  out[size - 1] = 0;
  out[0] = header;
  if (!contents.empty()) std::memcpy(out + 1, contents.data(), contents.size());
  words_.set_size(ref + size);
  return static_cast<Ref>(ref);
}

void Builder::resize_table(std::size_t size) {
  const std::size_t old_size = table_ ? std::size_t{mask_} + 1 : 0;
  const auto old = std::exchange(table_, std::make_unique<Entry[]>(size));
  mask_ = static_cast<Word>(size - 1);
  for (std::size_t i = 0; i < old_size; ++i) {
    if (old[i].ref == 0) continue;
    Word place = old[i].hash;
    while (table_[place & mask_].ref != 0) ++place;
    table_[place & mask_] = old[i];
  }
}

}  // namespace ophist::detail
