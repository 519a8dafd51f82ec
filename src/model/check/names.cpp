#include "model/check/names.hpp"

namespace ophist::detail {

NodeNameForm node_name_form(std::string_view name, bool in_function) {
  const char* const end = name.data() + name.size();
  NodeNameForm form = NodeNameForm::kPlain;
  for (const char* p = name.data(); p != end; ++p, form = NodeNameForm::kSegments) {
    if ((*p == '_' && !in_function) || *p == '-' || *p == '/' || *p == '>') break;
    p = find_stop(p, end, node_name_stops);
    if (p == end) return form;
    if (*p != '>') break;
  }
  return NodeNameForm::kInvalid;
}

}  // namespace ophist::detail
