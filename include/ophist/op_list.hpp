// The definitions of one file, in the file's own order and with their places in it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "ophist/op.hpp"
#include "ophist/result.hpp"

namespace ophist {

/// A definition in an OpList, or one of its inputs, outputs or attrs.
struct Place {
  enum class Part { kOp, kInput, kOutput, kAttr };
  std::size_t op = 0;  ///< An index into OpList::ops().
  Part part = Part::kOp;
  std::size_t index = 0;  ///< Which input, output or attr.
};

/// Unlike a Store it keeps its text, so that a problem can be shown where it stands.
class OpList {
 public:
  /// Reads a text or binary OpList from a file, or from standard input for "-".
  static Result<OpList> load(std::string_view path);
  /// Reads each of several files.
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
  [[nodiscard]] const std::string& name() const noexcept;
  /// The bytes that were read.
  [[nodiscard]] std::string_view bytes() const noexcept;
  [[nodiscard]] bool is_binary() const noexcept;

  /// Where each place is, in one pass over the file. A binary file gives only the op's offset, and
  /// a place that is not there only the file's name.
  [[nodiscard]] std::vector<Location> locate(const std::vector<Place>& places) const;

 private:
  struct Data;
  explicit OpList(Data* data) noexcept : data_(data) {}
  Data* data_;  // Owned. Null only after a move, when it may just be assigned to or destroyed.
};

}  // namespace ophist
