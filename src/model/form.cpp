#include "model/form.hpp"

#include <algorithm>
#include <utility>

#include "base/errors.hpp"
#include "base/strings.hpp"
#include "base/utf8.hpp"
#include "ophist/pbtxt/document.hpp"
#include "ophist/pbtxt/reader.hpp"
#include "ops/snapshot.hpp"
#include "proto/wire.hpp"

namespace ophist::detail {
namespace {

// The three have no field name in common. Null if the text has none of their fields.
const Message* text_form(std::string_view text) {
  for (pbtxt::Reader reader(text); reader.next_field(); reader.skip()) {
    for (const Message* form : {&schema::kGraph, &schema::kMetaGraph, &schema::kSavedModel}) {
      if (find_field(*form, reader.name()) != nullptr) return form;
    }
  }
  return nullptr;
}

// The first such field. Its tag is 0 if there is none.
WireField first_field(std::string_view message, std::uint32_t number,
                      WireType type = WireType::kBytes) {
  WireReader reader(message);
  for (WireField field; reader.next(field);) {
    if (field.tag == wire_tag(number, type)) return field;
  }
  return {};
}

// Field 2 of a node is the name of its op. In all else that can stand as field 1 of a message here,
// field 2 is absent or is a message that starts with its own field 1.
bool has_nodes(std::string_view message) {
  const std::string_view op = first_field(first_field(message, 1).bytes, 2).bytes;
  return !op.empty() && op[0] != wire_tag(1, WireType::kBytes);
}

// A graph with no nodes still has its versions, as field 4.
bool is_graph(std::string_view message) {
  return has_nodes(message) ||
         (first_field(message, 1).tag == 0 && first_field(message, 4).tag != 0);
}

// Field 2 of each is the next one down: a meta graph, a graph, a library.
const Message* binary_form(std::string_view bytes) {
  if (has_nodes(bytes)) return &schema::kGraph;
  if (first_field(bytes, 1, WireType::kVarint).tag != 0) return &schema::kSavedModel;
  const std::string_view inner = first_field(bytes, 2).bytes;
  if (has_nodes(first_field(inner, 2).bytes)) return &schema::kSavedModel;
  if (is_graph(inner) || first_field(bytes, 1).tag != 0) return &schema::kMetaGraph;
  return &schema::kGraph;
}

bool is_control_byte(char c) { return static_cast<unsigned char>(c) < ' ' && !is_space(c); }

bool is_valid_wire(std::string_view bytes) {
  WireReader reader(bytes);
  for (WireField field; reader.next(field);) {
  }
  return reader.problem() == nullptr;
}

// Whether binary input has, where one of the three forms would, a node or a library of functions.
// If so, it is a damaged model and not something else.
bool looks_like_a_model(std::string_view bytes) {
  for (int depth = 0; depth < 3; ++depth, bytes = first_field(bytes, 2).bytes) {
    const std::string_view node = first_field(bytes, 1).bytes;
    if (has_nodes(bytes) && is_identifier(first_field(node, 2).bytes)) return true;
  }
  return false;
}

bool is_op_list(std::string_view bytes) {
  Decoding decoding(size_as_text(bytes));
  return decode_op_list(bytes, {}, decoding) && decoding.ops.size() != 0 &&
         is_identifier(
             decoding.builder.blob(decoding.ops[0].ref).child(OPHIST_SLOT(kOp, name)).text());
}

}  // namespace

Error why_not_a_model(const ModelSource& source, Error error) {
  const std::string_view bytes = source.bytes();
  const auto instead = [&](std::string_view message) {
    return file_error(ErrorCode::kMalformed, source.name(), message,
                      "a model is a GraphDef, a MetaGraphDef or a SavedModel");
  };
  if (error.code != ErrorCode::kMalformed) return error;
  if (bytes.empty()) return instead("this file is empty");
  if (is_snapshot(bytes)) return instead("this is a snapshot of ops, not a model");
  if (is_op_list(bytes)) return instead("this is a list of ops, not a model");
  const bool is_text = is_utf8(bytes) && likely_encoding(bytes) == Encoding::kText &&
                       std::none_of(bytes.begin(), bytes.end(), is_control_byte);
  if (!is_text && is_valid_wire(bytes) && !looks_like_a_model(bytes)) {
    return instead("this is a binary protobuf, but of some other message than a TensorFlow model");
  }
  if (is_text && text_form(bytes) == nullptr && pbtxt::Document::parse(bytes)) {
    return instead("this is protobuf text, but of some other message than a TensorFlow model");
  }
  return error;
}

const Message* model_form(std::string_view bytes, Encoding encoding) {
  const Message* const form = encoding == Encoding::kText ? text_form(bytes) : binary_form(bytes);
  return form != nullptr ? form : &schema::kGraph;
}

}  // namespace ophist::detail
