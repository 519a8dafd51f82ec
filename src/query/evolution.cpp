#include "query/evolution.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "ops/attr_kind.hpp"
#include "query/equal_values.hpp"

namespace ophist::detail {

ListedValues::ListedValues(Attr attr) {
  const ListValue listed = attr.allowed_values().list();
  for (const DTypeValue dtype : listed.types()) {
    const std::uint64_t bit = dtype_bit(static_cast<Cell>(dtype.code()));
    mask_ |= bit;
    if (bit == 0) unmasked_dtypes_.insert(dtype.name());
  }
  for (const std::string_view text : listed.strings()) strings_.insert(text);
}

bool ListedValues::has(DTypeValue dtype) const {
  const std::uint64_t bit = dtype_bit(static_cast<Cell>(dtype.code()));
  return bit != 0 ? (mask_ & bit) != 0 : unmasked_dtypes_.count(dtype.name()) != 0;
}

std::vector<std::string> ListedValues::missing_dtypes(Attr other) const {
  std::vector<std::string> names;
  std::unordered_set<std::string> seen;
  for (const DTypeValue dtype : other.allowed_values().list().types()) {
    if (!has(dtype) && seen.insert(dtype.name()).second) names.push_back(dtype.name());
  }
  return names;
}

std::vector<std::string> ListedValues::missing_strings(Attr other) const {
  std::vector<std::string> texts;
  std::unordered_set<std::string_view> seen;
  for (const std::string_view text : other.allowed_values().list().strings()) {
    if (!has(text) && seen.insert(text).second) texts.emplace_back(text);
  }
  return texts;
}

bool changes_default(Attr before, Attr after) {
  return before.default_value() &&
         !(after.default_value() && equal_values(before.default_value(), after.default_value()));
}

// One arg, as `count` places in a signature. A place is one tensor, or a whole list of tensors
// whose length is up to the graph.
struct SignatureCheck::Token {
  std::string_view output_name;
  std::string_view count_attr;
  std::string_view type_attr;
  DTypeValue dtype;
  List<DTypeValue> dtypes;  // If not empty, the dtype of each place, and `dtype` is unused.
  bool is_ref = false;
  std::int64_t count = 1;
  std::size_t place = 0;
};

// Steps through the places of a signature without making a list of them.
class SignatureCheck::Cursor {
 public:
  explicit Cursor(const std::vector<Token>& tokens) : token_(tokens.begin()), end_(tokens.end()) {}

  explicit operator bool() const { return token_ != end_; }
  const Token* operator->() const { return &*token_; }

  [[nodiscard]] auto meaning() const {
    const List<DTypeValue>& dtypes = token_->dtypes;
    return std::make_tuple(
        token_->output_name, token_->count_attr, token_->type_attr,
        dtypes.empty() ? token_->dtype : dtypes[static_cast<std::size_t>(passed_)]);
  }

  void next() {
    if (++passed_ < token_->count) return;
    passed_ = 0;
    ++token_;
  }

 private:
  std::vector<Token>::const_iterator token_;
  std::vector<Token>::const_iterator end_;
  std::int64_t passed_ = 0;
};

void SignatureCheck::add_token(Arg arg, Age age, std::size_t place,
                               std::vector<Token>& tokens) const {
  Token token;
  if (side_ == Side::kOutputs) token.output_name = arg.name();
  token.is_ref = arg.is_ref();
  token.place = place;
  // An old arg never takes a default, so it has one place at most, and that bounds the comparison.
  const auto is_free = [&](std::string_view attr) {
    return old_attrs_[attr] || (age == Age::kOld && new_attrs_[attr]);
  };
  const auto default_of = [&](std::string_view attr) { return new_attrs_[attr].default_value(); };

  const std::string_view list = arg.type_list_attr();
  const std::string_view count = arg.number_attr();
  if (!list.empty() && is_free(list)) {
    token.type_attr = list;
  } else if (!list.empty()) {
    token.dtypes = default_of(list).list().types();
    token.count = static_cast<std::int64_t>(token.dtypes.size());
  } else {
    if (!count.empty() && is_free(count)) {
      token.count_attr = count;
    } else if (!count.empty()) {
      token.count = default_of(count).i();
    }
    if (arg.type() != DType::kInvalid) {
      token.dtype = arg.type();
    } else if (is_free(arg.type_attr())) {
      token.type_attr = arg.type_attr();
    } else {
      token.dtype = default_of(arg.type_attr()).type();
    }
  }
  if (token.count > 0) tokens.push_back(token);
}

SignatureCheck::Finding SignatureCheck::compare(const std::vector<Token>& before,
                                                const std::vector<Token>& after) const {
  Finding finding;
  Cursor old_place(before);
  Cursor new_place(after);
  for (; old_place && new_place; old_place.next(), new_place.next()) {
    if (old_place.meaning() != new_place.meaning()) return {Outcome::kDiffers, new_place->place};
    // A plain input takes a ref as well, and a ref output feeds anything.
    const bool ref_breaks =
        old_place->is_ref != new_place->is_ref && new_place->is_ref == (side_ == Side::kInputs);
    if (ref_breaks && finding.outcome == Outcome::kSame) {
      finding = {Outcome::kRefBreaks, new_place->place};
    }
  }
  if (new_place) return {Outcome::kDiffers, new_place->place};
  return old_place ? Finding{Outcome::kDiffers, NameIndex::kAbsent} : finding;
}

SignatureCheck::Finding SignatureCheck::compare(List<Arg> before, List<Arg> after) const {
  std::vector<std::size_t> places(after.size());
  std::iota(places.begin(), places.end(), 0);
  return compare(before, after, places);
}

SignatureCheck::Finding SignatureCheck::compare(List<Arg> before, List<Arg> after,
                                                const std::vector<std::size_t>& places) const {
  std::vector<Token> old_tokens;
  std::vector<Token> new_tokens;
  old_tokens.reserve(before.size());
  new_tokens.reserve(places.size());
  for (const Arg arg : before) add_token(arg, Age::kOld, 0, old_tokens);
  for (const std::size_t place : places) add_token(after[place], Age::kNew, place, new_tokens);
  return compare(old_tokens, new_tokens);
}

bool SignatureCheck::keeps_type(Arg before, Arg after) const {
  const auto tokens_of = [this](Arg arg, Age age) {
    std::vector<Token> tokens;
    if (arg) add_token(arg, age, 0, tokens);
    for (Token& token : tokens) token.output_name = {};
    return tokens;
  };
  return compare(tokens_of(before, Age::kOld), tokens_of(after, Age::kNew)).outcome ==
         Outcome::kSame;
}

}  // namespace ophist::detail
