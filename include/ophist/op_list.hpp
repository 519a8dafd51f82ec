// The definitions of one file, in the file's own order and with their places in it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "ophist/op.hpp"
#include "ophist/place.hpp"
#include "ophist/result.hpp"

namespace ophist {

/// Unlike a Store it keeps its text, so that a problem can be shown where it stands.
class OpList {
 public:
  /// Reads a text or binary OpList, or C++ source that has `REGISTER_OP`s, from a file, or from
  /// standard input for "-".
  static Result<OpList> load(std::string_view path);
  /// Reads each of several files. A directory stands for the C++ sources under it, or for its
  /// `*.pbtxt` if they register nothing. A source that registers nothing gives no list, but it is
  /// an error if none is left.
  static Result<std::vector<OpList>> load_all(const std::vector<std::string>& paths);
  /// The same as load() for a copy of `bytes`, which errors call `name`.
  static Result<OpList> parse(std::string_view bytes, std::string_view name = "<input>");

  OpList(OpList&& other) noexcept;
  OpList& operator=(OpList&& other) noexcept;
  OpList(const OpList&) = delete;
  OpList& operator=(const OpList&) = delete;
  ~OpList();

  [[nodiscard]] const std::vector<Op>& ops() const& noexcept;
  [[nodiscard]] const std::vector<Op>& ops() const&& = delete;
  /// What errors call it.
  [[nodiscard]] const std::string& name() const& noexcept;
  [[nodiscard]] const std::string& name() const&& = delete;
  /// The bytes that were read.
  [[nodiscard]] std::string_view bytes() const& noexcept;
  [[nodiscard]] std::string_view bytes() const&& = delete;
  /// Whether name() is the path that it was read from, which a buffer's name is not.
  [[nodiscard]] bool has_path() const noexcept;
  [[nodiscard]] bool is_binary() const noexcept;
  /// Whether it was C++ source.
  [[nodiscard]] bool is_source() const noexcept;

  /// Where each place is, in one pass over the file. A binary file gives only the op's offset, and
  /// a place that is not there only the file's name.
  [[nodiscard]] std::vector<Location> locate(const std::vector<Place>& places) const;

 private:
  struct Data;
  explicit OpList(Data* data) noexcept : data_(data) {}
  static Result<OpList> read(const std::string& path);
  Data* data_;  // Owned. Null only after a move, when it may just be assigned to or destroyed.
};

struct CanonicalOps {
  std::string text;
  std::size_t comments = 0;  ///< How many a text file had. Canonical text has none.
  Location first_comment;
};

/// What OpList::load() reads, as canonical text in its own order. Text format in another schema is
/// an error with Remedy::kReadAsText.
Result<CanonicalOps> canonical_ops(std::string_view path);

}  // namespace ophist
