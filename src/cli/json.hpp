// JSON values, built as text.
#pragma once

#include <string>
#include <string_view>
#include <type_traits>

#include "ophist/console.hpp"

namespace ophist::cli {

class Json {
 public:
  /// null.
  Json() = default;
  Json(std::string_view text) : text_(json_string(text)) {}
  Json(const std::string& text) : text_(json_string(text)) {}

  template <class Number, class = std::enable_if_t<std::is_integral_v<Number>>>
  Json(Number number) {
    if constexpr (std::is_same_v<Number, bool>) {
      text_ = number ? "true" : "false";
    } else {
      text_ = std::to_string(number);
    }
  }

  static Json object() { return raw("{}"); }

  /// Of `convert(item)` for each item.
  template <class Items, class Convert>
  static Json array(const Items& items, const Convert& convert) {
    Json json = raw("[]");
    for (const auto& item : items) json.push(convert(item));
    return json;
  }

  template <class Items>
  static Json array(const Items& items) {
    return array(items, [](const auto& item) { return Json(item); });
  }

  /// A string, or null for an empty one.
  static Json unless_empty(std::string_view text) { return text.empty() ? Json() : Json(text); }

  /// Adds a member to an object.
  Json& add(std::string_view key, const Json& value) {
    return append(json_string(key) + ": " + value.text_);
  }

  /// Adds an item to an array.
  Json& push(const Json& value) { return append(value.text_); }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  static Json raw(std::string_view text) {
    Json json;
    json.text_ = text;
    return json;
  }

  Json& append(const std::string& member) {
    const char closer = text_.back();
    text_.pop_back();
    if (text_.size() > 1) text_ += ", ";
    text_ += member;
    text_ += closer;
    return *this;
  }

  std::string text_ = "null";
};

}  // namespace ophist::cli
