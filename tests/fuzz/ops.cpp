// Any op list that is read, from text or from binary, prints as text that reads back the same.
#include <algorithm>

#include "exercise.hpp"

namespace ophist::test {
namespace {

// Binary may hold an op with unknown fields and no name. As text, that is taken for another schema.
bool may_print_as_other_schema(const OpList& list) {
  return list.is_binary() && std::any_of(list.ops().begin(), list.ops().end(), [](Op op) {
           return op.name().empty() && !unknown_fields(op).empty();
         });
}

}  // namespace

void fuzz(std::string_view input) {
  const auto list = OpList::parse(input);
  if (!list) return check_error(list.error(), input);
  const auto text = to_text(list->ops());
  const auto again = OpList::parse(*text);
  if (!again && may_print_as_other_schema(*list)) return;
  insist(again && *to_text(again->ops()) == *text, "printed text reads back the same");

  // The span cache is used only from some size up, so the same is read again with a long comment.
  if (!list->is_binary()) {
    const auto cached = OpList::parse(std::string(input) + "\n#" + std::string(5000, '-'));
    insist(cached && *to_text(cached->ops()) == *text, "the cache changes nothing");
  }

  const auto store = parse(input);
  insist(static_cast<bool>(store), "a list that reads makes a store");
  const auto snapshot = to_snapshot(*store);
  insist(static_cast<bool>(open_snapshot(*snapshot)), "its snapshot opens");
  exercise(*store);
  insist(static_cast<bool>(validate(*list)) != list->ops().empty(),
         "it is validated, unless empty");
  if (list->ops().empty()) return;
  std::vector<OpList> current;
  current.push_back(*OpList::parse(input));
  const auto reread = parse(*text, "");
  insist(static_cast<bool>(check_compat(current, *reread)), "it can be compared");
}

}  // namespace ophist::test
