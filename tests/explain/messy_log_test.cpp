#include <random>

#include "explain/messages.hpp"

namespace ophist::test {
namespace {

// All that is said about an error.
std::string account_of(const ExplainedError& error) {
  std::string text = subject_of(error) + ' ' + error.node + '\n' + error.suspicion + '\n';
  for (const std::string& label : labels(error.accepted_by)) text += label + ' ';
  for (const Advice& advice : error.advice) text += '\n' + advice.text;
  return text;
}

using Spellings = std::vector<std::pair<char, std::string>>;

std::string respelt(std::string_view text, const Spellings& spellings) {
  std::string result;
  for (const char c : text) {
    const auto found = std::find_if(spellings.begin(), spellings.end(),
                                    [&](const auto& spelling) { return spelling.first == c; });
    result += found == spellings.end() ? std::string(1, c) : found->second;
  }
  return result;
}

// Broken every `width` characters, as a terminal does it.
std::string folded(std::string_view text, std::size_t width) {
  std::string result;
  for (; !text.empty(); text.remove_prefix(std::min(width, text.size()))) {
    (result += text.substr(0, width)) += '\n';
  }
  return result;
}

// Each `@` in the prefix is the number of its line.
std::string with_prefix(std::string_view text, std::string_view prefix) {
  std::string result;
  for (int line = 8; !text.empty(); ++line) {
    const std::size_t end = std::min(text.find('\n'), text.size() - 1) + 1;
    (result += respelt(prefix, {{'@', std::to_string(line)}})) += text.substr(0, end);
    text.remove_prefix(end);
  }
  return result;
}

TEST_CASE_FIXTURE(Explainer, "escapes, encodings and colours change nothing") {
  const Spellings json = {{'\n', "\\n"}, {'\t', "\\t"}, {'"', "\\\""}, {'\\', "\\\\"}};
  const Spellings others[] = {
      json,
      {{'\n', "\r\n"}},
      {{'\n', "\r"}},
      {{'\n', "#012"}, {'\t', "#011"}},
      {{'\'', "\\'"}, {'\n', "\\n"}},
      {{'<', "\\u003c"}, {'>', "\\u003e"}, {'\'', "\\u0027"}},
      {{'<', "&lt;"}, {'>', "&gt;"}, {'\'', "&#39;"}, {'"', "&quot;"}},
      {{'\'', "\xE2\x80\x99"}, {' ', "\xC2\xA0"}},
      {{' ', "\x1B[0m \x1B[1;31m"}},
  };
  for (const std::string_view message : kEachKindOfMessage) {
    const std::string wanted = account_of(one(message));
    for (const Spellings& spellings : others) {
      CHECK(account_of(one(respelt(message, spellings))) == wanted);
    }
    CHECK(account_of(one(respelt(respelt(message, json), json))) == wanted);
    std::string wide = "\xFF\xFE";
    for (const char c : message) wide += {c, '\0'};
    CHECK(account_of(one(wide)) == wanted);
  }
}

TEST_CASE_FIXTURE(Explainer, "wrapping and a logger's prefix change nothing") {
  for (const std::string_view message : kEachKindOfMessage) {
    const std::string wanted = account_of(one(message));
    for (const char* prefix : {"", "> ", "serving_1  | ", "W0102 10:00:@.5 loader.cc:452] "}) {
      CHECK(account_of(one(with_prefix(respelt(message, {{' ', "\n"}}), prefix))) == wanted);
      for (const std::size_t width : {1U, 7U, 40U, 72U, 80U}) {
        CHECK(account_of(one(with_prefix(folded(message, width), prefix))) == wanted);
      }
    }
  }
}

TEST_CASE_FIXTURE(Explainer, "a message that is cut short says less, and nothing false") {
  for (const std::string_view message : kEachKindOfMessage) {
    const ExplainedError whole = one(message);
    for (std::size_t size = 0; size < message.size(); ++size) {
      const std::string log =
          std::string(message.substr(0, size)) + (size % 2 == 0 ? "..." : "\nExiting now\n");
      CAPTURE(log);
      const Explanation explanation = must(explain_log(log, store));
      CHECK((size < 130 || explanation.errors.size() == 1));
      for (const ExplainedError& error : explanation.errors) {
        CHECK(error.rule == whole.rule);
        CHECK(whole.op.rfind(error.op, 0) == 0);
        CHECK(
            (error.accepted_by.empty() || labels(error.accepted_by) == labels(whole.accepted_by)));
        for (const std::string& label : labels(whole.suspects)) {
          CHECK((error.suspects.empty() || has_release(error.suspects, label)));
        }
        CHECK_FALSE(error.advice.empty());
      }
    }
  }
}

TEST_CASE_FIXTURE(Explainer, "an op whose name was lost is found if only one fits") {
  CHECK(one("NodeDef mentions attr 'grad_a' not in Op").op == "MatMul");
  CHECK(one("Op type not registered 'DisableCopyOn").op == "DisableCopyOnRead");
  CHECK(one(kValueFrom24.substr(0, kValueFrom24.find("Op<"))).op == "Maximum");
  CHECK(one("NodeDef mentions attr 'metadata' not in").op.empty());
}

TEST_CASE_FIXTURE(Explainer, "a traceback that repeats its error has one, and its code none") {
  const std::string message(kValueFrom24);
  const std::string log =
      "Traceback (most recent call last):\n"
      "    raise ValueError('No op named %s in defined operations.' % node.op)\n"
      "    f\"Value passed to parameter '{param_name}' has DataType \"\n" +
      message + "\n\nDuring handling of the above exception, another exception occurred:\n\n" +
      "ValueError: " + message + '\n' + std::string(kUnknownOpFrom24);
  const Explanation explanation = must(explain_log(log, store));
  REQUIRE(explanation.errors.size() == 2);
  CHECK(explanation.errors[0].line == 4);
  CHECK(explanation.errors[0].count == 2);
  CHECK(labels(explanation.accepted_by) == labels(explanation.errors[1].accepted_by));
}

TEST_CASE_FIXTURE(Explainer, "different errors past the limit are counted") {
  std::string log;
  for (std::size_t i = 0; i < kMaxExplainedErrors + 5; ++i) {
    log += "Op type not registered 'Mine" + std::to_string(i) + "'\n";
  }
  const Explanation explanation = must(explain_log(log, store));
  CHECK(explanation.errors.size() == kMaxExplainedErrors);
  CHECK(explanation.unexplained == 5);
}

TEST_CASE_FIXTURE(Explainer, "scraps of messages in any order are each explained or passed over") {
  std::mt19937 random(15);  // NOLINT(cert-msc*): the test must be repeatable.
  for (int round = 0; round < 300; ++round) {
    std::string log;
    for (int scrap = 0; scrap < 6; ++scrap) {
      const std::string_view message = kEachKindOfMessage[random() % std::size(kEachKindOfMessage)];
      const std::size_t start = scrap % 3 == 0 ? 0 : random() % message.size();
      log += message.substr(start, random() % 200);
    }
    CAPTURE(log);
    for (const ExplainedError& error : must(explain_log(log, store)).errors) {
      CHECK_FALSE(error.message.empty());
      CHECK_FALSE(error.advice.empty());
    }
  }
}

}  // namespace
}  // namespace ophist::test
