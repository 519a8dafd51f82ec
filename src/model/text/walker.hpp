// Reads text by the whole schema of a model, checking every value and keeping none.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "model/text/text_use.hpp"
#include "proto/scanner.hpp"

namespace ophist::detail {

class TextWalker {
 public:
  /// Where a field is, and what is known of the fields around it.
  struct Context {
    const char* name = nullptr;  ///< Of the field that would have to go for a use to go.
    const char* item = nullptr;  ///< If that is one item of a list, its start.
    /// The newest release that first had a field around it. Older names need no mention.
    std::uint16_t floor = 0;
    bool is_dispensable = false;
    bool is_in_full_type =
        false;  ///< A full type goes as a whole, so `name` stays that of its root.
  };

  /// Reads the field that is next, but not a separator after it. Returns null if `owner` lacks it.
  const TextField* walk_field(Scanner& scanner, const TextOwner& owner, Context context);
  /// Reads the fields of an open message, up to its closing bracket.
  void walk_fields(Scanner& scanner, const TextOwner& owner, const Context& context);
  /// Reads a field of numbers, and any more of the same name straight after it.
  static void walk_numbers(Scanner& scanner, const TextField& field);

 protected:
  ~TextWalker() = default;

  /// Is told of each name that not every release has. True if what is inside is of no interest.
  virtual bool note(const TextUse& use, const Context& context) = 0;

  void note_value(const TextOwner* enumeration, std::string_view name, const Context& context);
  /// Whether a model runs the same without this field, and so without anything inside it.
  bool is_dispensable(const TextOwner& owner, const TextField& field);

 private:
  void walk_value(Scanner& scanner, const TextField& field, bool has_colon, Context context);
  void walk_unknown(Scanner& scanner, const TextOwner& owner, std::string_view name,
                    const Context& context);

  std::vector<std::optional<bool>> dispensable_ =
      std::vector<std::optional<bool>>(text_field_count());
};

}  // namespace ophist::detail
