// Properties of seeded random input.
#include <algorithm>

#include "support/encode.hpp"
#include "support/random_text.hpp"
#include "support/support.hpp"

namespace ophist::test {
namespace {

template <class Check>
void for_random_lists(const Check& check) {
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    const OpList list = must(OpList::parse(random_op_list(random, 30)));
    check(random, must(to_text(list.ops())));
  }
}

TEST_CASE("printing and then parsing changes nothing") {
  for_random_lists([](std::mt19937&, const std::string& text) { CHECK(formatted(text) == text); });
}

TEST_CASE("respelling changes nothing, so no shortcut changes an answer") {
  for_random_lists([](std::mt19937& random, const std::string& text) {
    const std::string other = respelled(random, text);
    CHECK(formatted(other) == text);
    CHECK(must(to_snapshot(must(parse(other)))) == must(to_snapshot(must(parse(text)))));
  });
}

TEST_CASE("binary reads as text does") {
  for_random_lists([](std::mt19937&, const std::string& text) {
    CHECK(formatted(encode(detail::schema::kOpList, text)) == text);
  });
}

TEST_CASE("a snapshot holds what its store did") {
  for_random_lists([](std::mt19937&, const std::string& text) {
    const Store store = must(parse(text));
    const std::string bytes = must(to_snapshot(store));
    CHECK(must(to_text(must(open_snapshot(bytes)))) == must(to_text(store)));
  });
}

TEST_CASE("ops are identical just when they print the same, and then their diff is empty") {
  for_random_lists([](std::mt19937&, const std::string& text) {
    const OpList a = must(OpList::parse(text));
    const OpList b = must(OpList::parse(op_with("") + text));
    for (std::size_t i = 0; i + 1 < a.ops().size(); ++i) {
      CHECK(identical(a.ops()[i], b.ops()[i + 1]));
      const Op x = a.ops()[i];
      const Op y = b.ops()[i + 2];
      const bool same = must(to_text(std::vector{x})) == must(to_text(std::vector{y}));
      CHECK(identical(x, y) == same);
      CHECK(must(diff(x, y)).empty() == same);
    }
  });
}

TEST_CASE("a definition that only starts as the one before does is read for itself") {
  const std::string padding = "#" + std::string(100, '-') + '\n';
  CHECK(formatted("op { name: 'A' } op { name: 'A' 'B' }" + padding) ==
        formatted(op_with("") + "op { name: 'AB' }"));
  const std::string gaps =
      op_with("attr {}, brand_new: 1 attr { name: 'k' }; input_arg [{}] attr {}");
  CHECK(formatted(gaps + gaps + padding) == formatted(gaps) + formatted(gaps));
  CHECK(contains(formatted("op { summary: 's' name: 'A' } op { name: 'B' name: 'A' }" + padding),
                 "given twice"));
}

TEST_CASE("ops are sorted bytewise, whatever they share") {
  std::mt19937 random(1);
  Strings names;
  std::string text;
  for (int i = 0; i < 500; ++i) {
    std::string name(random() % 4 * 30, 'P');
    for (auto size = random() % 4; size > 0; --size) {
      name += std::string_view("\0ab", 3)[random() % 3];
    }
    names.push_back(name);
    pbtxt::Writer writer;
    writer.write_string("name", name);
    text +=
        "op { " + must(writer.finish()) + " deprecation { version: " + std::to_string(i) + " } }";
  }
  std::sort(names.begin(), names.end());
  const Store store = must(parse(text));
  Strings found;
  for (const History history : store.histories()) {
    for (const Op op : store.history(history.name())) {
      found.emplace_back(op.name());
      if (op.version() > 1) {
        CHECK(history.at(op.version() - 1).deprecation().version() < op.deprecation().version());
      }
    }
  }
  CHECK(found == names);
}

}  // namespace
}  // namespace ophist::test
