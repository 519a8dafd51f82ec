// Telling a GraphDef, a MetaGraphDef and a SavedModel apart. No file says which it is.
#pragma once

#include <string_view>

#include "model/io/source.hpp"
#include "model/schema.hpp"
#include "ops/decode.hpp"
#include "ops/schema.hpp"

namespace ophist::detail {

/// kGraph, kMetaGraph or kSavedModel. For bytes that are none of them, whichever decoding as will
/// best show what is wrong.
const Message* model_form(std::string_view bytes, Encoding encoding);

/// Replaces the error from decoding, if the source is some other kind of protobuf.
Error why_not_a_model(const ModelSource& source, Error error);

}  // namespace ophist::detail
