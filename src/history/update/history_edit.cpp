#include "history/update/history_edit.hpp"

#include <iterator>
#include <map>

#include "ophist/pbtxt/editor.hpp"
#include "ophist/print.hpp"

namespace ophist::detail {

Result<std::string> with_definitions(const OpFile& file, const std::vector<Op>& ops) {
  const Result<pbtxt::Document> document = pbtxt::Document::borrow(file.bytes, file.name);
  if (!document) return document.error();
  const pbtxt::Fields recorded = (*document)["op"];
  std::map<std::string_view, pbtxt::Fields> last_by_name;
  for (const pbtxt::Fields op : recorded) {
    last_by_name[op["name"].value().as_string().value_or("")] = op;
  }

  pbtxt::Editor editor(*document);
  for (const Op op : ops) {
    const Result<std::string> printed = to_text(std::vector{op}, Docs::kNone);
    if (!printed) return printed.error();
    const pbtxt::Literal value = pbtxt::Literal::text(printed->substr(printed->find('{')));
    const auto later = last_by_name.upper_bound(op.name());
    const Status status = !recorded ? editor.add(document->root(), "op", value)
                          : later == last_by_name.begin()
                              ? editor.insert_before(recorded[0], "op", value)
                              : editor.insert_after(std::prev(later)->second, "op", value);
    if (!status) return status.error();
  }
  return editor.text();
}

}  // namespace ophist::detail
