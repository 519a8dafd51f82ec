// For a build without upb.
#include "peer/upb.hpp"

namespace ophist::bench {

bool has_upb() { return false; }
std::size_t upb_count_ops(const std::string& /*bytes*/) { return 0; }

}  // namespace ophist::bench
