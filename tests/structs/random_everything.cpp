#include "structs/random_everything.hpp"

#include <string_view>
#include <vector>

namespace ophist::test {
namespace {

using Choices = std::vector<std::string_view>;

enum class Takes {
  kBool,
  kInt,
  kUint,
  kReal,
  kText,
  kBytes,
  kColour,
  kLeaf,
  kSelf,
  kLeaves,
  kBlobs
};

struct Slot {
  std::string_view name;
  Takes takes;
  bool is_repeated = false;
};

constexpr Slot kSlots[] = {
    {"flag", Takes::kBool},
    {"i32", Takes::kInt},
    {"i64", Takes::kInt},
    {"u32", Takes::kUint},
    {"u64", Takes::kUint},
    {"f", Takes::kReal},
    {"d", Takes::kReal},
    {"text", Takes::kText},
    {"blob", Takes::kBytes},
    {"colour", Takes::kColour},
    {"leaf", Takes::kLeaf},
    {"inner", Takes::kSelf},
    {"flags", Takes::kBool, true},
    {"numbers", Takes::kInt, true},
    {"floats", Takes::kReal, true},
    {"texts", Takes::kText, true},
    {"colours", Takes::kColour, true},
    {"children", Takes::kSelf, true},
    {"leaves", Takes::kLeaves, true},
    {"blobs", Takes::kBlobs, true},
    {"one_number", Takes::kInt},
    {"one_text", Takes::kText},
    {"one_blob", Takes::kBytes},
    {"one_leaf", Takes::kLeaf},
    {"one_inner", Takes::kSelf},
    {"a_name_of_more_than_sixteen", Takes::kInt},
    {"a_name_of_more_than_sixteen_or_thirty_two", Takes::kInt},
    {"[ structs.extension ]", Takes::kInt},
};

class Speller {
 public:
  explicit Speller(std::mt19937& random) : random_(random) {}

  std::string fields(int depth) {
    std::string text;
    for (std::size_t count = below(depth < 3 ? 6 : 1); count > 0; --count) {
      const Slot& slot = kSlots[below(std::size(kSlots))];
      text += below(30) == 0 ? unknown_field(slot.takes, depth) : field(slot, depth);
    }
    return text;
  }

 private:
  std::size_t below(std::size_t bound) { return random_() % bound; }
  bool rarely() { return below(60) == 0; }
  std::string_view pick(const Choices& choices) { return choices[below(choices.size())]; }

  std::string field(const Slot& slot, int depth) {
    const bool is_message = slot.takes >= Takes::kLeaf;
    std::string text(slot.name);
    text += (is_message && below(2) == 0) || rarely() ? " " : pick({": ", ":", " :\n  "});
    if ((slot.is_repeated && below(3) == 0) || rarely()) {
      text += '[';
      for (std::size_t count = below(4); count > 0; --count) {
        text += value(slot.takes, depth);
        if (count > 1) text += ", ";
      }
      text += ']';
    } else {
      text += value(slot.takes, depth);
    }
    return text += pick({"\n", "\n  ", " ", ", ", ";", " # A comment.\n"});
  }

  // It has no separator after it, because libprotobuf does not always allow one when it skips.
  std::string unknown_field(Takes takes, int depth) {
    const std::string name(pick({"fla", "flagss", "i3", "a_name_of_more_than_sixteen_", "x"}));
    const std::string_view inside = depth == 0 ? "{ flag: 1 b < c: [-1, 'd'] > }" : "{}";
    return name + ": " + std::string(takes >= Takes::kLeaf ? inside : pick({"-1.5", "A", "'b'"})) +
           ' ';
  }

  // Each of the two fields is now and then left out.
  std::string pair(const Slot& first, const Slot& second, int depth) {
    const std::string a = rarely() ? "" : field(first, depth);
    const std::string b = below(8) == 0 ? "" : field(second, depth);
    return bracketed(below(4) == 0 ? b + a : a + b);
  }

  // The key is new, because libprotobuf forgives a missing field in an entry that is replaced.
  std::string leaves_entry(int depth) {
    const std::string key = "key: '" + std::to_string(random_()) + "' ";
    return bracketed(key + (rarely() ? "" : field({"value", Takes::kLeaf}, depth)));
  }

  std::string bracketed(const std::string& body) {
    return below(5) == 0 ? "< " + body + '>' : "{\n  " + body + '}';
  }

  std::string value(Takes takes, int depth) {
    if (rarely()) takes = static_cast<Takes>(below(static_cast<std::size_t>(Takes::kLeaf)));
    switch (takes) {
      case Takes::kLeaf:
        return pair({"id", Takes::kInt}, {"note", Takes::kText}, depth);
      case Takes::kSelf:
        return bracketed(fields(depth + 1));
      case Takes::kLeaves:
        return leaves_entry(depth);
      case Takes::kBlobs:
        return pair({"key", Takes::kInt}, {"value", Takes::kBytes}, depth);
      case Takes::kReal:
        return below(2) == 0 ? decimal() : std::string(scalar(takes));
      default:
        return std::string(scalar(takes));
    }
  }

  std::string decimal() {
    std::string text(pick({"", "-"}));
    text += std::to_string(below(1000)) + '.';
    text += std::to_string(random_());
    return text += pick({"", "", "f", "e-7", "E+30", "e-44"});
  }

  std::string_view scalar(Takes takes) {
    if (below(25) == 0) {
      return pick({"2147483648", "-2147483649", "4294967296", "9223372036854775807", "-0", "2",
                   "-9223372036854775808", "9223372036854775808", "18446744073709551615", "1.0",
                   "18446744073709551616", "0x", "08", "TRUE", "red", "-RED", "1e", "-", "{}"});
    }
    switch (takes) {
      case Takes::kBool:
        return pick({"true", "false", "True", "False", "t", "f", "0", "1", "0x1"});
      case Takes::kInt:
        return pick({"0", "1", "-1", "- 7", "017", "0x7fffffff", "-0X80000000", "123456789"});
      case Takes::kUint:
        return pick({"0", "1", "4294967295", "0xFF", "0777", "80"});
      case Takes::kReal:
        return pick({"0", "-0.0", "1", ".5", "5.", "1e3", "inf", "-Infinity", "nan", "3.5e38"});
      case Takes::kColour:
        return pick({"NONE", "RED", "SCARLET", "RED_BUT_A_GOOD_DEAL_DARKER", "UNDER", "7", "-3"});
      case Takes::kBytes:
        return pick({R"("")", R"("\000\001\x7f")", R"('a"b' "\n\\")", R"("\303\251\1\12")"});
      default:
        return pick({R"("")", R"("a")", R"('b')", R"("a" "b")", R"("caf\303\251 \u20ac\t")",
                     R"("a string that is too long to be kept inside its object")"});
    }
  }

  std::mt19937& random_;
};

}  // namespace

std::string random_everything(std::mt19937& random) { return Speller(random).fields(0); }

}  // namespace ophist::test
