// The generated decoders of a model's messages, compiled once.
#pragma once

#include "message/text_decoder.hpp"
#include "message/wire_decoder.hpp"

namespace ophist::detail {

/// Reads all of the decoder's input as `form`: a GraphDef, a MetaGraphDef or a SavedModel.
Ref decode_root(TextDecoder& decoder, const Message* form);
Ref decode_root(WireDecoder& decoder, const Message* form);

}  // namespace ophist::detail
