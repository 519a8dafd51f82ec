// The scanner's shortcuts for numbers and strings, against slow code that is plainly right.
#include <cstdlib>
#include <cstring>
#include <random>

#include "support/support.hpp"

namespace ophist::test {
namespace {

using pbtxt::Scalar;

// The shortcuts are taken only where the text goes on for a while.
const std::string& room_after() {
  static const std::string room = "\n#" + std::string(150, ' ');
  return room;
}

// All that a reader says of the values in the text.
std::string reading_of(const std::string& text) {
  pbtxt::Reader reader(text);
  std::string log;
  while (reader.next() == pbtxt::Event::kScalar) {
    const Scalar& value = reader.value();
    log += std::to_string(static_cast<int>(value.kind)) + (value.negative ? '-' : '+');
    log += std::string(value.text) + ' ';
  }
  return reader.failed() ? "refused" : log;
}

template <class Float>
std::string bits_of(Float value) {
  std::string bits(sizeof value, '\0');
  std::memcpy(bits.data(), &value, sizeof value);
  return bits;
}

std::string random_digits(std::mt19937& random, std::size_t count) {
  std::string digits;
  while (digits.size() < count) digits += static_cast<char>('0' + random() % 10);
  return digits;
}

std::string random_decimal(std::mt19937& random) {
  std::string text = random() % 2 == 0 ? "-" : "";
  if (random() % 2 == 0) {
    text += '0';
  } else {
    text += static_cast<char>('1' + random() % 9);
    text += random_digits(random, random() % 10);
  }
  if (random() % 8 != 0) text += '.' + random_digits(random, random() % 28);
  if (random() % 4 == 0) text += 'e' + std::to_string(static_cast<int>(random() % 76) - 48);
  return text;
}

TEST_CASE("a decimal is the double that strtod gives, and the float nearest to that") {
  std::mt19937 random(18);
  for (int i = 0; i < 40'000; ++i) {
    const std::string number = random_decimal(random);
    const std::string text = "x: " + number + room_after();
    pbtxt::Reader reader(text);
    REQUIRE(reader.next() == pbtxt::Event::kScalar);
    const double expected = std::strtod(number.c_str(), nullptr);
    INFO(number);
    REQUIRE_EQ(bits_of(reader.value().as_double().value()), bits_of(expected));
    REQUIRE_EQ(bits_of(reader.value().as_float().value()), bits_of(static_cast<float>(expected)));
  }
}

TEST_CASE("the text of a negative value has its sign") {
  for (const std::string& after : {std::string(), room_after()}) {
    const std::string text = "a: [-1, - # Why?\n 0x2, -3.5e1, -inf, 4]" + after;
    Strings texts;
    for (pbtxt::Reader reader(text); reader.next() == pbtxt::Event::kScalar;) {
      texts.emplace_back(reader.value().text);
    }
    CHECK_EQ(texts, Strings{"-1", "-0x2", "-3.5e1", "-inf", "4"});
  }
}

TEST_CASE("a float is rounded twice, as libprotobuf rounds it") {
  // Just above halfway between 1 and the next float, but the nearest double is exactly halfway.
  const Scalar value{"1.0000000596046447753906251", Scalar::Kind::kFloat};
  CHECK_EQ(value.as_float().value(), 1.0F);
}

TEST_CASE("what might be a number reads the same at the end of the text as in the middle") {
  constexpr std::string_view kBytes = "00001122334455667789..--/ef_x:, \xB0";
  std::mt19937 random(19);
  int accepted = 0;
  for (int i = 0; i < 30'000; ++i) {
    std::string token = random_decimal(random);
    for (auto edits = random() % 3; edits > 0; --edits) {
      token[random() % token.size()] = kBytes[random() % kBytes.size()];
    }
    const std::string text = "x: " + token.substr(0, 1 + random() % 36);
    const std::string slowly = reading_of(text);
    INFO(text);
    REQUIRE_EQ(reading_of(text + room_after()), slowly);
    accepted += slowly != "refused" ? 1 : 0;
  }
  CHECK_GT(accepted, 10'000);
  CHECK_LT(accepted, 28'000);
}

// Some bytes, and the same as they might be written between double quotes.
struct Spelt {
  std::string bytes;
  std::string text;

  void add(char byte, const std::string& spelling) {
    bytes += byte;
    text += spelling;
  }

  void add_as_printed(char byte) {
    constexpr std::string_view kSpecial = "\n\r\t\"'\\";
    const auto value = static_cast<unsigned char>(byte);
    const auto digit = [&](int shift) { return static_cast<char>('0' + (value >> shift & 7)); };
    if (const std::size_t at = kSpecial.find(byte); at != std::string_view::npos) {
      add(byte, {'\\', "nrt\"'\\"[at]});
    } else if (value >= ' ' && value <= '~') {
      add(byte, {byte});
    } else {
      add(byte, {'\\', digit(6), digit(3), digit(0)});
    }
  }

  void add_unusual(std::size_t which) {
    // Each is followed by a letter that could not be one more digit.
    const std::pair<char, std::string> spellings[] = {
        {'\1', "\\1"}, {'\n', "\\12"}, {'\xAB', "\\xAb"}, {'A', "\\u0041"}, {'\xFF', "\\777"},
        {'\t', "\t"},  {'\'', "'"},    {'\xE9', "\xE9"},  {'?', "\\?"},     {'x', "\" \"x"}};
    const auto& spelling = spellings[which % std::size(spellings)];
    add(spelling.first, spelling.second);
    add('z', "z");
  }
};

Spelt random_string(std::mt19937& random) {
  const std::size_t size = random() % (random() % 12 == 0 ? 14'000 : 300);
  const std::size_t unusual_one_in = std::size_t{4} << random() % 14;
  const auto alphabet = random() % 4;
  Spelt spelt;
  while (spelt.bytes.size() < size) {
    if (random() % unusual_one_in == 0) spelt.add_unusual(random());
    // Runs of backslashes, and digits after them, are what could mislead a reader.
    spelt.add_as_printed(alphabet == 0 ? "\\\\\\01\1\""[random() % 7]
                                       : static_cast<char>(random()));
  }
  return spelt;
}

TEST_CASE("strings of random bytes read back, whatever comes after them on the line") {
  std::mt19937 random(20);
  for (int i = 0; i < 400; ++i) {
    const Spelt first = random_string(random);
    const Spelt second = random_string(random);
    const std::string text = "a: \"" + first.text + (i % 2 == 0 ? "\"\n" : "\" ") + "b: \"" +
                             second.text + (i % 3 == 0 ? "\"" : "\"" + room_after());
    const std::vector<char> exact(text.begin(), text.end());  // So that a sanitizer sees overruns.
    pbtxt::Reader reader({exact.data(), exact.size()});
    for (const Spelt* spelt : {&first, &second}) {
      REQUIRE(reader.next() == pbtxt::Event::kScalar);
      REQUIRE(reader.value().text == spelt->bytes);
    }
    CHECK(reader.next() == pbtxt::Event::kDone);
  }
}

TEST_CASE("a fault anywhere in a long run of escapes is found where it is") {
  constexpr std::size_t kEscapes = 6000;
  for (std::size_t before = 0; before < kEscapes; before += 97) {
    const std::string head = "t { a: \"" + repeated("\\201", before);
    const std::string tail = repeated("\\202", kEscapes - before) + "\" }" + room_after();
    const auto offset_of_error = [&](const std::string& fault) {
      const std::string text = std::string(head).append(fault).append(tail);
      pbtxt::Reader skipping(text);
      skipping.next();
      skipping.skip();
      REQUIRE(skipping.failed());
      return skipping.error().location.offset;
    };
    CHECK_EQ(offset_of_error("\\q"), head.size());
    CHECK_EQ(offset_of_error("\n"), 7);
    CHECK_EQ(offset_of_error(std::string(1, '\0')), 7);
  }
}

}  // namespace
}  // namespace ophist::test
