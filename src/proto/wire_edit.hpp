// Edits a binary message without knowing its schema. Every byte that no edit touches is kept.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace ophist::detail {

class WireEdit {
 public:
  /// A length-delimited field of the unchanged bytes: a string or a message.
  using Place = std::size_t;
  /// The whole input, as a message.
  static constexpr Place kWhole = 0;

  /// `bytes` must outlive this.
  explicit WireEdit(std::string_view bytes);

  /// The length-delimited fields of `message` with that number, in order. Whatever follows a
  /// malformed field is not looked at, and is kept.
  std::vector<Place> find(Place message, std::uint32_t number);
  /// What is in the field, without its tag and length.
  [[nodiscard]] std::string_view contents(Place field) const { return places_[field].contents; }

  /// Any edits inside the field go with it.
  void remove(Place field);
  /// `fields` are whole ones, with their tags. Those put at one place keep the order of the calls.
  void insert_before(Place field, std::string_view fields);
  void append(Place message, std::string_view fields);

  /// The edited message, with the length of each enclosing field put right.
  [[nodiscard]] std::string bytes() const;

 private:
  struct Change {
    std::string before;
    std::string appended;
    bool is_removed = false;
  };

  struct Entry {
    std::string_view contents;
    std::uint32_t header_size = 0;  // The tag and the length, which come just before `contents`.
    std::uint32_t number = 0;
    Place parent = kWhole;
    Place first_child = kWhole;  // kWhole until the children have been listed.
    std::size_t child_count = 0;
    std::unique_ptr<Change> change = nullptr;  // Null if nothing changes at it or inside it.
  };

  void list_children(Place message);
  Change& change_at(Place place);
  [[nodiscard]] std::string header(Place field, std::size_t size) const;
  [[nodiscard]] std::vector<std::size_t> edited_sizes() const;
  void write_contents(Place message, const std::vector<std::size_t>& sizes, std::string& out) const;

  std::vector<Entry> places_;  // The children of a message are adjacent, and come after it.
};

}  // namespace ophist::detail
