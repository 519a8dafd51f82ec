#include "model/text/use_finder.hpp"

#include <algorithm>
#include <utility>

#include "model/schema.hpp"

namespace ophist::detail {
namespace {

// Enough for every dtype. Past it there are names that no release has, and more of them add
// nothing.
constexpr std::size_t kMostOtherNames = 64;

// The decoder's messages have short names, and some stand for several that have the same fields.
std::string_view full_name_of(const Message& message) {
  const std::pair<const Message*, std::string_view> nested[] = {
      {&schema::kArg, "OpDef.ArgDef"},
      {&schema::kAttr, "OpDef.AttrDef"},
      {&schema::kDim, "TensorShapeProto.Dim"},
      {&schema::kDTypeAndShape, "ResourceHandleProto.DtypeAndShape"},
      {&schema::kListValue, "AttrValue.ListValue"},
      {&schema::kNamedValue, "NodeDef.AttrEntry"},
      {&schema::kNamedString, "FunctionDef.RetEntry"},
      {&schema::kArgAttrs, "FunctionDef.ArgAttrs"},
      {&schema::kArgAttrEntry, "FunctionDef.ArgAttrEntry"},
      {&schema::kSparseInfo, "TensorInfo.CooSparse"},
      {&schema::kCompositeInfo, "TensorInfo.CompositeTensor"},
      {&schema::kNamedTensor, "SignatureDef.InputsEntry"},
      {&schema::kNamedSignature, "MetaGraphDef.SignatureDefEntry"},
      {&schema::kNodeList, "CollectionDef.NodeList"},
      {&schema::kNamedCollection, "MetaGraphDef.CollectionDefEntry"},
      {&schema::kMetaInfo, "MetaGraphDef.MetaInfoDef"},
  };
  for (const auto& [known, name] : nested) {
    if (known == &message) return name;
  }
  return message.name;
}

bool is_outside_op_list(const Message& message) {
  return &message == &schema::kMetaInfo || &message == &schema::kMetaGraph ||
         &message == &schema::kSavedModel;
}

// The size of the rest of a tensor, if it is plain to see that it is short. Otherwise 0.
std::size_t short_tensor_size(const Scanner& scanner) {
  const std::string_view ahead(scanner.position(), std::min(scanner.remaining(), kLargestKeptBulk));
  const std::size_t end = ahead.find('}');
  if (end == std::string_view::npos) return 0;
  // That brace closes the tensor, unless it is inside a string.
  const std::string_view rest = ahead.substr(0, end);
  const bool has_string =
      rest.find('"') != std::string_view::npos || rest.find('\'') != std::string_view::npos;
  return has_string ? 0 : end;
}

}  // namespace

const TextOwner& UseFinder::owner_of(const Message& message) {
  const TextOwner*& owner = owners_[message.tag];
  if (owner == nullptr) owner = &text_owner(full_name_of(message));
  return *owner;
}

TextWalker::Context UseFinder::context_here() const {
  Context context;
  context.is_dispensable = is_in_own_op_list_;
  return context;
}

bool UseFinder::note(const TextUse& use, const Context& /*context*/) {
  const std::size_t side = use.is_dispensable ? 1 : 0;
  if (use.field != nullptr) {
    if (std::exchange(is_noted_[number_of(*use.field)][side], true)) return false;
  } else {
    std::vector<std::string_view>& names = other_names_[side];
    if (names.size() == kMostOtherNames ||
        std::find(names.begin(), names.end(), use.name) != names.end()) {
      return false;
    }
    names.push_back(use.name);
  }
  uses_.push_back(use);
  return false;
}

void UseFinder::other_field(Scanner& scanner, const Message& in) {
  if (is_outside_op_list(in)) is_in_own_op_list_ = false;
  walk_field(scanner, owner_of(in), context_here());
}

void UseFinder::observed_field(const Message& in, const Field& field, const char* at) {
  if (is_outside_op_list(in)) is_in_own_op_list_ = field.message == &schema::kOpList;
  const TextOwner& owner = owner_of(in);
  const TextField* const known = owner.find(field.name);
  if (known == nullptr || known->lifetime.first == 0) return;
  note({TextUse::Kind::kField, &owner, known, std::string_view(at, field.name.size()),
        is_in_own_op_list_ || is_dispensable(owner, *known)},
       {});
}

void UseFinder::enum_name(const Enum& enumeration, std::string_view name) {
  // Most dtypes in most models are one of these two.
  if (name == "DT_FLOAT" || name == "DT_INT32") return;
  Context context = context_here();
  if (&enumeration == &schema::kDataType) return note_value(nullptr, name, context);
  context.is_dispensable = true;  // Every field that has a full type is.
  note_value(&text_owner("FullTypeId"), name, context);
}

bool UseFinder::skip_bulk(Scanner& scanner, const Message& in) {
  const char* const start = scanner.position();
  if (small_until_ != nullptr && start < small_until_) return false;
  small_until_ = start + short_tensor_size(scanner);
  if (small_until_ != start) return false;

  walk_bulk(scanner, owner_of(in));
  if (scanner.failed() || static_cast<std::size_t>(scanner.position() - start) > kLargestKeptBulk) {
    return true;
  }
  small_until_ = scanner.position();
  scanner.rest_at(start);
  return false;
}

// Reads fields of values up to any other field, but not the separator before that.
void UseFinder::walk_bulk(Scanner& scanner, const TextOwner& tensor) {
  for (const char* end = nullptr;; end = scanner.position(), scanner.end_field()) {
    const std::string_view name = is_name_start(scanner.peek()) ? scanner.field_name() : "";
    const Field* const decoded = find_field(schema::kTensor, name);
    if (decoded == nullptr || !decoded->has(kBulk)) {
      if (!scanner.failed() && end != scanner.position()) scanner.rest_at(end);
      return;
    }
    const TextField& field = *tensor.find(name);
    if (field.type == TextType::kNumberOrBool) {
      observed_field(schema::kTensor, *decoded, name.data());
      walk_numbers(scanner, field);
    } else {
      walk_field(scanner, tensor, context_here());
    }
  }
}

}  // namespace ophist::detail
