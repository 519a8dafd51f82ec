#include "model/decode_root.hpp"

#include "model/schema.hpp"

namespace ophist::detail {
namespace {

template <class Decoder>
Ref decode_form(Decoder& decoder, const Message* form) {
  if (form == &schema::kGraph) return decoder.whole(Generated<schema::kGraph>());
  if (form == &schema::kMetaGraph) return decoder.whole(Generated<schema::kMetaGraph>());
  return decoder.whole(Generated<schema::kSavedModel>());
}

}  // namespace

Ref decode_root(TextDecoder& decoder, const Message* form) { return decode_form(decoder, form); }
Ref decode_root(WireDecoder& decoder, const Message* form) { return decode_form(decoder, form); }

}  // namespace ophist::detail
