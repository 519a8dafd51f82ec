// Telling a GraphDef, a MetaGraphDef and a SavedModel apart. No file says which it is.
#pragma once

#include <string_view>

#include "model/schema.hpp"
#include "ops/decode.hpp"
#include "ops/schema.hpp"

namespace ophist::detail {

/// kGraph, kMetaGraph or kSavedModel. For bytes that are none of them, whichever decoding as will
/// best show what is wrong.
const Message* model_form(std::string_view bytes, Encoding encoding);

}  // namespace ophist::detail
