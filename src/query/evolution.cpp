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

std::vector<std::string> ListedValues::missing_dtypes(Attr other) const {
  std::vector<std::string> names;
  std::unordered_set<std::string> seen;
  for (const DTypeValue dtype : other.allowed_values().list().types()) {
    if ((mask_ & dtype_bit(static_cast<Cell>(dtype.code()))) != 0) continue;
    const std::string name = dtype.name();
    if (unmasked_dtypes_.count(name) == 0 && seen.insert(name).second) names.push_back(name);
  }
  return names;
}

std::vector<std::string> ListedValues::missing_strings(Attr other) const {
  std::vector<std::string> texts;
  std::unordered_set<std::string_view> seen;
  for (const std::string_view text : other.allowed_values().list().strings()) {
    if (strings_.count(text) == 0 && seen.insert(text).second) texts.emplace_back(text);
  }
  return texts;
}

bool changes_default(Attr before, Attr after) {
  return before.default_value() &&
         !(after.default_value() && equal_values(before.default_value(), after.default_value()));
}

// `repeats` tensors in a row, or lists of them, that are alike.
struct SignatureCheck::Token {
  std::string_view output_name;
  std::string_view count_attr;
  std::string_view type_attr;
  DTypeValue dtype;
  bool is_ref = false;
  std::int64_t repeats = 1;
  std::size_t place = 0;

  [[nodiscard]] auto meaning() const { return std::tie(output_name, count_attr, type_attr, dtype); }
};

void SignatureCheck::expand(Arg arg, std::size_t place, std::vector<Token>& tokens) const {
  Token token;
  if (side_ == Side::kOutputs) token.output_name = arg.name();
  token.is_ref = arg.is_ref();
  token.place = place;
  const auto is_old = [&](std::string_view attr) { return static_cast<bool>(old_attrs_[attr]); };
  const auto default_of = [&](std::string_view attr) { return new_attrs_[attr].default_value(); };

  if (const std::string_view list = arg.type_list_attr(); !list.empty()) {
    if (is_old(list)) {
      token.type_attr = list;
      return tokens.push_back(token);
    }
    for (const DTypeValue dtype : default_of(list).list().types()) {
      token.dtype = dtype;
      tokens.push_back(token);
    }
    return;
  }
  if (const std::string_view count = arg.number_attr(); !count.empty()) {
    if (is_old(count)) {
      token.count_attr = count;
    } else {
      token.repeats = default_of(count).i();
    }
  }
  if (arg.type() != DType::kInvalid) {
    token.dtype = arg.type();
  } else if (is_old(arg.type_attr())) {
    token.type_attr = arg.type_attr();
  } else {
    token.dtype = default_of(arg.type_attr()).type();
  }
  if (token.repeats > 0) tokens.push_back(token);
}

SignatureCheck::Finding SignatureCheck::compare(std::vector<Token> before,
                                                std::vector<Token> after) const {
  Finding finding;
  auto old_token = before.begin();
  auto new_token = after.begin();
  while (old_token != before.end() && new_token != after.end()) {
    if (old_token->meaning() != new_token->meaning()) return {Outcome::kDiffers, new_token->place};
    // A plain input takes a ref as well, and a ref output feeds anything.
    const bool ref_breaks =
        old_token->is_ref != new_token->is_ref && new_token->is_ref == (side_ == Side::kInputs);
    if (ref_breaks && finding.outcome == Outcome::kSame) {
      finding = {Outcome::kRefBreaks, new_token->place};
    }
    const std::int64_t common = std::min(old_token->repeats, new_token->repeats);
    if ((old_token->repeats -= common) == 0) ++old_token;
    if ((new_token->repeats -= common) == 0) ++new_token;
  }
  if (new_token != after.end()) return {Outcome::kDiffers, new_token->place};
  return old_token != before.end() ? Finding{Outcome::kDiffers, NameIndex::kAbsent} : finding;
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
  for (const Arg arg : before) expand(arg, 0, old_tokens);
  for (const std::size_t place : places) expand(after[place], place, new_tokens);
  return compare(std::move(old_tokens), std::move(new_tokens));
}

bool SignatureCheck::keeps_type(Arg before, Arg after) const {
  const auto tokens_of = [this](Arg arg) {
    std::vector<Token> tokens;
    if (arg) expand(arg, 0, tokens);
    for (Token& token : tokens) token.output_name = {};
    return tokens;
  };
  return compare(tokens_of(before), tokens_of(after)).outcome == Outcome::kSame;
}

}  // namespace ophist::detail
