// Checks, while a text model is decoded, all that the decoder leaves out.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "message/observer.hpp"
#include "model/text/walker.hpp"

namespace ophist::detail {

class UseFinder final : public TextObserver, private TextWalker {
 public:
  /// Adds to `uses` the first use of each name that some release cannot parse.
  explicit UseFinder(std::vector<TextUse>& uses) : uses_(uses) {}

  void other_field(Scanner& scanner, const Message& in) override;
  void observed_field(const Message& in, const Field& field, const char* at) override;
  void enum_name(const Enum& enumeration, std::string_view name) override;
  bool skip_bulk(Scanner& scanner, const Message& in) override;

 private:
  bool note(const TextUse& use, const Context& context) override;
  const TextOwner& owner_of(const Message& message);
  [[nodiscard]] Context context_here() const;
  void walk_bulk(Scanner& scanner, const TextOwner& tensor);

  std::vector<TextUse>& uses_;
  std::array<const TextOwner*, kTagCount> owners_{};
  std::vector<std::array<bool, 2>> is_noted_ = std::vector<std::array<bool, 2>>(text_field_count());
  std::array<std::vector<std::string_view>, 2> other_names_;  // Both by whether it is dispensable.
  bool is_in_own_op_list_ = false;
  const char* small_until_ = nullptr;  // The end of a tensor that has been found to be small.
};

}  // namespace ophist::detail
