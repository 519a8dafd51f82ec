#include "model/fix/rewrite.hpp"

#include <algorithm>
#include <utility>

#include "ophist/pbtxt/reader.hpp"
#include "proto/scanner.hpp"
#include "proto/wire.hpp"

namespace ophist::detail {
namespace {

constexpr const Field& kNodeAttr = field_of(schema::kNode, "attr");
constexpr const Field& kAttrKey = field_of(schema::kNamedValue, "key");

class TextRewriter {
 public:
  TextRewriter(const ModelData& model, Drops& drops)
      : text_(model.source.bytes()),
        reader_(text_, model.source.name()),
        probe_(text_),
        drops_(drops) {}

  Result<Pieces> rewrite(const Message* root) {
    walk(root);
    if (reader_.failed()) return reader_.error();
    std::sort(cuts_.begin(), cuts_.end());
    Pieces pieces;
    std::size_t kept = 0;
    for (const auto& [from, to] : cuts_) {
      if (from > kept) pieces.push_back(text_.substr(kept, from - kept));
      kept = std::max(kept, to);
    }
    pieces.push_back(text_.substr(kept));
    return pieces;
  }

 private:
  static constexpr std::size_t kNone = std::string_view::npos;

  void walk(const Message* type) {
    while (reader_.next_field()) {
      if (!reader_.is_message()) continue;
      const Field* const field = find_field(*type, reader_.name());
      if (field == &kNodeAttr) {
        visit_attr();
      } else if (field != nullptr && drops_.enter(type, field->message)) {
        walk(field->message);
      } else {
        reader_.skip();
      }
    }
  }

  void visit_attr() {
    const bool in_list = reader_.in_list();
    const std::size_t start = in_list ? reader_.value_offset() : reader_.name_offset();
    if (std::exchange(list_, reader_.name_offset()) != reader_.name_offset()) kept_comma_ = kNone;
    bool is_dropped = false;
    for (; reader_.next_field(); reader_.skip()) {
      if (reader_.name() == kAttrKey.name) is_dropped = drops_.has(reader_.value().text);
    }
    if (reader_.failed()) return;

    const std::size_t end = reader_.value_offset() + 1;
    probe_.seek(text_.data() + end);
    const bool has_separator = probe_.peek() == ',' || probe_.peek() == ';';
    const std::size_t separator = has_separator ? probe_.offset_of(probe_.position()) : kNone;
    if (!is_dropped) {
      kept_comma_ = separator;
      return;
    }
    cut_with_lines(start, separator == end ? end + 1 : end);
    // The last item of a list has no comma of its own, so the one before it goes.
    const std::size_t comma = in_list && !has_separator ? kept_comma_ : separator;
    if (comma != kNone) cuts_.emplace_back(comma, comma + 1);
  }

  // Takes the lines too, if nothing else is on them.
  void cut_with_lines(std::size_t from, std::size_t to) {
    const std::size_t before = text_.find_last_not_of(" \t", from - 1);
    const std::size_t after = text_.find_first_not_of(" \t\r", to);
    const bool alone = after != kNone && text_[before] == '\n' && text_[after] == '\n';
    cuts_.emplace_back(alone ? before + 1 : from, alone ? after + 1 : to);
  }

  std::string_view text_;
  pbtxt::Reader reader_;
  Scanner probe_;  // For the separators, which the reader does not report.
  Drops& drops_;
  std::vector<std::pair<std::size_t, std::size_t>> cuts_;
  std::size_t list_ = kNone;        // Where the name of the last `attr` field is,
  std::size_t kept_comma_ = kNone;  // and the comma after its last item that stays.
};

class BinaryRewriter {
 public:
  BinaryRewriter(Drops& drops, Arena& arena) : drops_(drops), arena_(arena) {}

  // Adds the pieces of a message, and returns their size.
  std::size_t walk(const Message* type, std::string_view bytes) {
    std::size_t size = bytes.size();
    const char* kept = bytes.data();
    WireReader reader(bytes);
    for (WireField wire; reader.next(wire);) {
      const Field* const field = field_for(type, wire);
      const bool is_dropped = field == &kNodeAttr && drops_.has(key_of(wire.bytes));
      if (!is_dropped && (field == nullptr || !drops_.enter(type, field->message))) continue;
      keep(kept, wire.start);
      kept = reader.position();
      size -= static_cast<std::size_t>(kept - wire.start);
      if (!is_dropped) size += rewrite_field(field->message, wire);
    }
    keep(kept, bytes.data() + bytes.size());
    return size;
  }

  Pieces take() { return std::move(pieces_); }

 private:
  static const Field* field_for(const Message* type, const WireField& wire) {
    for (const Field& field : *type) {
      if (wire.tag == wire_tag(field.number, WireType::kBytes)) return &field;
    }
    return nullptr;
  }

  static std::string_view key_of(std::string_view entry) {
    std::string_view key;
    WireReader reader(entry);
    for (WireField wire; reader.next(wire);) {
      if (field_for(&schema::kNamedValue, wire) == &kAttrKey) key = wire.bytes;
    }
    return key;
  }

  void keep(const char* from, const char* to) {
    if (from != to) pieces_.emplace_back(from, static_cast<std::size_t>(to - from));
  }

  std::size_t rewrite_field(const Message* type, const WireField& wire) {
    const std::size_t header = pieces_.size();
    keep(wire.start, wire.bytes.data());
    const std::size_t size = walk(type, wire.bytes);
    if (size != wire.bytes.size()) {
      std::string tag_and_size;
      append_varint(tag_and_size, wire.tag);
      append_varint(tag_and_size, size);
      pieces_[header] = arena_.copy(tag_and_size);
    }
    return pieces_[header].size() + size;
  }

  Drops& drops_;
  Arena& arena_;
  Pieces pieces_;
};

}  // namespace

bool Drops::enter(const Message* parent, const Message* type) {
  if (type == &schema::kMetaGraph) {
    ++graphs_;
    functions_ = top_level_nodes_ = 0;
  } else if (type == &schema::kFunction) {
    ++functions_;
    body_nodes_ = 0;
  } else if (type == &schema::kNode) {
    const std::size_t graph = graphs_ == 0 ? 0 : graphs_ - 1;
    const auto found = by_node_.find(parent == &schema::kFunction
                                         ? Key(graph, functions_ - 1, body_nodes_++)
                                         : Key(graph, NodePlace::kTopLevel, top_level_nodes_++));
    current_ = found == by_node_.end() ? nullptr : &found->second;
    return current_ != nullptr;
  }
  return type == &schema::kMetaGraph || type == &schema::kGraph || type == &schema::kLibrary ||
         type == &schema::kFunction;
}

bool Drops::has(std::string_view attr) const {
  return std::binary_search(current_->begin(), current_->end(), attr);
}

Result<Pieces> rewrite_text(const ModelData& model, Drops& drops) {
  return TextRewriter(model, drops).rewrite(model.root);
}

Pieces rewrite_binary(const ModelData& model, Drops& drops, Arena& arena) {
  BinaryRewriter rewriter(drops, arena);
  rewriter.walk(model.root, model.source.bytes());
  return rewriter.take();
}

}  // namespace ophist::detail
