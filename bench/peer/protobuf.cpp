#include <google/protobuf/arena.h>
#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/util/message_differencer.h>

#include <algorithm>
#include <map>
#include <unordered_map>
#include <vector>

#include "peer/peer.hpp"
#include "tensorflow.pb.h"

namespace ophist::bench {
namespace {

namespace pb = google::protobuf;

// Keeps the first error, which would otherwise be logged.
class FirstError final : public pb::io::ErrorCollector {
 public:
#if GOOGLE_PROTOBUF_VERSION >= 4022000
  void RecordError(int /*line*/, int /*column*/, absl::string_view message) override {
#else
  void AddError(int /*line*/, int /*column*/, const std::string& message) override {
#endif
    if (text.empty()) text = std::string(message);
  }

  std::string text;
};

bool parse_text(const std::string& text, pb::Message& message, FirstError& error) {
  pb::TextFormat::Parser parser;
  parser.RecordErrorsTo(&error);
  return parser.ParseFromString(text, &message);
}

template <class Message>
Message* parse_on(pb::Arena& arena, const std::string& bytes, bool binary) {
  auto* const message = static_cast<Message*>(Message::default_instance().New(&arena));
  FirstError error;
  return (binary ? message->ParseFromString(bytes) : parse_text(bytes, *message, error)) ? message
                                                                                         : nullptr;
}

class ProtobufOps final : public PeerOps {
 public:
  bool parse(const std::string& bytes, bool binary) {
    list_ = parse_on<peer::OpList>(arena_, bytes, binary);
    return list_ != nullptr;
  }

  [[nodiscard]] std::string text() const override {
    std::string text;
    return pb::TextFormat::PrintToString(*list_, &text) ? text : "";
  }

  [[nodiscard]] std::string binary() const override { return list_->SerializeAsString(); }

  void prepare(const std::vector<Question>& questions) override {
    for (const peer::OpDef& op : list_->op()) chains_[op.name()].push_back(&op);
    for (const Question& question : questions) {
      AttrVersions& versions = attrs_[{question.op, question.name}];
      if (versions.empty()) {
        for (const peer::OpDef* op : chains_.at(question.op)) {
          versions.push_back(find_attr(*op, question.name));
        }
      }
      resolved_.push_back({versions.data(), question.version, question.dtype});
    }
  }

  [[nodiscard]] std::size_t count_by_names(const std::vector<Question>& questions) const override {
    return count(questions, [this](const Question& q) {
      const auto chain = chains_.find(q.op);
      return chain != chains_.end() && q.version <= chain->second.size() &&
             allows(find_attr(*chain->second[q.version - 1], q.name), q.dtype);
    });
  }

  [[nodiscard]] std::size_t count_by_pointers() const override {
    return count(resolved_,
                 [](const Resolved& q) { return allows(q.versions[q.version - 1], q.dtype); });
  }

 private:
  // One attr in each version of its op. It is null where a version lacks it.
  using AttrVersions = std::vector<const peer::AttrDef*>;

  struct Resolved {
    const peer::AttrDef* const* versions;
    std::size_t version;
    int dtype;
  };

  template <class Items, class Test>
  static std::size_t count(const Items& items, const Test& test) {
    return static_cast<std::size_t>(std::count_if(items.begin(), items.end(), test));
  }

  static const peer::AttrDef* find_attr(const peer::OpDef& op, const std::string& name) {
    for (const peer::AttrDef& attr : op.attr()) {
      if (attr.name() == name) return &attr;
    }
    return nullptr;
  }

  static bool allows(const peer::AttrDef* attr, int dtype) {
    if (attr == nullptr) return false;
    const auto& types = attr->allowed_values().list().type();
    return !attr->has_allowed_values() ||
           std::find(types.begin(), types.end(), dtype) != types.end();
  }

  pb::Arena arena_;
  const peer::OpList* list_ = nullptr;
  std::unordered_map<std::string, std::vector<const peer::OpDef*>> chains_;
  std::map<std::pair<std::string, std::string>, AttrVersions> attrs_;
  std::vector<Resolved> resolved_;
};

}  // namespace

std::string peer_version() {
  constexpr int kNumber = GOOGLE_PROTOBUF_VERSION;
  return "libprotobuf " + std::to_string(kNumber / 1000000) + '.' +
         std::to_string(kNumber / 1000 % 1000) + '.' + std::to_string(kNumber % 1000);
}

std::unique_ptr<PeerOps> peer_parse_ops(const std::string& bytes, bool binary) {
  auto ops = std::make_unique<ProtobufOps>();
  if (!ops->parse(bytes, binary)) return nullptr;
  return ops;
}

std::string peer_complaint(const std::string& text) {
  peer::OpList list;
  FirstError error;
  parse_text(text, list, error);
  return error.text;
}

std::size_t peer_count_ops(const std::string& bytes, bool binary) {
  pb::Arena arena;
  const auto* const list = parse_on<peer::OpList>(arena, bytes, binary);
  return list == nullptr ? 0 : static_cast<std::size_t>(list->op_size());
}

std::size_t peer_count_nodes(const std::string& text) {
  pb::Arena arena;
  const auto* const graph = parse_on<peer::GraphDef>(arena, text, false);
  return graph == nullptr ? 0 : static_cast<std::size_t>(graph->node_size());
}

std::shared_ptr<void> peer_keep_graph(const std::string& text) {
  auto arena = std::make_shared<pb::Arena>();
  return parse_on<peer::GraphDef>(*arena, text, false) != nullptr ? arena : nullptr;
}

std::string peer_edit_one_node(const std::string& text) {
  pb::Arena arena;
  auto* const graph = parse_on<peer::GraphDef>(arena, text, false);
  if (graph == nullptr || graph->node_size() == 0) return {};
  graph->mutable_node(graph->node_size() / 2)->set_op("Identity");
  std::string edited;
  return pb::TextFormat::PrintToString(*graph, &edited) ? edited : "";
}

bool peer_same_graphs(const std::string& a, const std::string& b) {
  pb::Arena arena;
  const auto* const first = parse_on<peer::GraphDef>(arena, a, false);
  const auto* const second = parse_on<peer::GraphDef>(arena, b, false);
  // An empty message and an absent one are equivalent.
  return first != nullptr && second != nullptr &&
         pb::util::MessageDifferencer::Equivalent(*first, *second);
}

bool peer_skips_all(const std::string& text) {
  peer::Nothing nothing;
  FirstError error;
  pb::TextFormat::Parser parser;
  parser.RecordErrorsTo(&error);
  parser.AllowUnknownField(true);
  return parser.ParseFromString(text, &nothing);
}

}  // namespace ophist::bench
