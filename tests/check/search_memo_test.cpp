#include "model/check/search_memo.hpp"

#include "support/support.hpp"

namespace ophist::test {
namespace {

using detail::InputFacts;
using detail::ReleaseSet;
using Dims = std::optional<std::vector<std::int64_t>>;

struct TwoShapes final : InputFacts {
  TwoShapes(Dims its_first, Dims its_second)
      : first(std::move(its_first)), second(std::move(its_second)) {}

  [[nodiscard]] Dims shape(std::size_t input) const override { return input == 0 ? first : second; }

  Dims first;
  Dims second;
};

TEST_CASE("a search is made again only for a node that answers it differently") {
  int searches = 0;
  // It asks about the second input only if the first is a vector.
  const auto search = [&](const InputFacts& facts) {
    ++searches;
    const Dims first = facts.shape(0);
    if (!first) return ReleaseSet(1);
    if (first->size() != 1) return ReleaseSet(2);
    return ReleaseSet(facts.dim(1, -1) == 3 ? 3 : 4);
  };
  detail::SearchMemo memo;
  const auto result = [&](const Dims& first, const Dims& second) {
    return memo.result(TwoShapes(first, second), search).to_ulong();
  };
  const Dims scalar(std::in_place);
  const Dims vector = std::vector<std::int64_t>{3};
  const Dims matrix = std::vector<std::int64_t>{2, 3};
  for (int round = 0; round < 2; ++round) {
    CHECK(result(vector, vector) == 3);
    CHECK(result(std::nullopt, vector) == 1);
    CHECK(result(scalar, vector) == 2);
    CHECK(result(vector, scalar) == 4);
    CHECK(result(scalar, matrix) == 2);
    CHECK(result(vector, matrix) == 3);
    CHECK(searches == 4);
  }
}

}  // namespace
}  // namespace ophist::test
