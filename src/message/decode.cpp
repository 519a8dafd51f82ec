#include "message/decode.hpp"

#include "base/errors.hpp"
#include "message/text_decoder.hpp"
#include "message/wire_decoder.hpp"

namespace ophist::detail {

Result<Ref> decode_text(const Message& message, std::string_view text, std::string_view name,
                        Builder& builder) {
  SpanCache cache(text.size());
  TextDecoder decoder(text, builder, cache);
  const Ref record = decoder.whole(Interpreted{&message});
  if (decoder.scanner().failed()) return decoder.scanner().error(name);
  if (builder.overflowed()) return Builder::overflow_error(name);
  return record;
}

Result<Ref> decode_wire(const Message& message, std::string_view bytes, std::string_view name,
                        Builder& builder) {
  if (bytes.size() > kMaxInputBytes) return input_too_large(name);
  SpanCache cache(bytes.size());
  WireDecoder decoder(bytes, builder, cache);
  const Ref record = decoder.whole(Interpreted{&message});
  if (decoder.failed()) return decoder.error(name);
  if (builder.overflowed()) return Builder::overflow_error(name);
  return record;
}

}  // namespace ophist::detail
