// libprotobuf, with generated classes on an arena, doing the same work as ophist.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace ophist::bench {

/// Whether `op` allowed `dtype` for its attr `name` at `version`.
struct Question {
  std::string op;
  std::string name;
  std::size_t version = 0;
  int dtype = 0;
};

/// Ops that the peer has parsed and keeps.
class PeerOps {
 public:
  virtual ~PeerOps() = default;
  [[nodiscard]] virtual std::string text() const = 0;
  [[nodiscard]] virtual std::string binary() const = 0;
  /// Makes a hash map from names to chains of messages, and looks up the op and the attr of each
  /// question. The two calls below need that.
  virtual void prepare(const std::vector<Question>& questions) = 0;
  /// How many of the questions have the answer yes.
  [[nodiscard]] virtual std::size_t count_by_names(
      const std::vector<Question>& questions) const = 0;
  /// The same for the prepared questions, with no name looked up.
  [[nodiscard]] virtual std::size_t count_by_pointers() const = 0;
};

/// Empty if this was built without the peer; then nothing else here may be called.
std::string peer_version();

/// Null if the peer refuses the bytes.
std::unique_ptr<PeerOps> peer_parse_ops(const std::string& bytes, bool binary = false);

/// Why the peer refuses a text OpList.
std::string peer_complaint(const std::string& text);

/// Each parses, drops the result, and returns how many ops or top-level nodes there were.
std::size_t peer_count_ops(const std::string& bytes, bool binary = false);
std::size_t peer_count_nodes(const std::string& text);

/// Parses a text GraphDef, and returns what holds the messages.
std::shared_ptr<void> peer_keep_graph(const std::string& text);

/// Parses a text GraphDef, sets the op of its middle node to Identity, and prints it.
std::string peer_edit_one_node(const std::string& text);

/// Whether two text GraphDefs parse, and hold the same values.
bool peer_same_graphs(const std::string& a, const std::string& b);

/// Parses text of any schema as a message that has no fields, skipping all. False if it refuses.
bool peer_skips_all(const std::string& text);

}  // namespace ophist::bench
