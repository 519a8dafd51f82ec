#include "model/io/thinning.hpp"

#include <algorithm>
#include <cstring>
#include <optional>

#include "base/assert.hpp"
#include "base/files.hpp"
#include "model/schema.hpp"
#include "proto/wire.hpp"

namespace ophist::detail {
namespace {

// ---- The way to a tensor

// A file does not say whether it is a SavedModel, a meta graph or a graph, and here it need not.
// Field 2 of each is the next one down, ending at the library, so all four are a kContainer. Field
// 1 of the last two is a node or a function, which both have attrs as field 5. Where that guess is
// wrong, the field holds names, and no tensor is found in it.
enum class Enclosure { kContainer, kNodeOrFunction, kAttrEntry, kAttrValue, kAttrList, kTensor };

struct StepToTensor {
  Enclosure from;
  std::uint32_t number;
  Enclosure to;
};

constexpr std::uint32_t number_of(const Message& message, std::string_view field) {
  return field_of(message, field).number;
}

static_assert(number_of(schema::kSavedModel, "meta_graphs") ==
              number_of(schema::kGraph, "library"));
static_assert(number_of(schema::kMetaGraph, "graph_def") == number_of(schema::kGraph, "library"));
static_assert(number_of(schema::kLibrary, "function") == number_of(schema::kGraph, "node"));

constexpr StepToTensor kStepsToTensor[] = {
    {Enclosure::kContainer, number_of(schema::kGraph, "library"), Enclosure::kContainer},
    {Enclosure::kContainer, number_of(schema::kGraph, "node"), Enclosure::kNodeOrFunction},
    {Enclosure::kNodeOrFunction, number_of(schema::kFunction, "node_def"),
     Enclosure::kNodeOrFunction},
    {Enclosure::kNodeOrFunction, number_of(schema::kNode, "attr"), Enclosure::kAttrEntry},
    {Enclosure::kAttrEntry, number_of(schema::kNamedValue, "value"), Enclosure::kAttrValue},
    {Enclosure::kAttrValue, number_of(schema::kValue, "tensor"), Enclosure::kTensor},
    {Enclosure::kAttrValue, number_of(schema::kValue, "list"), Enclosure::kAttrList},
    {Enclosure::kAttrList, number_of(schema::kListValue, "tensor"), Enclosure::kTensor},
};

constexpr std::uint32_t kStubTag = wire_tag(kSkippedBulk.number, WireType::kVarint);

// From a SavedModel to a tensor in a list in a node of a function.
constexpr std::size_t kMostStepsToTensor = 9;

// A message that is being walked.
struct Waypoint {
  Enclosure enclosure = Enclosure::kContainer;
  std::size_t steps = 0;

  // Empty if the field with this tag cannot lead to a tensor.
  [[nodiscard]] std::optional<Waypoint> through(std::uint64_t tag) const {
    if (steps == kMostStepsToTensor) return std::nullopt;
    for (const StepToTensor& step : kStepsToTensor) {
      if (step.from == enclosure && tag == wire_tag(step.number, WireType::kBytes)) {
        return Waypoint{step.to, steps + 1};
      }
    }
    return std::nullopt;
  }
};

// A varint of at least `width` bytes.
std::string padded_varint(std::size_t value, std::size_t width) {
  std::string bytes;
  append_varint(bytes, value);
  while (bytes.size() < width) {
    bytes.back() = static_cast<char>(bytes.back() | '\x80');
    bytes += '\0';
  }
  return bytes;
}

// What comes before the contents of a field. Only a length-delimited field has any contents.
struct FieldHead {
  static constexpr std::size_t kLongest = 20;  // Two varints.

