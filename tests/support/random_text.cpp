#include "support/random_text.hpp"

#include <initializer_list>

#include "ops/schema.hpp"
#include "support/support.hpp"

namespace ophist::test {
namespace {

using detail::Label;
using detail::Type;

std::string pick(std::mt19937& random, std::initializer_list<const char*> choices) {
  return choices.begin()[random() % choices.size()];
}

std::string random_scalar(std::mt19937& random, const detail::Field& field) {
  switch (field.type) {
    case Type::kBool:
      return pick(random, {"true", "false"});
    case Type::kEnum:
      if (field.enumeration == &detail::schema::kFullTypeId) {
        return pick(random, {"TFT_VAR", "TFT_UNSET", "TFT_LEGACY_VARIANT", "9"});
      }
      return pick(random, {"DT_FLOAT", "DT_HALF", "DT_INVALID", "DT_FLOAT8_E4M3FNUZ", "DT_INT8_REF",
                           "77", "-2"});
    case Type::kFloat:
    case Type::kDouble:
      return pick(random, {"0", "-0", "0.1", "1e-40", "-inf", "3.4028235e38", "123456789.125"});
    case Type::kString:
    case Type::kBytes:
      return '"' + pick(random, {"", "T", "type", "a}b", "it\\'s\\n", "caf\\303\\251", "# no"}) +
             std::string(random() % 4 == 0 ? random() % 80 : 0, 'x') + '"';
    case Type::kInt64:
      return pick(random, {"0", "1", "-9223372036854775808", "4294967296"});
    default:
      return pick(random, {"0", "1", "2147483647"});
  }
}

// Each line of the result is one field.
std::vector<std::string> random_fields(std::mt19937& random, const detail::Message& message,
                                       std::size_t depth) {
  std::vector<std::string> fields;
  bool has_oneof = false;
  for (const detail::Field& field : message) {
    if (field.label == Label::kOwn || random() % (1 + depth) != 0) continue;
    if (field.label == Label::kOneof && std::exchange(has_oneof, true)) continue;
    for (std::size_t count = field.is_list() ? random() % 4 : 1; count > 0; --count) {
      std::string text(field.name);
      if (field.is_message()) {
        text += " { ";
        for (const std::string& inner : random_fields(random, *field.message, depth + 1)) {
          text += inner + ' ';
        }
        fields.push_back(text + '}');
      } else {
        fields.push_back(text + ": " + random_scalar(random, field));
      }
    }
  }
  return fields;
}

class Respeller {
 public:
  explicit Respeller(std::mt19937& random) : random_(random) {}

  std::string fields(const detail::Message& type, pbtxt::Fields message) {
    std::string text;
    for (const pbtxt::Fields child : message.children()) {
      const detail::Field& field = *find_field(type, child.name());
      text += std::string(child.name()) + space();
      if (!child.is_message() || chance()) text += ':' + space();
      const bool in_list = field.is_list() && chance();
      text += in_list ? '[' + space() + value(field, child) + space() + ']' : value(field, child);
      text += space() + pick(random_, {" ", ",", ";", "\n"}) + space();
    }
    return text;
  }

 private:
  bool chance() { return random_() % 3 == 0; }
  std::string space() {
    return pick(random_, {"", "", " ", "\t", "\r\n", "\n      ", " # } \"\n", "\f\v"});
  }

  std::string value(const detail::Field& field, pbtxt::Fields child) {
    if (child.is_message()) {
      const bool angles = chance();
      return (angles ? '<' : '{') + space() + fields(*field.message, child) + (angles ? '>' : '}');
    }
    const pbtxt::Scalar scalar = child.value();
    if (scalar.kind == pbtxt::Scalar::Kind::kString) return string(scalar.text);
    return (scalar.negative ? '-' + space() : "") + std::string(scalar.without_sign());
  }

  std::string string(std::string_view bytes) {
    const std::size_t split = chance() ? random_() % (bytes.size() + 1) : bytes.size();
    const char quote = chance() ? '\'' : '"';
    std::string text(1, quote);
    for (const char c : bytes.substr(0, split)) {
      const unsigned byte = static_cast<unsigned char>(c);
      if (c == quote || c == '\\' || byte < ' ' || random_() % 30 == 0) {
        text += '\\' + std::to_string(byte / 64) + std::to_string(byte / 8 % 8) +
                std::to_string(byte % 8);
      } else {
        text += c;
      }
    }
    text += quote;
    return split == bytes.size() ? text : text + space() + string(bytes.substr(split));
  }

  std::mt19937& random_;
};

}  // namespace

std::string random_op_list(std::mt19937& random, std::size_t definitions) {
  std::string text;
  std::vector<std::string> fields;
  for (std::size_t i = 0; i < definitions; ++i) {
    if (fields.empty() || random() % 4 == 0) {
      fields = random_fields(random, detail::schema::kOp, random() % 2);
    } else {
      fields[random() % fields.size()] =
          pick(random, {"attr { name: \"k\" }", "input_arg { }", ""});
    }
    text += "op {\n";
    for (const std::string& field : fields) text += "  " + field + '\n';
    text += "}\n";
  }
  return text;
}

std::string respelled(std::mt19937& random, const std::string& text) {
  const auto document = must(pbtxt::Document::parse(text));
  return Respeller(random).fields(detail::schema::kOpList, document.root());
}

}  // namespace ophist::test
