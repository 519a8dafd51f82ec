// A dump is a text OpList that `ophist-dump` wrote. Its first line is `# ophist-dump 1`, and the
// lines that start with `#:` after it are a Build (ops/build_schema.hpp) in text format. To any
// other reader of op lists they are comments.
#pragma once

#include <string_view>

#include "message/builder.hpp"
#include "ophist/result.hpp"

namespace ophist::detail {

bool is_dump(std::string_view bytes);

/// The Build in a dump's header. Errors call the dump `name`.
Result<Ref> decode_dump_header(std::string_view bytes, std::string_view name, Builder& builder);

}  // namespace ophist::detail
