// Edits a model in either encoding, so that each change is written once.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "message/blob.hpp"
#include "ophist/result.hpp"

namespace ophist::detail {

class ModelEditor {
 public:
  /// A field of the unchanged model.
  using Spot = std::size_t;
  using Spots = std::vector<Spot>;
  using KeyTest = std::function<bool(std::string_view key)>;
  /// The whole file, as a message.
  static constexpr Spot kRoot = 0;

  /// The model's bytes must outlive the editor.
  static std::unique_ptr<ModelEditor> of_binary(std::string_view bytes);
  static Result<std::unique_ptr<ModelEditor>> of_text(std::string_view text, std::string_view name);

  ModelEditor() = default;
  ModelEditor(const ModelEditor&) = delete;
  ModelEditor& operator=(const ModelEditor&) = delete;
  virtual ~ModelEditor() = default;

  /// Each value of a string or message field, in order.
  virtual Spots find(Spot message, const Field& field) = 0;
  /// The same for a message that is written in several parts, which protobuf merges.
  Spots find_in(const Spots& parts, const Field& field);

  /// The bytes of a string.
  [[nodiscard]] virtual std::string_view string_at(Spot spot) const = 0;
  /// Those of a string field of the message, or none. The last value counts.
  std::string_view string_in(Spot message, const Field& field);

  virtual void remove(Spot spot) = 0;
  /// Removes each entry of a map from strings whose key passes the test.
  virtual void remove_entries(Spot message, const Field& map, const KeyTest& goes) = 0;
  // A new value is a string's own bytes, or a message's fields in text format.
  void set(Spot spot, const Field& field, std::string_view value);
  void insert_before(Spot sibling, const Field& field, std::string_view value);
  /// After the other values of that field.
  void add(Spot message, const Field& field, std::string_view value);

  /// The edited model, or the error of the first edit that failed.
  [[nodiscard]] Result<std::string> bytes() const;

 protected:
  enum class Placing { kInstead, kBefore, kInside };
  virtual void place(Placing placing, Spot spot, const Field& field, Blob value) = 0;
  [[nodiscard]] virtual Result<std::string> edited() const = 0;
  void note(Status status);

 private:
  void decode_and_place(Placing placing, Spot spot, const Field& field, std::string_view value);

  std::optional<Error> error_;
};

}  // namespace ophist::detail