  std::uint64_t tag = 0;
  std::size_t tag_size = 0;
  std::size_t size = 0;  // With the tag.
  std::uint64_t contents_size = 0;
};

// Empty for what is not a field, and for a group, which no model has.
std::optional<FieldHead> read_field_head(std::string_view bytes) {
  WireReader reader(bytes);
  const auto bytes_read = [&] {
    return static_cast<std::size_t>(reader.position() - bytes.data());
  };
  FieldHead head;
  head.tag = reader.varint();
  head.tag_size = bytes_read();
  switch (static_cast<WireType>(head.tag & 7U)) {
    case WireType::kBytes:
      head.contents_size = reader.varint();
      break;
    case WireType::kVarint:
      reader.varint();
      break;
    case WireType::kFixed32:
      reader.fixed<std::uint32_t>();
      break;
    case WireType::kFixed64:
      reader.fixed<std::uint64_t>();
      break;
    default:
      return std::nullopt;
  }
  head.size = bytes_read();
  if (reader.problem() != nullptr) return std::nullopt;
  return head;
}

// ---- Taking weights out

// Reads the file straight into the thinned bytes, a little ahead of the walk. Offsets are into
// those bytes, and so an offset that the walk has passed never moves.
class Thinner {
 public:
  Thinner(const File& file, std::size_t size, const std::string& path, Thinned& thinned)
      : file_(file), path_(path), bytes_(thinned.bytes), cuts_(thinned.cuts), unread_(size) {}

  Status run() {
    const std::size_t size = walk({}, 0, unread_);
    if (!is_cut_short_) peek(size, 0);
    if (failure_) return *failure_;
    return Done{};
  }

 private:
  // Reading ahead saves system calls among nodes, and wastes them on weights. So it grows until
  // weights are met.
  static constexpr std::size_t kLeastReadAhead = 2048;
  static constexpr std::size_t kMostReadAhead = std::size_t{64} * 1024;

  // Thins the message of `size` bytes at `start`, and returns its new size.
  std::size_t walk(Waypoint message, std::size_t start, std::size_t size) {
    if (message.enclosure == Enclosure::kTensor) return cut(start, size);
    std::size_t at = start;
    std::size_t left = size;
    while (left != 0) {
      const auto head = read_field_head(peek(at, std::min(left, FieldHead::kLongest)));
      if (!head) break;
      if (head->contents_size > left - head->size) {
        // The decoder will fail here, and needs no more. Only a line feed could also start text.
        is_cut_short_ = message.steps == 0 && bytes_[0] != '\n';
        break;
      }
      left -= head->size + static_cast<std::size_t>(head->contents_size);
      at += head->size + walk_contents(message, at, *head);
    }
    return at - start + left;
  }

  std::size_t walk_contents(Waypoint message, std::size_t field_start, const FieldHead& head) {
    const auto size = static_cast<std::size_t>(head.contents_size);
    const auto inner = size > kLargestKeptBulk ? message.through(head.tag) : std::nullopt;
    if (!inner) return size;
    const std::size_t new_size = walk(*inner, field_start + head.size, size);
    const std::string length = padded_varint(new_size, head.size - head.tag_size);
    length.copy(&bytes_[field_start + head.tag_size], length.size());
    return new_size;
  }

  // Puts a stub in place of the tensor of `size` bytes at `start`, and returns the stub's size.
  std::size_t cut(std::size_t start, std::size_t size) {
    const std::string_view front = peek(start, kLargestKeptBulk / 2);
    if (failure_) return size;
    const std::string stub = make_stub(front);
    const ByteRange weights{file_offset(cuts_, start), size};
    cuts_.push_back({{start, stub.size()}, weights});

    const std::size_t held = std::min(size, bytes_.size() - start);
    const std::size_t after = bytes_.size() - start - held;
    OPHIST_ASSERT(stub.size() <= held);
    stub.copy(&bytes_[start], stub.size());
    std::memmove(bytes_.data() + start + stub.size(), bytes_.data() + start + held, after);
    bytes_.set_size(start + stub.size() + after);
    if (held < size) {
      unread_ -= size - held;
      if (const auto error = file_.seek(weights.end())) failure_ = read_error(path_, error);
    }
    read_ahead_ = kLeastReadAhead;
    return stub.size();
  }

  // Writers put fields in the order of their numbers, so the dtype and shape are at the front.
  [[nodiscard]] std::string make_stub(std::string_view tensor_front) const {
    constexpr std::uint32_t kDType = number_of(schema::kTensor, "dtype");
    constexpr std::uint32_t kShape = number_of(schema::kTensor, "tensor_shape");
    std::string stub;
    append_varint(stub, kStubTag);
    append_varint(stub, cuts_.size() + 1);
    WireReader reader(tensor_front.substr(0, tensor_front.size() - FieldHead::kLongest));
    for (WireField field; reader.next(field);) {
      if (field.number() == kDType || field.number() == kShape) {
        stub.append(field.start, reader.position());
      }
    }
    return stub;
  }

