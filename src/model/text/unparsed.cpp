#include "model/text/unparsed.hpp"

#include <algorithm>

#include "model/text/walker.hpp"

namespace ophist::detail {
namespace {

class UnparsedFinder final : public TextWalker {
 public:
  UnparsedFinder(std::string_view text, Release release) : text_(text), release_(release) {}

  std::vector<UnparsedField> find(const TextOwner& root) && {
    Scanner scanner(text_);
    walk_fields(scanner, root, {});
    return std::move(fields_);
  }

 private:
  bool note(const TextUse& use, const Context& context) override {
    // What is only perhaps refused goes too, if it can.
    const Lifetime::Presence presence = use.in(release_);
    if (presence == Lifetime::Presence::kPresent ||
        (presence == Lifetime::Presence::kNotKnown && !use.is_dispensable)) {
      return false;
    }
    const UnparsedField field{offset_of(context.name), offset_of(context.item), use.is_dispensable};
    // All the names inside one full type lead to the same field.
    if (fields_.empty() || fields_.back().name_offset != field.name_offset ||
        fields_.back().item_offset != field.item_offset) {
      fields_.push_back(field);
    }
    return true;
  }

  [[nodiscard]] std::size_t offset_of(const char* place) const {
    return place == nullptr ? 0 : static_cast<std::size_t>(place - text_.data());
  }

  std::string_view text_;
  Release release_;
  std::vector<UnparsedField> fields_;
};

}  // namespace

std::vector<UnparsedField> unparsed_fields(const ModelData& model, Release release) {
  const auto is_parsed = [&](const TextUse& use) {
    return use.in(release) == Lifetime::Presence::kPresent;
  };
  if (std::all_of(model.text_uses.begin(), model.text_uses.end(), is_parsed)) return {};
  return UnparsedFinder(model.source.bytes(), release).find(text_owner(model.root->name));
}

}  // namespace ophist::detail
