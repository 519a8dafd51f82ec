#include "base/sort.hpp"

#include <algorithm>
#include <numeric>
#include <random>

#include "support/support.hpp"

namespace ophist::test {
namespace {

TEST_CASE("sorting by text agrees with a stable sort") {
  // Few letters and shared beginnings make ties, and a NUL looks like the end of a text.
  constexpr std::string_view kLetters("ab\0\xFF", 4);
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    Strings texts(random() % 150);
    for (std::size_t i = 0; i < texts.size(); ++i) {
      if (i != 0) texts[i] = texts[random() % i].substr(0, random() % 40);
      for (auto more = random() % 9; more != 0; --more) texts[i] += kLetters[random() % 4];
    }
    std::vector<std::uint32_t> ours(texts.size());
    std::iota(ours.begin(), ours.end(), 0);
    std::vector<std::uint32_t> wanted = ours;
    detail::sort_by_text(
        ours.data(), ours.size(), [&](std::uint32_t i) -> auto& { return texts[i]; });
    std::stable_sort(wanted.begin(), wanted.end(),
                     [&](std::uint32_t a, std::uint32_t b) { return texts[a] < texts[b]; });
    CHECK(ours == wanted);
  }
}

}  // namespace
}  // namespace ophist::test
