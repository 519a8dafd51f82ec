#include "model/form.hpp"

#include "ophist/pbtxt/reader.hpp"
#include "proto/wire.hpp"

namespace ophist::detail {
namespace {

// The three have no field name in common.
const Message* text_form(std::string_view text) {
  for (pbtxt::Reader reader(text); reader.next_field(); reader.skip()) {
    for (const Message* form : {&schema::kGraph, &schema::kMetaGraph, &schema::kSavedModel}) {
      if (find_field(*form, reader.name()) != nullptr) return form;
    }
  }
  return &schema::kGraph;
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

}  // namespace

const Message* model_form(std::string_view bytes, Encoding encoding) {
  return encoding == Encoding::kText ? text_form(bytes) : binary_form(bytes);
}

}  // namespace ophist::detail
