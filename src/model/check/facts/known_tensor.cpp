#include "model/check/facts/known_tensor.hpp"

#include <algorithm>

#include "ops/access.hpp"

namespace ophist::detail {
namespace {

// The last `count` numbers of both, with `unknown` where they differ.
KeptNumbers shared_numbers(KeptNumbers a, KeptNumbers b, std::size_t count, std::int64_t unknown,
                           Arena& arena) {
  const std::int64_t* const first = a.end() - count;
  const std::int64_t* const second = b.end() - count;
  const auto stays = [unknown](std::int64_t mine, std::int64_t other) {
    return mine == other || mine == unknown;
  };
  if (std::equal(first, a.end(), second, stays)) return {first, count};
  NewNumbers shared;
  for (std::size_t i = 0; i < count; ++i) shared.push(first[i] == second[i] ? first[i] : unknown);
  return keep(shared, arena);
}

}  // namespace

void KnownTensor::widen_to(const KnownTensor& other, Arena& arena) {
  has_rank = has_rank && other.has_rank && dims.size() == other.dims.size();
  const std::size_t rank = std::min(dims.size(), other.dims.size());
  dims = shared_numbers(dims, other.dims, rank, kUnknownDim, arena);
  const std::size_t count = elements.size() == other.elements.size() ? elements.size() : 0;
  elements = shared_numbers(elements, other.elements, count, kUnknownElement, arena);
}

void KnownTensor::refine_by(Shape stated, Arena& arena) {
  const Blob shape = Access::blob(stated);
  const Blob sizes = shape.child(OPHIST_SLOT(kShape, dim));
  if (!stated || shape[OPHIST_SLOT(kShape, unknown_rank)] != 0 || sizes.size() > kMostKnownItems) {
    return;
  }
  NewNumbers refined;
  auto axis = -static_cast<std::int64_t>(sizes.size());
  for (std::size_t i = 0; i < sizes.size(); ++i, ++axis) {
    const auto size = read_as<std::int64_t>(sizes.child(i).child(OPHIST_SLOT(kDim, size)));
    refined.push(size >= 0 ? size : dim(axis));
  }
  dims = keep(refined, arena);
  has_rank = true;
}

}  // namespace ophist::detail
