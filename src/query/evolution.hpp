// How an attr or a signature may change without breaking old graphs. Both the verdict on each
// change in a diff and the compatibility check come from here.
#pragma once

#include <cstddef>
#include <string>
#include <unordered_set>
#include <vector>

#include "ophist/op.hpp"
#include "query/attr_index.hpp"

namespace ophist::detail {

/// The values that an attr lists as allowed. An absent attr lists none.
class ListedValues {
 public:
  explicit ListedValues(Attr attr);

  [[nodiscard]] bool has(DTypeValue dtype) const;
  [[nodiscard]] bool has(std::string_view text) const { return strings_.count(text) != 0; }

  /// The enum names of the dtypes that `other` lists and this does not, each once.
  [[nodiscard]] std::vector<std::string> missing_dtypes(Attr other) const;
  /// The same for strings.
  [[nodiscard]] std::vector<std::string> missing_strings(Attr other) const;

 private:
  std::uint64_t mask_ = 0;
  std::unordered_set<std::string> unmasked_dtypes_;
  std::unordered_set<std::string_view> strings_;
};

inline bool is_restricted(Attr before, Attr after) {
  return !before.allowed_values() && after.allowed_values();
}

inline bool raises_minimum(Attr before, Attr after) {
  return after.has_minimum() && (!before.has_minimum() || after.minimum() > before.minimum());
}

/// Whether a default that was there is gone or different.
bool changes_default(Attr before, Attr after);

enum class Side { kInputs, kOutputs };

inline List<Arg> args_of(Op op, Side side) {
  return side == Side::kInputs ? op.inputs() : op.outputs();
}

/// An arg of the new op, with the defaults of the attrs that it names.
struct NewArg {
  NewArg(Arg its_arg, std::size_t its_place, const AttrIndex& attrs);

  /// The attr that says how many tensors it has, or empty if it has just one.
  [[nodiscard]] std::string_view length_attr() const {
    return arg.type_list_attr().empty() ? arg.number_attr() : arg.type_list_attr();
  }
  /// How many it has by default.
  [[nodiscard]] std::int64_t default_length() const;

  Arg arg;
  std::size_t place;
  Value length;  ///< A count, or a list of dtypes.
  DTypeValue dtype;
};

/// Compares the tensors that args stand for, as a graph made for the old op sees them: its attrs
/// may have any value, and attrs that it lacks have their default in the new op. The time is linear
/// in the number of args, however many tensors those defaults make of them.
class SignatureCheck {
 public:
  enum class Outcome { kSame, kDiffers, kRefBreaks };

  struct Finding {
    Outcome outcome = Outcome::kSame;
    std::size_t place = 0;  ///< Of the new arg at fault. Past the end if one is missing.
  };

  SignatureCheck(const AttrIndex& old_attrs, const AttrIndex& new_attrs, Side side)
      : old_attrs_(old_attrs), new_attrs_(new_attrs), side_(side) {}

  [[nodiscard]] Finding compare(List<Arg> before, List<Arg> after) const;
  /// The same, for those args of the new op that can stand for any tensor. No attr of the old op
  /// has a name of more than `longest_attr` bytes, so a longer one is not even hashed.
  [[nodiscard]] Finding compare(List<Arg> before, const std::vector<NewArg>& after,
                                std::size_t longest_attr) const;
  /// For one arg on its own, whatever its name. Either may be absent.
  [[nodiscard]] bool keeps_type(Arg before, Arg after) const;

 private:
  struct Token;
  class Cursor;

  [[nodiscard]] Token old_token(Arg arg) const;
  [[nodiscard]] Token new_token(const NewArg& declared, std::size_t longest_attr) const;
  [[nodiscard]] Finding compare(const std::vector<Token>& before,
                                const std::vector<Token>& after) const;

  const AttrIndex& old_attrs_;
  const AttrIndex& new_attrs_;
  Side side_;
};

}  // namespace ophist::detail
