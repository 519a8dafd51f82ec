#include "model/text/walker.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "message/scalar_bits.hpp"
#include "model/fix/hints.hpp"
#include "ops/enums.hpp"
#include "proto/copy.hpp"
#include "query/labels.hpp"

namespace ophist::detail {
namespace {

// No loader takes its definitions from there.
constexpr std::string_view kOwnOpList = "stripped_op_list";

constexpr Cell kLastDTypeOfAllReleases = static_cast<Cell>(DType::kResource);

// Weights are checked by the million, so the usual ones pass without being converted.
OPHIST_INLINE bool suits(Type type, const Scalar& value) {
  constexpr std::size_t kAlwaysFits = 9;  // So many digits fit in 31 bits.
  const bool is_usual = type == Type::kDouble ? value.kind == Scalar::Kind::kFloat
                                              : (type == Type::kInt32 || type == Type::kInt64) &&
                                                    value.kind == Scalar::Kind::kInteger &&
                                                    value.text.size() <= kAlwaysFits;
  std::uint64_t bits = 0;
  return is_usual || to_bits(type, value, bits);
}

std::string_view wanted_for(const TextField& field) {
  if (field.type == TextType::kEnum) return "the name of one of the field's values";
  return field.type == TextType::kDataType ? schema::kDataType.expectation
                                           : expectation_of(field.scalar);
}

OPHIST_INLINE void check_number(Scanner& scanner, Type type, std::string_view wanted) {
  const char* const start = scanner.position();
  if (OPHIST_UNLIKELY(!suits(type, scanner.scalar(wanted)))) scanner.expected(wanted, start);
}

}  // namespace

Lifetime::Presence TextUse::in(Release release) const {
  using Presence = Lifetime::Presence;
  if (kind == Kind::kDType) {
    const Cell number = schema::data_type_number(name);
    const DTypeValue dtype = number == kSpelt ? DTypeValue(name) : static_cast<DType>(number);
    return release.has_dtype(dtype) ? Presence::kPresent : Presence::kAbsent;
  }
  if (field == nullptr) return Presence::kAbsent;
  const std::optional<MinorRelease> number = minor_release(release.label());
  if (!number) return Presence::kPresent;
  return field->lifetime.in(number->first * 100 + std::min(number->second, 99U));
}

bool TextWalker::is_dispensable(const TextOwner& owner, const TextField& field) {
  std::optional<bool>& known = dispensable_[number_of(field)];
  if (!known) {
    const std::string_view name = field.name.view();
    known = name == kOwnOpList || is_dispensable_field(owner.name.view(), name);
  }
  return *known;
}

void TextWalker::walk_fields(Scanner& scanner, const TextOwner& owner, const Context& context) {
  std::uint64_t seen = 0;  // A bit for each single field, and the top one for the oneof.
  for (; scanner.more_fields(); scanner.end_field()) {
    const char* const start = scanner.position();
    const TextField* const field = walk_field(scanner, owner, context);
    if (field == nullptr || field->label == TextLabel::kRepeated) continue;
    const bool is_oneof = field->label == TextLabel::kOneof;
    // As in libprotobuf, a scalar that holds its default may be given again, so none is counted.
    if (!is_oneof && field->type != TextType::kMessage) continue;
    const std::uint64_t bit = std::uint64_t{1} << (is_oneof ? 63 : field - owner.begin());
    if ((seen & bit) != 0) {
      scanner.fail(start, in_quotes(field->name.view()) +
                              (is_oneof ? " is given as well as another choice of its oneof"
                                        : " is given twice, and is not a repeated field"));
    }
    seen |= bit;
  }
}

const TextField* TextWalker::walk_field(Scanner& scanner, const TextOwner& owner, Context context) {
  const std::string_view name = scanner.field_name();
  if (scanner.failed()) return nullptr;
  if (!context.is_in_full_type) {
    context.name = name.data();
    context.item = nullptr;
  }
  const TextField* const field = owner.find(name);
  if (field == nullptr) {
    walk_unknown(scanner, owner, name, context);
    return nullptr;
  }

  const bool is_new = field->lifetime.first > context.floor || field->lifetime.first_after != 0;
  if (!context.is_dispensable && (is_new || name == kOwnOpList)) {
    context.is_dispensable = is_dispensable(owner, *field);
  }
  if (is_new) {
    if (note({TextUse::Kind::kField, &owner, field, name, context.is_dispensable}, context)) {
      skip_field(scanner);
      return field;
    }
    context.floor = std::max(context.floor, field->lifetime.first);
  }
  const bool has_colon = scanner.colon_after(name.size());
  if (field->label != TextLabel::kRepeated || scanner.peek() != '[') {
    walk_value(scanner, *field, has_colon, context);
    return field;
  }
  scanner.values([&] {
    if (!context.is_in_full_type) context.item = scanner.position();
    walk_value(scanner, *field, has_colon, context);
  });
  return field;
}

void TextWalker::walk_unknown(Scanner& scanner, const TextOwner& owner, std::string_view name,
                              const Context& context) {
  // An Any may be written out as the message that it holds, whose schema is not known here.
  if (name[0] != '[' || owner.name.view() != "google.protobuf.Any") {
    note({TextUse::Kind::kField, &owner, nullptr, name, context.is_dispensable}, context);
  }
  skip_field(scanner);
}

void TextWalker::walk_value(Scanner& scanner, const TextField& field, bool has_colon,
                            Context context) {
  if (field.type == TextType::kMessage) {
    const TextOwner& child = child_of(field);
    context.is_in_full_type = context.is_in_full_type || child.name.view() == "FullTypeDef";
    scanner.open();
    walk_fields(scanner, child, context);
    scanner.close();
  } else if (!has_colon) {
    scanner.expected("':'");
  } else if (field.type == TextType::kString) {
    scanner.at_string() ? scanner.skip_scalar() : scanner.expected("a string in quotes");
  } else if (field.type <= TextType::kDataType && is_name_start(scanner.peek())) {
    const std::string_view name = scanner.identifier();
    note_value(field.type == TextType::kEnum ? &child_of(field) : nullptr, name, context);
  } else {
    check_number(scanner, field.scalar, wanted_for(field));
  }
}

// `enumeration` is null for a dtype.
void TextWalker::note_value(const TextOwner* enumeration, std::string_view name,
                            const Context& context) {
  if (enumeration == nullptr) {
    if (schema::data_type_number(name) <= kLastDTypeOfAllReleases) return;
    note({TextUse::Kind::kDType, nullptr, nullptr, name, context.is_dispensable}, context);
    return;
  }
  const TextField* const value = enumeration->find(name);
  if (value == nullptr || value->lifetime.first > context.floor ||
      value->lifetime.first_after != 0) {
    note({TextUse::Kind::kEnumValue, enumeration, value, name, context.is_dispensable}, context);
  }
}

void TextWalker::walk_numbers(Scanner& scanner, const TextField& field) {
  const std::string_view name = field.name.view();
  const Type type = field.scalar;
  const std::string_view wanted = wanted_for(field);
  const auto is_next = [&] {
    const char* const window = scanner.window();
    return same_bytes(window, name.data(), name.size()) && !is_name_part(window[name.size()]);
  };
  do {
    if (OPHIST_UNLIKELY(!scanner.colon_after(name.size()))) return scanner.expected("':'");
    scanner.values([&]() OPHIST_INLINE_LAMBDA { check_number(scanner, type, wanted); });
  } while (is_next());
}

}  // namespace ophist::detail
