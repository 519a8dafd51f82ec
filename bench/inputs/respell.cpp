#include "inputs/respell.hpp"

#include <algorithm>
#include <map>
#include <random>
#include <vector>

#include "measure.hpp"
#include "ophist/pbtxt.hpp"

namespace ophist::bench {
namespace {

using pbtxt::Fields;

constexpr std::uint32_t kSeed = 1;

std::string with_layout(const std::string& text, std::string_view indent,
                        std::string_view line_end) {
  std::string result;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t first = text.find_first_not_of(' ', start);
    const std::size_t end = text.find('\n', first);
    for (std::size_t i = 0; i < (first - start) / 2; ++i) result += indent;
    result.append(text, first, end - first).append(line_end);
    start = end + 1;
  }
  return result;
}

// Writes a document out again, with hooks to change it on the way.
struct Rewriter {
  std::function<void(Fields message, std::vector<Fields>& fields)> arrange =
      [](Fields, std::vector<Fields>&) {};
  std::function<std::string(Fields message, Fields field)> suffix = [](Fields, Fields) {
    return "";
  };
  std::function<void(Fields message)> finish = [](Fields) {};
  pbtxt::Writer out;

  void write(Fields message) {
    std::vector<Fields> fields;
    for (const Fields field : message.children()) fields.push_back(field);
    arrange(message, fields);
    for (const Fields field : fields) {
      if (field.is_message()) {
        out.begin(field.name());
        write(field);
        out.end();
      } else if (const std::string added = suffix(message, field); !added.empty()) {
        out.write_string(field.name(), std::string(field.value().text) + added);
      } else {
        out.write(field.name(), field.value());
      }
    }
    finish(message);
  }

  std::string rewrite(const std::string& text, std::size_t copies = 1) {
    const auto document = must(pbtxt::Document::parse(text));
    for (std::size_t i = 0; i < copies; ++i) write(document.root());
    return must(out.finish());
  }
};

bool is_arg(Fields message) {
  return message.name() == "input_arg" || message.name() == "output_arg";
}

}  // namespace

std::string with_crlf(const std::string& text) { return with_layout(text, "  ", "\r\n"); }
std::string with_tabs(const std::string& text) { return with_layout(text, "\t", "\n"); }
std::string on_one_line(const std::string& text) { return with_layout(text, "", " "); }

std::string with_shuffled_fields(const std::string& text) {
  std::mt19937 random(kSeed);
  Rewriter rewriter;
  rewriter.arrange = [&](Fields message, std::vector<Fields>& fields) {
    std::shuffle(fields.begin(), fields.end(), random);
    std::map<std::string_view, std::size_t> taken;
    for (Fields& field : fields) field = message[field.name()][taken[field.name()]++];
  };
  return rewriter.rewrite(text);
}

std::string without_repeats(const std::string& text) {
  std::mt19937 random(kSeed);
  std::size_t count = 0;
  Rewriter rewriter;
  rewriter.arrange = [&](Fields message, std::vector<Fields>& fields) {
    if (message.name() == "list") std::shuffle(fields.begin(), fields.end(), random);
  };
  rewriter.suffix = [&](Fields message, Fields field) {
    const bool renames = field.name() == "name" && (is_arg(message) || message.name() == "attr");
    return renames ? '_' + std::to_string(++count) : "";
  };
  return rewriter.rewrite(text);
}

std::string with_descriptions(const std::string& text) {
  constexpr std::string_view kPieces[] = {
      "the ",   "tensor ", "of ",  "shape ", "is ",        "computed ", "from ", "each ",
      "input ", "and ",    "`x` ", "along ", "dimension ", "with ",     "a ",    "\"SAME\" "};
  std::mt19937 random(kSeed);
  Rewriter rewriter;
  rewriter.finish = [&](Fields message) {
    if (message.name() != "op" || message["description"]) return;
    std::string description;
    for (int line = 0; line < 28; ++line) {
      for (int word = 0; word < 14; ++word) description += kPieces[random() % std::size(kPieces)];
      description.back() = '\n';
    }
    rewriter.out.write_string("description", description);
  };
  return rewriter.rewrite(text);
}

std::string multiplied(const std::string& text, std::size_t copies) {
  std::size_t chains = 0;
  std::string_view last_op;
  Rewriter rewriter;
  rewriter.arrange = [&](Fields message, std::vector<Fields>& /*fields*/) {
    if (message.name().empty()) last_op = {};
    if (message.name() != "op" || message["name"].value().text == last_op) return;
    last_op = message["name"].value().text;
    ++chains;
  };
  rewriter.suffix = [&](Fields message, Fields field) {
    const bool is_name =
        field.name() == "name" && (message.name() == "op" || message.name() == "attr");
    const bool names_attr = is_arg(message) && field.name().find("_attr") != std::string_view::npos;
    return is_name || names_attr ? '_' + std::to_string(chains) : "";
  };
  return rewriter.rewrite(text, copies);
}

}  // namespace ophist::bench
