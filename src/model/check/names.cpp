#include "model/check/names.hpp"

#include <algorithm>

namespace ophist::detail {

NodeNameForm node_name_form(std::string_view name, bool in_function) {
  const char* const end = name.data() + name.size();
  NodeNameForm form = NodeNameForm::kPlain;
  for (const char* p = name.data(); p != end; ++p, form = NodeNameForm::kSegments) {
    if ((*p == '_' && !in_function) || *p == '-' || *p == '/' || *p == '>') break;
    p = std::find_if_not(p, end, is_segment_byte);
    if (p == end) return form;
    if (*p != '>') break;
  }
  return NodeNameForm::kInvalid;
}

}  // namespace ophist::detail
