// The editor and the formatter, on text in every layout that the grammar allows.
#include "proto/edit_properties.hpp"

#include "proto/layout.hpp"
#include "support/support.hpp"

namespace ophist::test {
namespace {

class AnyText {
 public:
  explicit AnyText(unsigned seed) : random_(seed) {}

  std::string file() {
    std::string text = one_of({"", "", "\xEF\xBB\xBF", "a.pbtxt\n", "goo.gle/x/ ", "# header\n"});
    text += fields(0);
    return random_() % 4 == 0 ? detail::with_line_ends(text, "\r\n") : text;
  }

 private:
  std::string one_of(std::initializer_list<const char*> choices) {
    return choices.begin()[random_() % choices.size()];
  }

  std::string gap() {
    if (random_() % 2 == 0) return one_of({"", " "});
    return one_of({" ", "\n", "\n  ", "\n\n\t", " # } note\n", "\n # one\n # two\n "});
  }

  // Calls in one expression would run in an order that depends on the compiler.
  static std::string in_turn(std::initializer_list<std::string> parts) {
    std::string text;
    for (const std::string& part : parts) text += part;
    return text;
  }

  std::string scalar() {
    return one_of({"1 ", "-2.5e+3 ", "- # sign\n inf ", "E ", "'#'", R"("\\")",
                   "'a'\n 'b' \"\\\"\"",
                   "'a string that is long enough for two or three of them to fill a line'"});
  }

  std::string message(int depth) {
    const bool angled = random_() % 4 == 0;
    return (angled ? '<' : '{') + fields(depth + 1) + (angled ? '>' : '}');
  }

  std::string list(int depth, bool of_messages) {
    std::string text = '[' + gap();
    for (auto left = random_() % 4; left != 0; --left) {
      text += in_turn({of_messages ? message(depth) : scalar(), gap(), left > 1 ? "," : "", gap()});
    }
    return text + ']';
  }

  std::string value(int depth) {
    switch (random_() % (depth < 3 ? 7 : 4)) {
      case 0:
        return ": <<END\n# text\n }\nEND ";
      case 1:
        return in_turn({":", gap(), list(depth, false)});
      case 2:
      case 3:
        return in_turn({":", gap(), scalar()});
      case 4:
        return in_turn({one_of({"", ":"}), gap(), list(depth, true)});
      default:
        return in_turn({one_of({"", ":"}), gap(), message(depth)});
    }
  }

  std::string fields(int depth) {
    std::string text = gap();
    for (auto left = random_() % 4; left != 0; --left) {
      text += in_turn({one_of({"a", "a", "b", "[x.y]", "[ t.co/ # url\n p . M]"}), gap(),
                       value(depth), gap(), one_of({"", "", ",", ";"}), gap()});
    }
    return text;
  }

  std::mt19937 random_;
};

TEST_CASE("edits and formatting change only what they should") {
  for (unsigned seed = 0; seed < 1500; ++seed) {
    const std::string text = AnyText(seed).file();
    CAPTURE(text);
    const auto document = must(pbtxt::Document::parse(text));
    REQUIRE(check_format(document) == "");
    REQUIRE(check_edits(document, seed) == "");
  }
}

}  // namespace
}  // namespace ophist::test
