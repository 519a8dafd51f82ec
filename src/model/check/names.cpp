#include "model/check/names.hpp"

#include "base/words.hpp"

namespace ophist::detail {

NodeNameForm node_name_form(std::string_view name, bool in_function) {
  const auto stops = [](std::uint64_t word) {
    return mark_stops(word, mark_between(word | each_byte(0x20), 'a', 'z') |
                                mark_between(word, '-', '9') | ~mark_other_than(word, '_'));
  };
  const char* const end = name.data() + name.size();
  NodeNameForm form = NodeNameForm::kPlain;
  for (const char* p = name.data(); p != end; ++p, form = NodeNameForm::kSegments) {
    if ((*p == '_' && !in_function) || *p == '-' || *p == '/' || *p == '>') break;
    p = find_stop(p, end, stops);
    if (p == end) return form;
    if (*p != '>') break;
  }
  return NodeNameForm::kInvalid;
}

}  // namespace ophist::detail
