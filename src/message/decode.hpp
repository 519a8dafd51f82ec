// One message of any schema in one call, by the decoder that interprets its tables.
#pragma once

#include <string_view>

#include "message/builder.hpp"
#include "ophist/result.hpp"

namespace ophist::detail {

/// The input is not kept. Errors call it `name`.
Result<Ref> decode_text(const Message& message, std::string_view text, std::string_view name,
                        Builder& builder);
Result<Ref> decode_wire(const Message& message, std::string_view bytes, std::string_view name,
                        Builder& builder);

}  // namespace ophist::detail
