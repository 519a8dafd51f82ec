#include "peer/upb.hpp"

#include <upb/mem/arena.hpp>

#include "tensorflow.upb.h"

namespace ophist::bench {

bool has_upb() { return true; }

std::size_t upb_count_ops(const std::string& bytes) {
  const upb::Arena arena;
  const peer_OpList* const list = peer_OpList_parse_ex(bytes.data(), bytes.size(), nullptr,
                                                       kUpb_DecodeOption_AliasString, arena.ptr());
  std::size_t count = 0;
  if (list != nullptr) peer_OpList_op(list, &count);
  return count;
}

}  // namespace ophist::bench
