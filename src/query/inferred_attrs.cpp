#include <algorithm>

#include "base/errors.hpp"
#include "ophist/bindings.hpp"
#include "query/attr_index.hpp"

namespace ophist {

Result<std::vector<InferredAttr>> inferred_attrs(Op op) {
  return detail::guarded([&]() -> Result<std::vector<InferredAttr>> {
    const detail::AttrIndex attrs(op);
    std::vector<InferredAttr> found(op.attrs().size());
    for (const Arg input : op.inputs()) {
      const auto infer = [&](std::string_view name, InferredAttr::From from) {
        if (name.empty() || !attrs[name]) return;
        InferredAttr& entry = found[attrs.place(name)];
        if (!entry.attr) entry = {attrs[name], input, from};
      };
      infer(input.type_attr(), InferredAttr::From::kDType);
      infer(input.type_list_attr(), InferredAttr::From::kDTypeList);
      infer(input.number_attr(), InferredAttr::From::kLength);
    }
    const auto is_free = [](const InferredAttr& entry) { return !entry.attr; };
    found.erase(std::remove_if(found.begin(), found.end(), is_free), found.end());
    return found;
  });
}

}  // namespace ophist