  // Reads as far as these bytes. Empty once reading has failed.
  std::string_view peek(std::size_t offset, std::size_t size) {
    while (!failure_ && bytes_.size() < offset + size) {
      const std::size_t missing = offset + size - bytes_.size();
      const std::size_t wanted = std::min(std::max(missing, read_ahead_), unread_);
      std::size_t count = 0;
      if (const auto error = file_.read(bytes_.room_for(wanted), wanted, count)) {
        failure_ = read_error(path_, error);
      } else if (count == 0) {
        failure_ = changed_error(path_);
      }
      bytes_.keep(count);
      unread_ -= count;
      read_ahead_ = std::min(2 * read_ahead_, kMostReadAhead);
    }
    return failure_ ? std::string_view() : std::string_view(bytes_.data() + offset, size);
  }

  const File& file_;
  const std::string& path_;
  Buffer<char, 1>& bytes_;
  std::vector<Cut>& cuts_;
  std::size_t unread_;  // Bytes of the file that have been neither read nor skipped.
  std::size_t read_ahead_ = kLeastReadAhead;
  bool is_cut_short_ = false;
  std::optional<Error> failure_;
};

// ---- Putting weights back

class Restorer {
 public:
  Restorer(std::string_view edited, const std::vector<Cut>& cuts) : edited_(edited), cuts_(cuts) {}

  std::vector<Restoration> run() && {
    walk({}, {0, edited_.size()});
    return std::move(steps_);
  }

 private:
  // Returns the size that the message at `range` will have.
  std::size_t walk(Waypoint message, ByteRange range) {
    if (message.enclosure == Enclosure::kTensor) return restore(range);
    std::size_t size = range.size;
    for (std::size_t at = range.offset; at != range.end();) {
      const auto head = read_field_head(edited_.substr(at, range.end() - at));
      if (!head || head->contents_size > range.end() - at - head->size) break;
      const ByteRange contents{at + head->size, static_cast<std::size_t>(head->contents_size)};
      if (const auto inner = message.through(head->tag)) {
        size +=
            growth_of_field(*inner, {at + head->tag_size, head->size - head->tag_size}, contents);
      }
      at = contents.end();
    }
    return size;
  }

  std::size_t growth_of_field(Waypoint inner, ByteRange length, ByteRange contents) {
    const std::size_t step = steps_.size();
    steps_.push_back({length, {}, {}});
    const std::size_t new_size = walk(inner, contents);
    if (steps_.size() == step + 1) {  // It has no stub.
      steps_.pop_back();
      return 0;
    }
    steps_[step].length = padded_varint(new_size, length.size);
    return steps_[step].length.size() + new_size - length.size - contents.size;
  }

  std::size_t restore(ByteRange range) {
    WireField mark;
    WireReader(edited_.substr(range.offset, range.size)).next(mark);
    if (mark.tag != kStubTag || mark.value == 0 || mark.value > cuts_.size()) return range.size;
    steps_.push_back({range, {}, cuts_[static_cast<std::size_t>(mark.value - 1)].weights});
    return steps_.back().weights.size;
  }

  std::string_view edited_;
  const std::vector<Cut>& cuts_;
  std::vector<Restoration> steps_;
};

}  // namespace

Status read_thinned(const File& file, std::size_t size, const std::string& path, Thinned& thinned) {
  return Thinner(file, size, path, thinned).run();
}

std::size_t file_offset(const std::vector<Cut>& cuts, std::size_t thinned_offset) {
  const auto is_before = [&](const Cut& cut) { return cut.stub.offset <= thinned_offset; };
  const auto next = std::partition_point(cuts.begin(), cuts.end(), is_before);
  if (next == cuts.begin()) return thinned_offset;
  const Cut& cut = next[-1];
  if (thinned_offset < cut.stub.end()) return cut.weights.offset;
  return cut.weights.end() + (thinned_offset - cut.stub.end());
}

std::vector<Restoration> plan_restoration(std::string_view edited, const std::vector<Cut>& cuts) {
  return Restorer(edited, cuts).run();
}

}  // namespace ophist::detail
