#include "history/op_file.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "base/lines.hpp"
#include "history/source/registration.hpp"
#include "ophist/pbtxt/reader.hpp"
#include "ops/schema.hpp"

namespace ophist::detail {
namespace {

// The offsets of the parts of one op.
class PartOffsets {
 public:
  void add(Place::Part part, std::size_t offset) {
    offsets_[static_cast<std::size_t>(part)].push_back(offset);
  }

  [[nodiscard]] std::optional<std::size_t> find(const Place& place) const {
    const std::vector<std::size_t>& offsets = offsets_[static_cast<std::size_t>(place.part)];
    return place.index < offsets.size() ? std::optional(offsets[place.index]) : std::nullopt;
  }

 private:
  std::array<std::vector<std::size_t>, static_cast<std::size_t>(Place::Part::kUnknownField) + 1>
      offsets_;
};

std::optional<Place::Part> part_in_field(std::string_view name) {
  if (name == "name") return Place::Part::kOp;
  if (name == "input_arg") return Place::Part::kInput;
  if (name == "output_arg") return Place::Part::kOutput;
  if (name == "attr") return Place::Part::kAttr;
  const Field* const field = find_field(schema::kOp, name);
  if (field == nullptr || field->label == Label::kOwn) return Place::Part::kUnknownField;
  return std::nullopt;
}

// Reads again the op whose opening bracket is at `start`.
PartOffsets parts_in_text(std::string_view text, std::size_t start) {
  PartOffsets parts;
  // Inside the bracket, the op's fields read as a file of their own, up to the closing one.
  pbtxt::Reader reader(text.substr(start + 1));
  while (reader.next_field()) {
    if (const std::optional<Place::Part> part = part_in_field(reader.name())) {
      parts.add(*part,
                start + 1 + (reader.in_list() ? reader.value_offset() : reader.name_offset()));
    }
    reader.skip();
  }
  parts.add(Place::Part::kOp, start);  // For an op that has no name.
  return parts;
}

// Reads again the registration whose macro is at `start`.
PartOffsets parts_in_source(std::string_view text, std::size_t start) {
  SourceLexer lexer(text, start);
  Registration op;
  read_registration(lexer, op);
  PartOffsets parts;
  parts.add(Place::Part::kOp, start);
  for (const Spec& spec : op.inputs) parts.add(Place::Part::kInput, spec.offset);
  for (const Spec& spec : op.outputs) parts.add(Place::Part::kOutput, spec.offset);
  for (const Spec& spec : op.attrs) parts.add(Place::Part::kAttr, spec.offset);
  return parts;
}

}  // namespace

void OpFile::keep_starts(const Decoding& decoding, std::size_t first) {
  starts.resize(decoding.ops.size() - first);
  for (std::size_t i = 0; i < starts.size(); ++i) starts[i] = decoding.ops[first + i].start;
}

std::vector<Location> OpFile::locate(const std::vector<Place>& places) const {
  std::vector<Location> locations(places.size());
  std::vector<std::size_t> order(places.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(),
            [&](std::size_t a, std::size_t b) { return places[a].op < places[b].op; });

  // First the offsets, reading each op once.
  std::vector<std::pair<std::size_t, std::size_t>> offsets;  // Each with the index of its place.
  PartOffsets parts;
  std::size_t parts_of = starts.size();
  for (const std::size_t i : order) {
    const Place& place = places[i];
    locations[i].file = name;
    if (place.op >= starts.size()) continue;
    if (format == OpFormat::kBinary) {
      locations[i].offset = starts[place.op];
      continue;
    }
    if (std::exchange(parts_of, place.op) != place.op) {
      parts =
          (format == OpFormat::kText ? parts_in_text : parts_in_source)(bytes, starts[place.op]);
    }
    if (const std::optional<std::size_t> offset = parts.find(place))
      offsets.emplace_back(*offset, i);
  }

  // Then the lines, counting each once.
  std::sort(offsets.begin(), offsets.end());
  LineCounter lines(bytes, name);
  for (const auto& [offset, i] : offsets) locations[i] = lines.locate(offset);
  return locations;
}

}  // namespace ophist::detail
