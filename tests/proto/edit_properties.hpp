// What holds of the editor and the formatter for any valid text. The unit tests try it on generated
// text, and the fuzzer on its own. Each check returns the property that is broken, or nothing.
#pragma once

#include <algorithm>
#include <map>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ophist/pbtxt.hpp"
#include "proto/tokens.hpp"

namespace ophist::test {

/// What a message means to protobuf: the values of each name, in order.
using Meaning = std::map<std::string, std::string>;

inline std::string spelt_out(const Meaning& meaning) {
  std::string text = "{";
  for (const auto& [name, values] : meaning) {
    if (!values.empty()) text.append(name).append("=").append(values);
  }
  return text + '}';
}

inline std::string meaning_of(pbtxt::Fields field) {
  const pbtxt::Scalar value = field.value();
  if (!field.is_message()) {
    return '(' + std::to_string(static_cast<int>(value.kind)) + (value.negative ? "-" : " ") +
           std::string(value.without_sign()) + ')';
  }
  Meaning meaning;
  for (const auto child : field.children()) meaning[std::string(child.name())] += meaning_of(child);
  return spelt_out(meaning);
}

inline bool is_subsequence(std::string_view part, std::string_view whole) {
  for (const char c : whole) {
    if (!part.empty() && part[0] == c) part.remove_prefix(1);
  }
  return part.empty();
}

inline std::string without(std::string text, std::string_view bytes) {
  const auto is_one = [&](char c) { return bytes.find(c) != std::string_view::npos; };
  text.erase(std::remove_if(text.begin(), text.end(), is_one), text.end());
  return text;
}

inline constexpr std::string_view kWhiteSpace = " \t\n\v\f\r";

/// Makes random edits, and works out by itself what the result should mean.
class RandomEdits {
 public:
  enum class Kind { kSet, kRemove, kInsert, kComment, kAny };

  RandomEdits(const pbtxt::Document& document, unsigned seed, Kind kind)
      : editor(document), random_(seed), kind_(kind) {
    expected = edit_message(document.root(), 0);
  }

  pbtxt::Editor editor;
  std::string expected;
  std::string refusal;

 private:
  bool wants(Kind kind) { return (kind_ == kind || kind_ == Kind::kAny) && random_() % 4 == 0; }

  void must(const Status& status) {
    if (!status) refusal = status.error().message;
  }

  // A value and its meaning.
  std::pair<pbtxt::Literal, std::string> any_value(std::size_t depth) {
    switch (random_() % (depth < 90 ? 7 : 3)) {
      case 0:
        return {-7, "(2-7)"};
      case 1:
        return {"\" } # \n'", "(1 \" } # \n')"};
      case 2:
        return {pbtxt::Literal::text("<<X\n1\nX"), "(1 1)"};
      case 3:
        return {pbtxt::Literal::text("<>"), "{}"};
      case 4:
        return {pbtxt::Literal::message("p {\nq: [\nr]\n}"), "{p={q=(4 r)}}"};
      case 5:
        return {pbtxt::Literal::message("p: <<X\n 1\nX # why"), "{p=(1  1)}"};
      default:
        return {pbtxt::Literal::identifier("RED"), "(4 RED)"};
    }
  }

  pbtxt::Comments any_comments() {
    return {random_() % 3 == 0 ? "one\n} two" : "", random_() % 3 == 0 ? "three \"" : ""};
  }

  // Half the time the new field has a name of its own, which `meaning` then gets.
  template <class Insert>
  std::string insert(std::string_view name, Meaning& meaning, std::size_t depth,
                     const Insert& call) {
    const auto [value, value_meaning] = any_value(depth);
    const bool is_new = name.empty() || random_() % 2 == 0;
    const std::string new_name = "inserted_" + std::to_string(++count_);
    must(call(is_new ? new_name : name, value, any_comments()));
    if (is_new) meaning[new_name] += value_meaning;
    return is_new ? "" : value_meaning;
  }

  std::string edit_field(pbtxt::Fields field, Meaning& meaning, std::size_t depth) {
    std::string values;
    while (wants(Kind::kInsert)) {
      values += insert(field.name(), meaning, depth,
                       [&](const auto&... rest) { return editor.insert_before(field, rest...); });
    }
    if (wants(Kind::kComment)) must(editor.set_comments(field, any_comments()));
    const std::string edited =
        field.is_message() ? edit_message(field, depth + 1) : meaning_of(field);
    if (wants(Kind::kRemove) || wants(Kind::kRemove)) {
      must(editor.remove(field));
    } else if (wants(Kind::kSet)) {
      const auto [value, value_meaning] = any_value(depth);
      must(editor.set(field, value));
      values += value_meaning;
    } else {
      values += edited;
    }
    while (wants(Kind::kInsert)) {
      values += insert(field.name(), meaning, depth,
                       [&](const auto&... rest) { return editor.insert_after(field, rest...); });
    }
    return values;
  }

  std::string edit_message(pbtxt::Fields message, std::size_t depth) {
    Meaning meaning;
    for (const auto field : message.children()) {
      const std::string values = edit_field(field, meaning, depth);
      meaning[std::string(field.name())] += values;
    }
    while (wants(Kind::kInsert)) {
      const std::string name(message.children().name());
      const std::string values = insert(
          name, meaning, depth, [&](const auto&... rest) { return editor.add(message, rest...); });
      meaning[name] += values;
    }
    return spelt_out(meaning);
  }

  std::mt19937 random_;
  Kind kind_;
  std::size_t count_ = 0;
};

inline std::string check_edits(const pbtxt::Document& document, unsigned seed,
                               RandomEdits::Kind kind) {
  using Kind = RandomEdits::Kind;
  const RandomEdits edits(document, seed, kind);
  if (!edits.refusal.empty()) return "an edit is accepted: " + edits.refusal;
  const std::string before(document.text());
  const std::string after = *edits.editor.text();
  const auto edited = pbtxt::Document::parse(after);
  if (!edited) return "the result parses:\n" + after;
  if (meaning_of(edited->root()) != edits.expected) return "only the edits differ:\n" + after;
  if (kind == Kind::kRemove && !is_subsequence(without(after, " \n"), before)) {
    return "removing adds nothing:\n" + after;
  }
  if (kind == Kind::kInsert && !is_subsequence(without(before, " \t\v\f\r,"), after)) {
    return "inserting takes nothing away:\n" + after;
  }
  return {};
}

inline std::string check_edits(const pbtxt::Document& document, unsigned seed) {
  using Kind = RandomEdits::Kind;
  if (*pbtxt::Editor(document).text() != document.text()) return "no edit is the identity";
  for (const Kind kind : {Kind::kSet, Kind::kRemove, Kind::kInsert, Kind::kComment, Kind::kAny}) {
    if (std::string broken = check_edits(document, seed, kind); !broken.empty()) return broken;
  }
  return {};
}

inline std::string check_format(const pbtxt::Document& document) {
  const std::string text = *pbtxt::format(document.text());
  const auto formatted = pbtxt::Document::parse(text);
  if (!formatted) return "the formatted text parses:\n" + text;
  if (meaning_of(formatted->root()) != meaning_of(document.root())) {
    return "formatting keeps the meaning:\n" + text;
  }
  const std::string optional = std::string(kWhiteSpace) + ":,;";
  if (without(text, optional) != without(std::string(document.text()), optional) ||
      detail::find_comments(text).size() != detail::find_comments(document.text()).size()) {
    return "only white space and punctuation change:\n" + text;
  }
  if (*pbtxt::format(text) != text) return "a second run changes nothing:\n" + text;
  return {};
}

}  // namespace ophist::test
