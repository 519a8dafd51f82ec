#include "query/evolution.hpp"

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

NewArg::NewArg(Arg its_arg, std::size_t its_place, const AttrIndex& attrs)
    : arg(its_arg),
      place(its_place),
      length(attrs[length_attr()].default_value()),
      dtype(arg.type() != DType::kInvalid ? arg.type()
                                          : attrs[arg.type_attr()].default_value().type()) {}

std::int64_t NewArg::default_length() const {
  if (!arg.type_list_attr().empty()) return static_cast<std::int64_t>(length.list().types().size());
  return arg.number_attr().empty() ? 1 : length.i();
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
  explicit Cursor(const std::vector<Token>& tokens) : token_(tokens.begin()), end_(tokens.end()) {
    skip_passed();
  }

  explicit operator bool() const { return token_ != end_; }
  const Token* operator->() const { return &*token_; }

  [[nodiscard]] auto meaning() const {
    const List<DTypeValue>& dtypes = token_->dtypes;
    return std::make_tuple(
        token_->output_name, token_->count_attr, token_->type_attr,
        dtypes.empty() ? token_->dtype : dtypes[static_cast<std::size_t>(passed_)]);
  }

  void next() {
    ++passed_;
    skip_passed();
  }

 private:
  void skip_passed() {
    for (; token_ != end_ && passed_ >= token_->count; ++token_) passed_ = 0;
  }

  std::vector<Token>::const_iterator token_;
  std::vector<Token>::const_iterator end_;
  std::int64_t passed_ = 0;
};

// An old arg never takes a default, so it has one place, and that bounds the comparison.
SignatureCheck::Token SignatureCheck::old_token(Arg arg) const {
  Token token;
  if (side_ == Side::kOutputs) token.output_name = arg.name();
  token.is_ref = arg.is_ref();
  token.type_attr = arg.type_list_attr();
  if (!token.type_attr.empty()) return token;
  token.count_attr = arg.number_attr();
  token.dtype = arg.type();
  if (token.dtype == DType::kInvalid) token.type_attr = arg.type_attr();
  return token;
}

// As an old one, but each attr that the old op lacks gives way to its default.
SignatureCheck::Token SignatureCheck::new_token(const NewArg& declared,
                                                std::size_t longest_attr) const {
  const auto is_new = [&](std::string_view attr) {
    return !attr.empty() && (attr.size() > longest_attr || !old_attrs_[attr]);
  };
  Token token = old_token(declared.arg);
  token.place = declared.place;
  if (is_new(declared.length_attr())) {
    token.count_attr = {};
    token.count = declared.default_length();
    if (!declared.arg.type_list_attr().empty()) token.dtypes = declared.length.list().types();
  }
  if (is_new(token.type_attr)) {
    token.type_attr = {};
    token.dtype = declared.dtype;
  }
  return token;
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
  std::vector<NewArg> args;
  args.reserve(after.size());
  for (std::size_t i = 0; i < after.size(); ++i) args.emplace_back(after[i], i, new_attrs_);
  return compare(before, args, std::string_view::npos);
}

SignatureCheck::Finding SignatureCheck::compare(List<Arg> before, const std::vector<NewArg>& after,
                                                std::size_t longest_attr) const {
  std::vector<Token> old_tokens;
  std::vector<Token> new_tokens;
  old_tokens.reserve(before.size());
  new_tokens.reserve(after.size());
  for (const Arg arg : before) old_tokens.push_back(old_token(arg));
  for (const NewArg& arg : after) new_tokens.push_back(new_token(arg, longest_attr));
  return compare(old_tokens, new_tokens);
}

bool SignatureCheck::keeps_type(Arg before, Arg after) const {
  std::vector<Token> old_tokens;
  std::vector<Token> new_tokens;
  if (before) old_tokens.emplace_back(old_token(before)).output_name = {};
  if (after)
    new_tokens.emplace_back(new_token({after, 0, new_attrs_}, std::string_view::npos))
        .output_name = {};
  return compare(old_tokens, new_tokens).outcome == Outcome::kSame;
}

}  // namespace ophist::detail
