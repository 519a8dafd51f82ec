// For a build without libprotobuf.
#include "peer/peer.hpp"

namespace ophist::bench {

std::string peer_version() { return {}; }
std::unique_ptr<PeerOps> peer_parse_ops(const std::string& /*bytes*/, bool /*binary*/) {
  return nullptr;
}
std::string peer_complaint(const std::string& /*text*/) { return {}; }
std::size_t peer_count_ops(const std::string& /*bytes*/, bool /*binary*/) { return 0; }
std::size_t peer_count_nodes(const std::string& /*text*/) { return 0; }
std::shared_ptr<void> peer_keep_graph(const std::string& /*text*/) { return nullptr; }
std::string peer_edit_one_node(const std::string& /*text*/) { return {}; }
bool peer_same_graphs(const std::string& /*a*/, const std::string& /*b*/) { return false; }
bool peer_skips_all(const std::string& /*text*/) { return false; }

}  // namespace ophist::bench
