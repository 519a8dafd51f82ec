// Paths to fields.
//
//   path     = step { "." step }
//   step     = name { "[" selector "]" }        a name in brackets is an extension or an Any
//   selector = index | name "=" scalar
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "proto/document/tree.hpp"

namespace ophist::detail {

/// No element is empty. One that has several fields is all those of one name in one message.
using Matches = std::vector<Fields>;

/// The same fields, one to an element.
std::vector<Fields> one_by_one(Matches matches);

class KeyIndex;

class FieldPath {
 public:
  struct Selector {
    std::size_t index = 0;
    std::string key;    ///< Empty if it selects by index.
    std::string value;  ///< In a spelling that equal values share.
  };

  struct Step {
    std::string name;
    std::vector<Selector> selectors;
    std::size_t end = 0;  ///< Where it ends in the text of the path.
  };

  /// `text` must outlive the result.
  static Result<FieldPath> parse(std::string_view text);

  [[nodiscard]] std::size_t size() const { return steps_.size(); }
  [[nodiscard]] const Step& last() const { return steps_.back(); }

  /// What the first `count` steps lead to. If that is nothing, the error says which step failed.
  [[nodiscard]] Result<Matches> follow(Fields from, std::size_t count,
                                       KeyIndex* keys = nullptr) const;
  /// What one step leads to, which may be nothing.
  static Matches take(const Step& step, const Matches& from, KeyIndex* keys);
  /// The error for a step that leads nowhere.
  [[nodiscard]] Error dead_end(const Step& step, const Matches& from) const;

 private:
  std::string_view text_;
  std::vector<Step> steps_;
};

/// Remembers which messages have which keys, so that many paths such as `layer[name="b"]` cost two
/// passes over the layers and not one each.
class KeyIndex {
 public:
  /// Those of `named`, which are all the fields of one name in a message, that `selector` picks.
  Matches find(Fields named, const FieldPath::Selector& selector);

 private:
  // That `named[message][key][place]` has a value with this hash.
  struct Entry {
    std::uint32_t hash;
    std::uint32_t message;
    std::uint32_t place;
  };

  static std::vector<Entry> entries_of(Fields named, std::string_view key);

  // By the first of the fields and the name of the key. Each has no value until it is used again.
  std::map<std::pair<const TextNode*, std::string>, std::optional<std::vector<Entry>>> tables_;
};

}  // namespace ophist::detail
