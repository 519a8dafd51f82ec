#include "proto/wire_edit.hpp"

#include "support/encode.hpp"
#include "support/support.hpp"

namespace ophist::test {
namespace {

using detail::WireEdit;

TEST_CASE("a wire edit puts each enclosing length right, and keeps all else") {
  const auto model = [](const std::string& inner) {
    return varint_field(1, 7) + bytes_field(2, bytes_field(3, inner) + varint_field(9, 1)) +
           bytes_field(2, "\xFF not a message");
  };
  const std::string filler = bytes_field(4, std::string(120, 'x'));
  const std::string bytes = model(bytes_field(5, "old") + filler + bytes_field(5, "stays"));
  WireEdit edit(bytes);
  CHECK(edit.bytes() == bytes);

  const auto outer = edit.find(WireEdit::kWhole, 2);
  REQUIRE(outer.size() == 2);
  CHECK(edit.find(outer[1], 3).empty());
  const WireEdit::Place inner = edit.find(outer[0], 3).at(0);
  const auto strings = edit.find(inner, 5);
  REQUIRE(strings.size() == 2);
  CHECK(edit.contents(strings[1]) == "stays");

  edit.remove(strings[0]);
  edit.remove(strings[1]);
  CHECK(edit.bytes() == model(filler));  // Its lengths now take one byte, not two.
  edit.insert_before(strings[0], bytes_field(6, "a"));
  edit.insert_before(strings[0], bytes_field(6, "b"));
  edit.append(inner, filler);
  CHECK(edit.bytes() == model(bytes_field(6, "a") + bytes_field(6, "b") + filler + filler));
  edit.remove(outer[0]);
  CHECK(edit.bytes() == varint_field(1, 7) + bytes_field(2, "\xFF not a message"));
}

TEST_CASE("a wire edit keeps a padded length that still holds") {
  const std::string header("\x0A\x83\x80\x00", 4);
  const std::string bytes = header + bytes_field(1, "a");
  WireEdit edit(bytes);
  const WireEdit::Place field = edit.find(edit.find(WireEdit::kWhole, 1).at(0), 1).at(0);
  edit.remove(field);
  edit.insert_before(field, bytes_field(1, "b"));
  CHECK(edit.bytes() == header + bytes_field(1, "b"));
}

}  // namespace
}  // namespace ophist::test
