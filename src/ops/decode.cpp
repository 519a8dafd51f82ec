#include "ops/decode.hpp"

#include <algorithm>

#include "base/errors.hpp"
#include "message/text_decoder.hpp"
#include "message/wire_decoder.hpp"
#include "ops/schema.hpp"
#include "ops/snapshot.hpp"

namespace ophist::detail {
namespace {

// A binary graph reads as an OpList too: a node's name and op have the numbers of an op's name and
// inputs. An input is a message, though, and the name of an op is not one.
bool is_binary_graph(std::string_view bytes) {
  constexpr std::uint32_t kNodeOpNumber = 2;
  WireField node;
  if (!WireReader(bytes).next(node) || node.type() != WireType::kBytes) return false;
  WireReader fields(node.bytes);
  for (WireField field; fields.next(field);) {
    if (field.tag == wire_tag(kNodeOpNumber, WireType::kBytes)) {
      return is_identifier(field.bytes);
    }
  }
  return false;
}

// Says what a text file is, from a field at its top that an OpList lacks.
OPHIST_COLD Error explain_stray_field(std::string_view field, Error error) {
  static constexpr char kModelFields[][2][32] = {
      {"node", "GraphDef"},          {"library", "GraphDef"},
      {"versions", "GraphDef"},      {"meta_info_def", "MetaGraphDef"},
      {"graph_def", "MetaGraphDef"}, {"saved_model_schema_version", "SavedModel"},
      {"meta_graphs", "SavedModel"}};
  for (const auto& [known, form] : kModelFields) {
    if (field != known) continue;
    error.hint = sentence({"this is a graph (a ", form, "), not a list of ops"});
    return with_remedy(Remedy::kReadAsModel, std::move(error));
  }
  if (find_field(schema::kOp, field) != nullptr)
    error.hint = "put each definition inside op { ... }";
  return error;
}

Status decode_as(Encoding encoding, std::string_view bytes, std::string_view name,
                 Decoding& decoding) {
  if (encoding == Encoding::kText) {
    TextDecoder decoder(bytes, decoding.builder, decoding.cache);
    decoder.items<schema::kOpList>(decoding.ops);
    if (decoder.scanner().failed()) {
      return explain_stray_field(decoder.stray_name(), decoder.scanner().error(name));
    }
  } else if (is_binary_graph(bytes)) {
    return with_remedy(
        Remedy::kReadAsModel,
        file_error(ErrorCode::kMalformed, name, "this is a binary graph, not a list of ops"));
  } else {
    WireDecoder decoder(bytes, decoding.builder, decoding.cache);
    decoder.items<schema::kOpList>(decoding.ops);
    if (decoder.failed()) {
      return with_remedy(decoder.met_stray_field() ? Remedy::kReadAsModel : Remedy::kNone,
                         decoder.error(name));
    }
  }
  if (decoding.builder.overflowed()) return Builder::overflow_error(name);
  return Done{};
}

}  // namespace

Encoding likely_encoding(std::string_view bytes) {
  // A model or an op list starts with one of the first five fields, as a number or as bytes.
  constexpr std::string_view kFirstTags = "\x08\x0A\x12\x18\x22\x2A";
  if (bytes.size() < 2 || kFirstTags.find(bytes[0]) == std::string_view::npos) {
    return Encoding::kText;
  }
  const std::string_view head = bytes.substr(0, 256);
  const auto is_control = [](char c) {
    return static_cast<unsigned char>(c) < ' ' && !is_space(c);
  };
  const bool is_wide_text = starts_with(bytes, {"\n\0", 2}) && bytes.size() > 3 && bytes[3] == 0;
  return !is_wide_text && std::any_of(head.begin(), head.end(), is_control) ? Encoding::kBinary
                                                                            : Encoding::kText;
}

Result<Encoding> decode_op_list(std::string_view bytes, std::string_view name, Decoding& decoding) {
  if (bytes.size() > kMaxInputBytes) return input_too_large(name);
  if (is_snapshot(bytes)) {
    return with_remedy(Remedy::kReadAsStore, file_error(ErrorCode::kMalformed, name,
                                                        "this is a snapshot, not a list of ops"));
  }
  const std::size_t before = decoding.ops.size();
  return decode_either(bytes, [&](Encoding encoding) {
    decoding.ops.set_size(before);
    return decode_as(encoding, bytes, name, decoding);
  });
}

}  // namespace ophist::detail
