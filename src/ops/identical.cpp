#include "message/compare.hpp"
#include "ops/access.hpp"
#include "ops/docs.hpp"

namespace ophist {

using detail::Access;

bool identical(Op a, Op b, Docs docs) noexcept {
  return same_value(detail::schema::kOp, Access::blob(a), Access::blob(b),
                    detail::omitted_by(docs));
}

bool identical(Arg a, Arg b, Docs docs) noexcept {
  return same_value(detail::schema::kArg, Access::blob(a), Access::blob(b),
                    detail::omitted_by(docs));
}

bool identical(Attr a, Attr b, Docs docs) noexcept {
  return same_value(detail::schema::kAttr, Access::blob(a), Access::blob(b),
                    detail::omitted_by(docs));
}

bool identical(FullType a, FullType b) noexcept {
  return same_value(detail::schema::kFullType, Access::blob(a), Access::blob(b));
}

bool identical(Value a, Value b) noexcept {
  return same_value(detail::schema::kValue, Access::blob(a), Access::blob(b));
}

}  // namespace ophist
