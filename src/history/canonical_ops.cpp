#include <utility>

#include "base/errors.hpp"
#include "base/files.hpp"
#include "base/lines.hpp"
#include "ophist/op_list.hpp"
#include "ophist/pbtxt/format.hpp"
#include "ophist/print.hpp"
#include "proto/tokens.hpp"

namespace ophist {

Result<CanonicalOps> canonical_ops(std::string_view path) {
  return detail::guarded([&]() -> Result<CanonicalOps> {
    detail::FileReader reader;
    const Result<std::string_view> bytes = reader.read(std::string(path));
    if (!bytes) return bytes.error();
    const Result<OpList> list = OpList::parse(*bytes, detail::display_name(path));
    if (!list) {
      const bool is_other_schema = list.error().remedy != Remedy::kUseDump && pbtxt::check(*bytes);
      return is_other_schema ? detail::with_remedy(Remedy::kReadAsText, list.error())
                             : list.error();
    }
    Result<std::string> text = to_text(list->ops());
    if (!text) return text.error();
    CanonicalOps result{std::move(*text), 0, {}};
    if (list->is_binary() || list->is_source()) return result;

    const std::vector<std::string_view> comments = detail::find_comments(*bytes);
    result.comments = comments.size();
    if (!comments.empty()) {
      const auto offset = static_cast<std::size_t>(comments[0].data() - bytes->data());
      result.first_comment = detail::LineCounter(*bytes, list->name()).locate(offset);
    }
    return result;
  });
}

}  // namespace ophist
