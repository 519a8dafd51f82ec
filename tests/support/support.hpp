// What the tests share.
#pragma once

#include <doctest/doctest.h>

#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "ophist/ophist.hpp"

namespace ophist::test {

using Strings = std::vector<std::string>;

std::string fixture(const std::string& name);
std::string read_file(const std::string& path);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string replaced(std::string text, std::string_view from, std::string_view to);
std::string repeated(std::string_view text, std::size_t count);

template <class T>
T must(Result<T> result) {
  if (!result) FAIL(result.error().to_string());
  return *std::move(result);
}

template <class T>
Error must_fail(Result<T> result) {
  REQUIRE_FALSE(static_cast<bool>(result));
  return std::move(result).error();
}

/// An OpList as canonical text, or the error as it would be shown.
std::string formatted(std::string_view bytes);

/// `op { name: "A" FIELDS }`.
inline std::string op_with(const std::string& fields) {
  return "op { name: 'A' " + fields + " }\n";
}

Strings labels(const std::vector<Release>& releases);
/// The ids of their rules.
Strings rules_of(const std::vector<Problem>& problems);

/// A store of releases, from their labels and text.
Store releases_of(const std::vector<std::pair<std::string, std::string>>& releases);

/// A new directory, removed with all that is in it when this goes.
class TempDir {
 public:
  TempDir();
  TempDir(const TempDir&) = delete;
  TempDir& operator=(const TempDir&) = delete;
  ~TempDir();

  [[nodiscard]] std::string path(const std::string& name = {}) const;
  /// Makes any directories on the way, and returns the path.
  std::string write(const std::string& name, std::string_view bytes) const;  // NOLINT(*-nodiscard)
  [[nodiscard]] std::string read(const std::string& name) const { return read_file(path(name)); }
  /// Every file under it, sorted.
  [[nodiscard]] Strings files() const;

 private:
  std::string root_;
};

}  // namespace ophist::test

template <class T>
struct doctest::StringMaker<std::vector<T>> {
  static doctest::String convert(const std::vector<T>& items) {
    doctest::String text = "[ ";
    for (const T& item : items) text += doctest::toString(item) + " ";
    return text + "]";
  }
};
